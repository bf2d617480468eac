// From HDR radiance to the range of a display.
#include "common/color.glsl"
#include "common/constants.glsl"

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
// as it is. The pattern is the R2 sequence, which is fixed and has no visible
// clumps.
float dither(vec2 pixel)
{
    return (fract(dot(floor(pixel), R2_STEP)) - 0.5) * (0.72 / 255.0);
}
