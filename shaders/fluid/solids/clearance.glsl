// Writes, for each block of cells, its distance in blocks from the nearest block with a solid. The
// first pass reads the solid map and marks those blocks. The other two spread the distance, along
// one axis each.
#include "fluid/domain.glsl"

const int REACH = 12; // blocks

uniform int axis; // negative in the first pass

vec4 kernel(ivec2 block)
{
    ivec2 blocks = (grid + BLOCK - 1) / BLOCK;
    float nearest = float(REACH + 1);
    for (int i = 0; axis < 0 && i < BLOCK * BLOCK; i++) {
        vec2 map = solid_at(min(BLOCK * block + ivec2(i % BLOCK, i / BLOCK), grid - 1)).rg;
        nearest = max(map.r, map.g) > 0.5 ? 0.0 : nearest;
    }
    for (int i = -REACH; axis >= 0 && i <= REACH; i++) {
        float there = texelFetch(clearance, wrap_or_clamp(block + i * unit(axis), blocks), 0).x;
        nearest = min(nearest, max(there, float(abs(i))));
    }
    return vec4(nearest);
}
