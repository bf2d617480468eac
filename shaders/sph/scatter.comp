// Reads each particle's cell. Writes its index into that cell's part of the order, anywhere, and so
// counts the cells back down to zero.
#include "sph/grid.glsl"

layout(std430, binding = 4) writeonly buffer order_block
{
    uint order[];
};
layout(std430, binding = 5) readonly buffer spare_positions_block
{
    uvec4 spare_positions[];
};
layout(std430, binding = 7) restrict buffer counts_block
{
    uint counts[];
};

void main()
{
    uint index = thread_index(), cell = index < uint(bound) ? spare_positions[index].w : GONE;
    if (cell != GONE)
        order[starts[cell] + atomicAdd(counts[cell], 0xffffffffu) - 1u] = index;
}
