// Reads the dye before and after advection. Writes partial sums of what was lost.
#include "common/sum.glsl"

uniform sampler2D before, after;

vec4 term(ivec2 texel)
{
    return texelFetch(before, texel, 0) - texelFetch(after, texel, 0);
}
