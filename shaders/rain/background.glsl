// The host's background, cropped to fill the picture.
#include "common/filter.glsl"
#include "lighting/input.glsl"

uniform sampler2D background;
uniform bool has_background;
uniform vec3 background_color;
uniform vec2 viewport_size;

// The visible fraction of the background, along each axis.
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
    return decode_radiance(texel) + background_color * clamp(1.0 - texel.a, 0.0, 1.0);
}
