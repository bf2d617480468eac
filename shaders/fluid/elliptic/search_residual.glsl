// Reads the residual and a move. Writes the residual after the move.
#include "fluid/elliptic/operator.glsl"

uniform sampler2D right_side, move;

vec4 kernel(ivec2 texel)
{
    return texelFetch(right_side, texel, 0) - apply(operator_at(texel), block_at(move, texel));
}
