// Reads the residual r, the preconditioned residual z, and the last step s. Writes partial sums of
// Az.Az, As.Az, r.Az and As.As.
#define FAN 2 // as in src/solve/elliptic_levels.c
#include "common/sum.glsl"
#include "solve/operator.glsl"

uniform sampler2D right_side, solution, last_step;

vec4 term(ivec2 texel)
{
    Operator a = operator_at(texel);
    vec4 az = apply(a, block_at(solution, texel)), as = apply(a, block_at(last_step, texel));
    return vec4(dot(az, az), dot(as, az), dot(texelFetch(right_side, texel, 0), az), dot(as, as));
}
