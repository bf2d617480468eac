// The shape of one level. Its cells are one unit wide, but for the last along each axis, which
// takes what is left of the domain: that is how any size coarsens exactly.
#include "solve/packing.glsl"

#ifdef SEVERAL_LEVELS
#define LEVEL_VALUE // choose_level() sets them
#else
#define LEVEL_VALUE uniform
#endif

LEVEL_VALUE ivec2 cells;
// Per axis: 1 / the distance between centres across the first face, the last face but one and the
// last face, which is 0 at a closed border; then the width of the last cell.
LEVEL_VALUE vec4 spacing[2];
LEVEL_VALUE float mass;

#ifdef SEVERAL_LEVELS
uniform ivec2 level_cells[SEVERAL_LEVELS]; // the finest first
uniform vec4 level_spacing[2 * SEVERAL_LEVELS];
uniform float level_mass[SEVERAL_LEVELS];

void choose_level(int level)
{
    cells = level_cells[level];
    spacing[0] = level_spacing[2 * level];
    spacing[1] = level_spacing[2 * level + 1];
    mass = level_mass[level];
}
#endif

float width_of(int cell, int axis)
{
    int last = cells[axis] - 1;
    return cell < last ? 1.0 : cell == last ? spacing[axis].w : 0.0;
}

float inverse_distance_at(int face, int axis)
{
    int count = cells[axis];
    return face == 0          ? spacing[axis].x
           : face < count - 1 ? 1.0
           : face < count     ? spacing[axis].y
                              : spacing[axis].z;
}
