// The coarsest level has at most 8x8 cells, so a linear map of it fits in a texture of 16x64: row j
// is what the map makes of a 1 in cell j, as the level's 4x4 texels in a line.
#include "solve/packing.glsl"

ivec2 texel_of(int index)
{
    return ivec2(index & 3, index >> 2);
}

// The fraction of texel `target` in the map of `values`, which are those of texel `source`.
vec4 map_texel(sampler2D matrix, int target, int source, vec4 values)
{
    return mat4(texelFetch(matrix, ivec2(target, 4 * source), 0),
                texelFetch(matrix, ivec2(target, 4 * source + 1), 0),
                texelFetch(matrix, ivec2(target, 4 * source + 2), 0),
                texelFetch(matrix, ivec2(target, 4 * source + 3), 0)) *
           values;
}
