// Reads the openness of a level's faces. Writes the next coarser's: the mean of the two that make
// up each face.
#include "fluid/elliptic/level.glsl"

uniform sampler2D west_openness, south_openness;

float mean_openness(sampler2D openness, ivec2 coarse_face, int axis)
{
    ivec2 along = ivec2(axis, 1 - axis), face = min(2 * coarse_face, cells);
    vec2 width = vec2(width_of(face[1 - axis], 1 - axis), width_of(face[1 - axis] + 1, 1 - axis));
    vec2 open = vec2(unpacked(openness, face), unpacked(openness, min(face + along, cells)));
    return dot(open, width) / max(width.x + width.y, 1e-9);
}

float west(ivec2 cell)
{
    return mean_openness(west_openness, cell, 0);
}

float south(ivec2 cell)
{
    return mean_openness(south_openness, cell, 1);
}

vec4 kernel(ivec2 texel, out vec4 second)
{
    second = PACKED(south, texel);
    return PACKED(west, texel);
}
