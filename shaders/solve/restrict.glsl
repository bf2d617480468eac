// Reads x and b of a level. Writes b of the next coarser: each cell sums one texel's residuals.
#include "solve/operator.glsl"

uniform sampler2D solution, right_side;

float residual_sum(ivec2 texel)
{
    Operator a = operator_at(texel);
    vec4 residual = texel_or_zero(right_side, texel) - apply(a, block_at(solution, texel));
    return dot(residual, sign(diagonal(a)));
}

vec4 kernel(ivec2 coarse_texel)
{
    return PACKED(residual_sum, coarse_texel);
}
