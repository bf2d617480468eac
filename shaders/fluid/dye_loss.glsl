// Reads the dye before and after advection, and its limiter headroom. Writes partial sums: of the
// loss in even rows, and of the headroom in odd ones.
#include "common/sum.glsl"

uniform sampler2D before, after, limiter_headroom;

vec4 term(ivec2 cell)
{
    ivec2 texel = ivec2(cell.x, cell.y >> 1);
    return (cell.y & 1) == 1 ? texelFetch(limiter_headroom, texel, 0)
                             : texelFetch(before, texel, 0) - texelFetch(after, texel, 0);
}
