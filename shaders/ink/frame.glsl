// Shared by the flat views: the domain's placement in the viewport, the background, the solids, and
// output encoding.
#include "common/filter.glsl"
#include "lighting/input.glsl"
#include "lighting/output.glsl"

in vec2 screen_uv;
out vec4 target;

uniform vec2 span, size, viewport_size;
uniform sampler2D background, solid;
uniform vec3 background_color, obstacle_color;
uniform bool has_background, has_solid, transparent, flipped, dithered;

vec2 upright_uv()
{
    return vec2(screen_uv.x, flipped ? 1.0 - screen_uv.y : screen_uv.y);
}

vec2 domain_uv()
{
    return (upright_uv() - 0.5) * span + 0.5;
}

float within_domain()
{
    return float(all(lessThanEqual(abs(domain_uv() - 0.5), vec2(0.5))));
}

// `field` at this pixel, box-filtered if it is minified.
vec4 minified(sampler2D field, vec2 uv, vec2 visible)
{
    vec2 texels = vec2(textureSize(field, 0));
    return box_filtered(field, uv * texels - 0.5, min(visible * texels / viewport_size, 16.0));
}

vec4 backdrop()
{
    if (transparent)
        return vec4(0.0);
    if (!has_background)
        return vec4(background_color, 1.0);
    vec2 fit = viewport_size / vec2(textureSize(background, 0));
    fit /= max(fit.x, fit.y);
    vec4 picture = minified(background, (upright_uv() - 0.5) * fit + 0.5, fit);
    return vec4(decode_radiance(picture) + background_color * (1.0 - picture.a), 1.0);
}

vec4 cover_with_solids(vec4 color)
{
    if (!has_solid)
        return color;
    // The outline runs a little outside the cells, to hide the steps of the dye beside them.
    float inside = bicubic_uv(solid, domain_uv()).r;
    float coverage = clamp((inside - 0.3) / max(fwidth(inside), 1e-4) + 0.5, 0.0, 1.0);
    return mix(color, vec4(obstacle_color, 1.0), coverage * within_domain());
}

// In sRGB it is premultiplied after encoding, since that is where such a target blends.
void write_pixel(vec4 color)
{
    color = cover_with_solids(color);
    if (srgb_output && color.a > 0.0) {
        color.rgb = srgb_encode(color.rgb / color.a) * color.a;
        if (dithered)
            color.rgb += dither(upright_uv() * viewport_size) * sign(color.rgb) * color.a;
    }
    target = color;
}
