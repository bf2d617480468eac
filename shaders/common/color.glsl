// From linear light to what a screen is sent.

// Rec. 709.
float luminance(vec3 color)
{
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

float largest(vec3 color)
{
    return max(color.r, max(color.g, color.b));
}

// IEC 61966-2-1.
vec3 srgb_encode(vec3 color)
{
    color = max(color, 0.0);
    return mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}

vec3 srgb_decode(vec3 color)
{
    return mix(color / 12.92, pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4)),
               step(0.04045, color));
}

// Leaves dim colours as they are, and rolls bright ones off toward 1 without ever reaching it. Hue
// is kept, and the brightest turn toward white as they would on film.
vec3 tone_map(vec3 color)
{
    const float KNEE = 0.55, WHITENING = 0.09;
    float peak = largest(color);
    if (peak <= KNEE)
        return color;
    float over = peak - KNEE, rolled = KNEE + (1.0 - KNEE) * over / (over + 1.0 - KNEE);
    return mix(vec3(rolled), color * (rolled / peak), 1.0 / (1.0 + WHITENING * (peak - rolled)));
}

// Well under half a level of 8 bits either way, so that a colour which a level holds exactly stays
// as it is. The pattern is the R2 sequence (Roberts 2018), which is fixed and has no visible
// clumps.
float dither(vec2 pixel)
{
    return (fract(dot(floor(pixel), vec2(0.7548777, 0.5698403))) - 0.5) * (0.72 / 255.0);
}
