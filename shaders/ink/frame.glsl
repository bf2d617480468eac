// What every flat view has: the domain's place in the viewport, the background, the solids, and the
// way out to the target.
#include "common/color.glsl"
#include "common/filter.glsl"

in vec2 screen_uv;
out vec4 target;

uniform vec2 span, size, viewport_size;
uniform sampler2D background, solid;
uniform vec3 background_color, obstacle_color;
uniform bool has_background, has_solid, transparent, for_screen, dithered;

vec2 domain_uv()
{
    return (screen_uv - 0.5) * span + 0.5;
}

float within_domain()
{
    return float(all(lessThanEqual(abs(domain_uv() - 0.5), vec2(0.5))));
}

// `field` at this pixel, averaged if it is being shrunk.
vec4 shrunk(sampler2D field, vec2 uv, vec2 visible)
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
    vec4 picture = shrunk(background, (screen_uv - 0.5) * fit + 0.5, fit);
    return vec4(picture.rgb + background_color * (1.0 - picture.a), 1.0);
}

vec4 cover_with_solids(vec4 color)
{
    if (!has_solid)
        return color;
    // The outline runs a little outside the cells, to hide the steps of the dye beside them.
    vec2 uv = domain_uv(), cell = 1.0 / vec2(textureSize(solid, 0));
    float inside = 0.0;
    for (int i = 0; i < 4; i++)
        inside += 0.25 * bicubic_uv(solid, uv + cell * (vec2(i & 1, i >> 1) - 0.5)).r;
    float coverage = clamp((inside - 0.27) / max(fwidth(inside), 1e-4) + 0.5, 0.0, 1.0);
    return mix(color, vec4(obstacle_color, 1.0), coverage * within_domain());
}

// For a screen it is premultiplied after encoding, since that is where such a target blends.
void finish(vec4 color)
{
    color = cover_with_solids(color);
    if (for_screen && color.a > 0.0) {
        color.rgb = srgb_encode(color.rgb / color.a) * color.a;
        if (dithered)
            color.rgb += dither(screen_uv * viewport_size) * sign(color.rgb) * color.a;
    }
    target = color;
}
