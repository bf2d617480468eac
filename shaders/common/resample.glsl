// Reads a field of any size. Writes it at the target's size: exactly, where the two are the same.
#include "common/filter.glsl"

uniform sampler2D source;
uniform ivec2 target_size;

vec4 kernel(ivec2 cell)
{
    // A GPU may round x / x to other than 1.
    ivec2 size = textureSize(source, 0);
    vec2 ratio = mix(vec2(size) / vec2(target_size), vec2(1.0), equal(size, target_size));
    return box_filtered(source, (vec2(cell) + 0.5) * ratio - 0.5, ratio);
}
