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
uniform bool has_background, has_solid, transparent, flipped;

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

float solid_coverage()
{
    if (!has_solid)
        return 0.0;
    // The outline runs a little outside the cells, to hide the steps of the dye beside them.
    float inside = bicubic_uv(solid, domain_uv()).r;
    return clamp((inside - 0.3) / max(fwidth(inside), 1e-4) + 0.5, 0.0, 1.0) * within_domain();
}

// An sRGB target blends encoded values. This is the premultiplied sRGB that, blended over `matte`,
// equals `color` blended over it in linear light. Its alpha is the least that can, or `min_alpha`.
vec4 encode_over_matte(vec4 color, vec3 matte, float min_alpha)
{
    if (color.a <= 0.0)
        return vec4(0.0);
    vec3 wanted = srgb_encode(color.rgb + matte * (1.0 - color.a)), under = srgb_encode(matte);
    vec3 needed =
        max((under - wanted) / max(under, 1e-3), (wanted - under) / max(1.0 - under, 1e-3));
    float alpha = clamp(largest(needed), min_alpha, 1.0);
    return vec4(max(wanted - under * (1.0 - alpha), 0.0), alpha);
}

// `color` is premultiplied and linear. `opacity` is its coverage if it is a pigment that hides the
// background, and 0 if it only adds or absorbs light. A transparent picture is exact over `matte`.
void write_pixel(vec4 color, float opacity, vec3 matte)
{
    float solid_share = solid_coverage();
    color = mix(color, vec4(obstacle_color, 1.0), solid_share);
    if (srgb_output) {
        color = transparent ? encode_over_matte(color, matte, mix(opacity, 1.0, solid_share))
                            : vec4(srgb_encode(color.rgb), 1.0);
        if (dither_enabled)
            color.rgb += dither(upright_uv() * viewport_size) * sign(color.rgb) * color.a;
    }
    target = color;
}

// For a colour that covers the background, as paint does. Black is the default background colour,
// and says nothing of what will lie behind, so then the colour and its coverage are kept.
void write_pixel(vec4 color)
{
    bool has_matte = largest(background_color) > 0.0;
    write_pixel(color, color.a, has_matte ? background_color : color.rgb / max(color.a, 1e-30));
}
