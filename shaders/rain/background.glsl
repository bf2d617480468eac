// The host's background, cropped to fill the picture.
#include "common/color.glsl"
#include "common/filter.glsl"

uniform sampler2D background;
uniform bool has_background, srgb_encoded;
uniform vec3 background_color;
uniform vec2 viewport_size;

// The share of it that is seen, along each axis.
vec2 background_crop()
{
    vec2 fit = viewport_size / vec2(textureSize(background, 0));
    return fit / max(fit.x, fit.y);
}

vec3 background_at(vec2 uv)
{
    if (!has_background)
        return background_color;
    vec4 texel = bilinear_uv(background, (uv - 0.5) * background_crop() + 0.5);
    vec3 light = srgb_encoded ? srgb_decode(texel.rgb) : texel.rgb;
    return clamp(light, 0.0, 1e4) + background_color * clamp(1.0 - texel.a, 0.0, 1.0);
}
