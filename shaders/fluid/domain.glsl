// The grid, its edges and its solids. Positions are in cells, and an axis is 0 for x or 1 for y.
#include "common/wrap.glsl"
const int SLIP = 0, WALL = 1, PERIODIC = 2, INFLOW = 3, OUTFLOW = 4;
const ivec2 LOW_EDGE = ivec2(LEFT, BOTTOM), HIGH_EDGE = ivec2(RIGHT, TOP);
const bvec2 WRAPS = bvec2(LEFT == PERIODIC, BOTTOM == PERIODIC);

// Fading would otherwise end in denormal numbers, which are slow on a CPU.
const float MIN_DYE = 1e-20;

uniform ivec2 grid, dye_grid;
uniform float cell_size, dt;
uniform sampler2D solid;     // see common/obstacles.glsl
uniform sampler2D clearance; // see clearance.glsl
const int BLOCK = 8;         // cells a side in a texel of it, as in state.h

// Set for the branch of a kernel that reads nothing near an edge or a solid. The compiler then
// drops all that those need.
bool far_from_edges = false;

// Whether all nodes within two of this one are inside. Always false without SHORTCUTS.
bool is_far_inside(ivec2 node, ivec2 count)
{
    return SHORTCUTS == 1 && all(greaterThan(node, ivec2(1))) && all(lessThan(node, count - 2));
}

ivec2 unit(int axis)
{
    return ivec2(1 - axis, axis);
}

// Maps an index that is at most two counts outside into the grid: wraps on a periodic axis, and
// clamps on any other.
ivec2 wrap_or_clamp(ivec2 index, ivec2 count)
{
    if (far_from_edges)
        return index;
    ivec2 nearest = clamp(index, ivec2(0), count - 1);
    return ivec2(WRAPS.x ? wrap_index(index.x, count.x) : nearest.x,
                 WRAPS.y ? wrap_index(index.y, count.y) : nearest.y);
}

vec4 solid_at(ivec2 cell)
{
#if OBSTACLES
    if (far_from_edges)
        return vec4(0.0);
    vec4 map = texelFetch(solid, wrap_or_clamp(cell, grid), 0);
    return vec4(step(0.5, map.r), map.gba);
#else
    return vec4(0.0);
#endif
}

// No cell within this many of `cell`, along both axes, is solid or has just been.
float clearance_at(ivec2 cell)
{
#if OBSTACLES
    // The last block may be narrow, and a periodic axis crosses it.
    float blocks = texelFetch(clearance, wrap_or_clamp(cell, grid) / BLOCK, 0).x;
    return float(BLOCK) * (blocks - (any(WRAPS) ? 2.0 : 1.0));
#else
    return 1e9;
#endif
}

bool is_solid(ivec2 cell)
{
    return solid_at(cell).r > 0.5;
}

// Face (i, j) of an axis lies between cell (i, j) and the one before it on that axis.
int solids_beside(ivec2 face, int axis)
{
    return int(is_solid(face)) + int(is_solid(face - unit(axis)));
}

// Corner (i, j) is at the bottom left of cell (i, j).
bool touches_solid(ivec2 corner)
{
    return solids_beside(corner, 0) + solids_beside(corner - unit(1), 0) > 0;
}

bool is_on_edge(ivec2 corner)
{
    return !far_from_edges && ((!WRAPS.x && (corner.x <= 0 || corner.x >= grid.x)) ||
                               (!WRAPS.y && (corner.y <= 0 || corner.y >= grid.y)));
}

ivec2 wrap_or_clamp_corner(ivec2 corner)
{
    return wrap_or_clamp(corner, grid + ivec2(not(WRAPS)));
}

vec2 face_position(ivec2 face, int axis)
{
    return vec2(face) + 0.5 * vec2(unit(1 - axis));
}

vec2 dye_position(ivec2 texel)
{
    return (vec2(texel) + 0.5) * vec2(grid) / vec2(dye_grid);
}

ivec2 cell_of_dye(ivec2 texel)
{
    return ivec2(floor(dye_position(texel)));
}
