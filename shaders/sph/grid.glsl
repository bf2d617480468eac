// The grid that the particles are sorted by.
#include "common/compute.glsl"
#include "host/sph.glsl"

const uint NO_CELL = 0xffffffffu; // as a particle's cell

layout(std430, binding = 0) readonly buffer starts_block
{
    uint starts[];
};

uniform mat4 to_unit_cube;
uniform ivec3 cells;
uniform int bound; // no particle's index reaches this
uniform float spacing;

uint particle_count()
{
    return starts[cells.x * cells.y * cells.z];
}

ivec3 cell_of(vec3 position)
{
    return tarn_grid_cell(tarn_grid_unit(to_unit_cube, position), cells);
}
