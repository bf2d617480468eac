// Reads the partial sums of lost dye and of limiter headroom. Writes sums of them: of the loss in
// even rows, and of the headroom in odd ones.
#include "common/sum.glsl"

uniform sampler2D loss, headroom;

vec4 term(ivec2 cell)
{
    ivec2 texel = ivec2(cell.x, cell.y >> 1);
    return (cell.y & 1) == 1 ? texelFetch(headroom, texel, 0) : texelFetch(loss, texel, 0);
}
