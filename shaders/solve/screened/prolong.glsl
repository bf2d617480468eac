// Reads the next coarser level's x. Writes this level's, corrected by it: linearly, and never
// across a closed face.
#include "solve/screened/operator.glsl"

uniform sampler2D correction, coarse_coefficients;
uniform ivec2 coarse_cells;

// Toward the parent's neighbour on the child's side.
vec4 rise_along(int axis, ivec2 parent, int side, vec4 own)
{
    ivec2 other = neighbor(parent + (2 * side - 1) * ivec2(1 - axis, axis), coarse_cells);
    float weight = texelFetch(coarse_coefficients, side == 1 ? parent : other, 0)[1 + axis];
    return 0.25 * float(ratio[axis] - 1) * sign(weight) * (texelFetch(correction, other, 0) - own);
}

vec4 kernel(ivec2 cell)
{
    ivec2 parent = cell >> (ratio - 1), side = cell & 1;
    vec4 own = texelFetch(correction, parent, 0);
    vec4 change = own + rise_along(0, parent, side.x, own) + rise_along(1, parent, side.y, own);
    change *= sign(texelFetch(coefficients, cell, 0).x);
#if FINEST
    return texelFetch(solution, cell, 0) + change;
#else
    return change;
#endif
}
