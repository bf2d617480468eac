// Reads b and, unless FROM_ZERO, x. Writes x after a sweep.
#include "solve/sweep.glsl"

uniform sampler2D solution, right_side;

vec4 kernel(ivec2 texel)
{
    return sweep(operator_at(texel), texelFetch(right_side, texel, 0),
                 FROM_ZERO == 1 ? ZEROS : block_at(solution, texel), omegas[0]);
}
