// Reads where each cell starts. Writes the same for a host's grid, whose cells are `slices` of
// ours.
#include "common/array_pass.glsl"
#include "sph/grid.glsl"

layout(std430, binding = 1) writeonly buffer host_starts_block
{
    uint host_starts[];
};

uniform int slices;

void main()
{
    uint index = thread_index(), cell = index * uint(slices);
    if (cell <= uint(cell_count))
        host_starts[index] = starts[cell];
}
