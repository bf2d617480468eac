// Reads the solid map. Writes which of the nine cells of each cell's stencil are open, as the bits
// of a whole number: see grid.glsl.
#include "water/ripples/grid.glsl"

vec4 kernel(ivec2 cell)
{
    return vec4(openness(cell) + dot(openness_around(cell, 1), vec4(NEAR_BITS)) +
                dot(openness_around(cell, 2), vec4(FAR_BITS)));
}
