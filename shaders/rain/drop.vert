// Reads the list of drops, with their squared radii. Writes a quad around each, and its random
// outline.
#include "common/noise.glsl"
#include "rain/list.glsl"
#include "rain/outline.glsl"

const float SAG = 0.2; // radii of tail on a still drop that is about to run

flat out vec4 low, high;
flat out vec4 tail_pixel; // the tail, and a pixel's width in radii
out vec2 local, upright_uv;

uniform vec2 size, span, viewport_size, force;
uniform float threshold_radius;
uniform bool flipped;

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
    tail_pixel = vec4(outline.tail, span.x / viewport_size.x / radius);

    float margin = 1.15 + tail_pixel.w + length(low.xy) + length(low.zw) + length(high);
    vec2 corner = quad_corner() * margin;
    corner.x *= corner.x > 0.0 ? 1.0 + outline.tail.z : 1.0;
    local = complex_multiply(corner, outline.tail.xy);
    upright_uv = (drop.xy + radius * local - 0.5 * size) / span + 0.5;
    gl_Position = vec4((2.0 * upright_uv - 1.0) * vec2(1.0, flipped ? -1.0 : 1.0), 0.0, 1.0);
}
