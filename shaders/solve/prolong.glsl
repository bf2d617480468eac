// Reads x of a level and of the next coarser. Writes the finer x, corrected.
#include "solve/correction.glsl"

uniform sampler2D solution;

vec4 kernel(ivec2 texel)
{
    return texelFetch(solution, texel, 0) + correction_at(texel);
}
