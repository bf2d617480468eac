// The grid that the particles are sorted by. Its cells are at least as wide as the support along y
// and z, and may be a quarter of that along x, so that a search skips more of each row.
//
// After its cells come more for the particles that are leaving: see sph/report.glsl.
#include "common/array.glsl"
#include "host/sph.glsl"

const uint NO_CELL = 0xffffffffu; // as a particle's cell
const int ROWS = 9;               // of cells along x, around a particle
const uint SINK_CELLS = 64u, RETIRED_CELLS = 960u;

#if BUFFERS
layout(std430, binding = 0) readonly buffer starts_block
{
    uint starts[];
};
#else
uniform sampler2D starts;
#endif

uniform mat4 to_unit_cube;
uniform ivec3 cells;
uniform int cell_count;
uniform vec3 cells_per_reach; // the reach is the support, with a margin for rounding
uniform int bound;            // no particle's index reaches this
uniform float spacing;

// BARE is defined for a closed tank with no colliders, nozzles or sink.
#ifdef BARE
const bool is_folded = false;
#else
uniform bool is_folded;
#endif

// The index of its first particle.
uint start_of(uint cell)
{
#if BUFFERS
    return starts[cell];
#else
    return uint(texelFetch(starts, texel_of(cell), 0).x);
#endif
}

uint particle_count()
{
    return start_of(uint(cell_count));
}

// In cells. What is outside a closed tank counts as at its edge.
vec3 grid_point(mat4 to_grid, vec3 position)
{
    vec3 unit = tarn_grid_unit(to_grid, position);
    return (is_folded ? tarn_grid_fold(unit) : clamp(unit, 0.0, 1.0)) * vec3(cells);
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
    return uvec2(start_of(near.x), start_of(near.y));
}
