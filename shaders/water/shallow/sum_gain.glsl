// Reads the state, and what it was before. Writes partial sums: of the rise in x, and the depth in
// y.
#include "common/sum.glsl"
#include "water/shallow/grid.glsl"

uniform sampler2D before;

vec4 term(ivec2 cell)
{
    vec4 water = texelFetch(state, cell, 0);
    return vec4(water.x - texelFetch(before, cell, 0).x, depth_of(water), 0.0, 0.0);
}
