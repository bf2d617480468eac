// The grid that the particles are sorted by. Its cells are at least as wide as the support along y
// and z, and may be a quarter of that along x, so that a search skips more of each row.
#include "common/compute.glsl"
#include "host/sph.glsl"

const uint NO_CELL = 0xffffffffu; // as a particle's cell
const int ROWS = 9;               // of cells along x, around a particle

layout(std430, binding = 0) readonly buffer starts_block
{
    uint starts[];
};

uniform mat4 to_unit_cube;
uniform ivec3 cells;
uniform int cell_count;
uniform vec3 cells_per_reach; // the reach is the support, with a margin for rounding
uniform int bound;            // no particle's index reaches this
uniform float spacing;

uint particle_count()
{
    return starts[cell_count];
}

// In cells. What is outside counts as at the edge.
vec3 grid_point(mat4 to_grid, vec3 position)
{
    return clamp(tarn_grid_unit(to_grid, position), 0.0, 1.0) * vec3(cells);
}

ivec3 cell_at(vec3 point)
{
    return clamp(ivec3(point), ivec3(0), cells - 1);
}

// The offset along y and z of each of the rows from the particle's own.
ivec2 side_of_row(int row)
{
    int z = int(row > 2) + int(row > 5);
    return ivec2(row - 3 * z, z) - 1;
}

// To add to a cell's index. A negative one wraps.
uint row_offset(ivec2 side)
{
    return uint((side.y * cells.y + side.x) * cells.x);
}

// The first cell of a row that is within reach of a point, and the one after the last. They are the
// same if there is none.
uvec2 cells_near(vec3 point, ivec2 side)
{
    ivec2 row = cell_at(point).yz + side;
    vec2 gap = clamp(abs(point.yz - vec2(row) - 0.5) - 0.5, 0.0, 1.0) / cells_per_reach.yz;
    float left = 1.0 - dot(gap, gap), chord = cells_per_reach.x * sqrt(max(left, 0.0));
    ivec2 ends =
        clamp(ivec2(point.x - chord, point.x + chord + 1.0), ivec2(0), cells.x - ivec2(1, 0));
    bool is_near = left > 0.0 && all(lessThan(uvec2(row), uvec2(cells.yz)));
    return is_near ? uvec2((row.y * cells.y + row.x) * cells.x + ends) : uvec2(0u);
}

// The particles in those cells, likewise.
uvec2 span_of(uvec2 near)
{
    return uvec2(starts[near.x], starts[near.y]);
}
