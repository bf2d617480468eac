// Reads the list of drops, with their squared radii. Writes a quad around each, and its random
// outline.
#include "common/noise.glsl"
#include "rain/list.glsl"
#include "rain/merge.glsl"
#include "rain/outline.glsl"
#include "rain/placement.glsl"

const float SAG = 0.2; // radii of tail on a still drop that is about to run

flat out vec4 low, high;
flat out vec4 tail_pixel; // the tail, and a pixel's width in radii
flat out vec3 place;      // and its radius
out vec2 local, upright_uv;

uniform vec2 size, span, viewport_size, force;
uniform float threshold_radius, pinning;
uniform bool flipped;

// In metres of the pane, along the axis that is the more foreshortened.
float pixel_width(vec2 point)
{
    if (!is_window)
        return span.x / viewport_size.x;
    vec4 clip = clip_position(point / size);
    vec2 place = clip.xy / max(clip.w, 1e-9);
    vec2 rates = vec2(length((pane_to_clip[0].xy - place * pane_to_clip[0].w) * viewport_size),
                      length((pane_to_clip[1].xy - place * pane_to_clip[1].w) * viewport_size)) /
                 size;
    return 2.0 * max(clip.w, 1e-9) / max(min(rates.x, rates.y), 1e-9);
}

void main()
{
    vec4 drop = list_entry(0), motion = list_entry(1);
    float radius = sqrt(drop.z), weight = radius / threshold_radius;
    ivec2 seed = ivec2(drop.w, 0);
    vec2 sag = -SAG * min(weight * weight, 1.0) * force / max(length(force), 1.0);
    Outline outline = outline_of(hash(seed, 0), hash(seed, 1), hash(seed, 2), weight,
                                 motion.xy + sag * max(1.0 - length(motion.xy) / SAG, 0.0));
    low = outline.low + vec4(motion.zw, 0.0, 0.0);
    high = outline.high;
    tail_pixel = vec4(outline.tail, min(pixel_width(drop.xy) / radius, 1e3));

    place = vec3(drop.xy, radius);
    float margin = 1.15 + float(MERGED) * (min(MERGE_REACH / radius, 0.8) + tail_pixel.w) +
                   0.3 * pinning + tail_pixel.w + length(low.xy) + length(low.zw) + length(high);
    vec2 corner = quad_corner() * margin;
    corner.x *= corner.x > 0.0 ? 1.0 + outline.tail.z : 1.0;
    local = complex_multiply(corner, outline.tail.xy);
    upright_uv = (drop.xy + radius * local - 0.5 * size) / span + 0.5;
    gl_Position = clip_position(upright_uv) * vec4(1.0, flipped ? -1.0 : 1.0, 1.0, 1.0);
}
