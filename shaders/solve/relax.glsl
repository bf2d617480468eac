// Reads b and, unless FROM_ZERO, x. Writes x after a sweep.
#include "solve/sweep.glsl"

uniform sampler2D solution, right_side;

vec4 kernel(ivec2 texel)
{
#if FROM_ZERO
    Block start = ZEROS;
#else
    Block start = block_at(solution, texel);
#endif
    return sweep(operator_at(texel), texelFetch(right_side, texel, 0), start, omegas[0]);
}
