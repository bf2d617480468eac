// The start of the sort: stores a particle with its cell. In buffers it counts that cell too.
#include "sph/grid.glsl"

OUTPUT_ARRAY(5, 0, spare_positions_block, spare_positions);
OUTPUT_ARRAY(6, 1, spare_velocities_block, spare_velocities);
#if BUFFERS
layout(std430, binding = 7) restrict buffer counts_block
{
    uint counts[];
};
#endif

uint cell_of(vec3 position)
{
    return tarn_grid_index(cell_at(grid_point(to_unit_cube, position)), cells);
}

void bin_particle(uint cell, vec3 position, vec4 velocity)
{
#if BUFFERS
    if (thread_index() >= uint(bound))
        return;
    if (cell != NO_CELL)
        TARN_GRID_COUNT(counts, cell);
#endif
    STORE(spare_positions, uvec4(floatBitsToUint(position), cell));
    STORE(spare_velocities, floatBitsToUint(velocity));
}
