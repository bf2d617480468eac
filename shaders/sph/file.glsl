// Hands a particle to the sort: its position and cell, and its velocity and density.
#include "sph/grid.glsl"

BUFFER(5, writeonly, uvec4, spare_positions);
BUFFER(6, writeonly, vec4, spare_velocities);
BUFFER(7, restrict, uint, counts);

void file_particle(uint index, vec3 position, vec4 velocity)
{
    uint cell = tarn_grid_index(cell_of(position), cells);
    TARN_GRID_COUNT(counts, cell);
    spare_positions[index] = uvec4(floatBitsToUint(position), cell);
    spare_velocities[index] = velocity;
}

void drop_particle(uint index)
{
    if (index < uint(bound))
        spare_positions[index] = uvec4(GONE);
}
