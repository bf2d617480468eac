// The first phase of the counting sort: stores a particle with its cell, and counts that cell.
#include "sph/grid.glsl"

layout(std430, binding = 5) writeonly buffer spare_positions_block
{
    uvec4 spare_positions[];
};
layout(std430, binding = 6) writeonly buffer spare_velocities_block
{
    vec4 spare_velocities[];
};
layout(std430, binding = 7) restrict buffer counts_block
{
    uint counts[];
};

void bin_particle(uint index, vec3 position, vec4 velocity)
{
    uint cell = tarn_grid_index(cell_at(grid_point(to_unit_cube, position)), cells);
    TARN_GRID_COUNT(counts, cell);
    spare_positions[index] = uvec4(floatBitsToUint(position), cell);
    spare_velocities[index] = velocity;
}

void drop_particle(uint index)
{
    if (index < uint(bound))
        spare_positions[index] = uvec4(NO_CELL);
}
