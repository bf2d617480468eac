// Luminance, and the sRGB transfer function.

// Rec. 709.
float luminance(vec3 color)
{
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

float largest(vec3 color)
{
    return max(color.r, max(color.g, color.b));
}

float smallest(vec3 color)
{
    return min(color.r, min(color.g, color.b));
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
