// Reads b of a level and, unless FROM_ZERO, x. Writes b of the next coarser: each cell sums one
// texel's residuals.
#include "solve/operator.glsl"

uniform sampler2D solution, right_side;

float residual_sum(ivec2 texel)
{
#if FROM_ZERO
    ivec2 inside = min(texel, (cells - 1) >> 1);
    return dot(texelFetch(right_side, inside, 0), vec4(inside == texel));
#else
    Operator a = operator_at(texel);
    return dot(texel_or_zero(right_side, texel) - apply(a, block_at(solution, texel)), a.in_grid);
#endif
}

vec4 kernel(ivec2 coarse_texel)
{
    return PACKED(residual_sum, coarse_texel);
}
