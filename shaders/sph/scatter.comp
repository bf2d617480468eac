// Reads each particle's cell. Writes its index into that cell's part of the order, anywhere, and so
// counts the cells back down to zero.
#include "sph/grid.glsl"

BUFFER(4, writeonly, uint, order);
BUFFER(5, readonly, uvec4, spare_positions);
BUFFER(7, restrict, uint, counts);

void main()
{
    uint index = thread_index(), cell = index < uint(bound) ? spare_positions[index].w : GONE;
    if (cell != GONE)
        order[starts[cell] + atomicAdd(counts[cell], 0xffffffffu) - 1u] = index;
}
