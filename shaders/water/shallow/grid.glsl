// The shallow water's staggered grid. A texel of the state holds the height of the cell's surface;
// the depth-averaged velocity through its east and north faces; and its floor, which is the bed, or
// SOLID inside an obstacle. A dry cell's surface is its bed.
#include "common/neighbors.glsl"

const float SOLID = 1e6;
const float GRAVITY = 9.81;
const float DRY_THRESHOLD = 1e-3; // of a cell's width: a film thinner than this does not flow

const float BREAKING_SLOPE = 0.58; // Stokes's limiting slope, past which a dispersive wave breaks

uniform sampler2D state;
uniform ivec2 grid;
uniform vec2 cell_size;
uniform float dt;
uniform float deepest; // deeper water moves as if it were this deep, which a substep is stable for

ivec2 unit(int axis)
{
    return ivec2(1 - axis, axis);
}

vec4 fetch(sampler2D field, ivec2 cell)
{
    return texelFetch(field, neighbor(cell, grid), 0);
}

float depth_of(vec4 water)
{
    return max(water.x - water.w, 0.0);
}

float dry_depth()
{
    return DRY_THRESHOLD * min(cell_size.x, cell_size.y);
}

// 1 if there is a cell after this one along the axis. `cell` may be one outside the grid.
float has_face(ivec2 cell, int axis)
{
    return float(WRAPS[axis] || (cell[axis] >= 0 && cell[axis] < grid[axis] - 1));
}

// The depth of the water that two neighbours share.
float shared_depth(vec4 a, vec4 b)
{
    float depth = min(a.x, b.x) - max(a.w, b.w);
    return depth > dry_depth() ? depth : 0.0;
}

// How far the floor at the face between two neighbours lies below the higher of theirs: midway on a
// gentle slope, and less at a step. The flux and the dispersion must agree on this, or their
// product is not symmetric, and waves over a rough bed grow.
float below_sill(vec4 a, vec4 b)
{
    return 0.5 * min(abs(a.w - b.w), shared_depth(a, b));
}

// The monotonised central limiter (van Leer 1977), on the differences behind a node and ahead.
vec4 limited_slope(vec4 behind, vec4 ahead)
{
    return 0.5 * (sign(behind) + sign(ahead)) *
           min(2.0 * min(abs(behind), abs(ahead)), 0.5 * abs(behind + ahead));
}

float limited_slope(float behind, float ahead)
{
    return limited_slope(vec4(behind), vec4(ahead)).x;
}
