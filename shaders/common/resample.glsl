// Reads a field of any size. Writes it at the target's size: exactly, where the two are the same.
#include "common/filter.glsl"

uniform sampler2D source;
uniform vec2 ratio; // source texels to a target texel

vec4 kernel(ivec2 cell)
{
    return box_filtered(source, (vec2(cell) + 0.5) * ratio - 0.5, ratio);
}
