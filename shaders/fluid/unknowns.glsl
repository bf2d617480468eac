// What each of the fluid's linear systems solves for: SYSTEM is one of these.
#include "fluid/domain.glsl"
#include "solve/packing.glsl"

const int SYSTEM_U = 0, SYSTEM_V = 1, SYSTEM_PRESSURE = 2, SYSTEM_DYE = 3, SYSTEM_STREAM = 4;

uniform ivec2 unknowns;

// A face on a closed edge is known, so the unknowns then start at the next.
ivec2 first_face(int axis)
{
    return WRAPS[axis] || LOW_EDGE[axis] == OUTFLOW ? ivec2(0) : unit(axis);
}

// The stream function is zero on the edges.
const ivec2 FIRST_CORNER = ivec2(not(WRAPS));

bool is_free(ivec2 unknown, int system)
{
    if (system == SYSTEM_PRESSURE)
        return !is_solid(unknown);
    if (system == SYSTEM_DYE)
        return !is_solid(cell_of_dye(unknown));
    if (system == SYSTEM_STREAM)
        return !touches_solid(unknown + FIRST_CORNER);
    return solids_beside(unknown + first_face(system & 1), system & 1) == 0;
}

// A neighbouring face inside a solid represents a wall at half the distance.
float viscous_weight(ivec2 neighbor, int axis, int direction)
{
    return direction != axis && solids_beside(neighbor, axis) == 2 ? 2.0 : 1.0;
}
