// Reads x and b. Writes b - A x.
#include "solve/operator.glsl"

uniform sampler2D solution, right_side;

vec4 kernel(ivec2 texel)
{
    Operator a = operator_at(texel);
    return sign(diagonal(a)) *
           (texelFetch(right_side, texel, 0) - apply(a, block_at(solution, texel)));
}
