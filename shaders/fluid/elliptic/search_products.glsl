// Reads the residual r, the cycle's answer z to it, and the last move s. Writes partial sums of
// z.Az, s.Az, r.z and s.As.
#include "common/sum.glsl"
#include "fluid/elliptic/operator.glsl"

uniform sampler2D right_side, solution, move;

vec4 term(ivec2 texel)
{
    Operator a = operator_at(texel);
    Block z = block_at(solution, texel), s = block_at(move, texel);
    vec4 az = apply(a, z);
    return vec4(dot(z.own, az), dot(s.own, az), dot(texelFetch(right_side, texel, 0), z.own),
                dot(s.own, apply(a, s)));
}
