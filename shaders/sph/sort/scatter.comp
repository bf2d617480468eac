// Reads each particle's cell. Writes its index into any free slot of that cell's range in `order`,
// which counts the cell back down to zero.
#include "common/array_pass.glsl"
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
    uint index = thread_index(), cell = index < uint(bound) ? spare_positions[index].w : NO_CELL;
    if (cell != NO_CELL)
        order[starts[cell] + atomicAdd(counts[cell], 0xffffffffu) - 1u] = index;
}
