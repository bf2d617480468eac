// Reads the state. Writes partial sums: of the height in x, and of the open cells in y.
#include "common/sum.glsl"
#include "water/ripples/grid.glsl"

vec4 term(ivec2 cell)
{
    return vec4(texelFetch(state, cell, 0).x, 1.0, 0.0, 0.0) * is_clear_of_solids(cell);
}
