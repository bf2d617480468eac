// Reads a field. Writes partial sums of it.
#include "common/sum.glsl"

uniform sampler2D terms;

vec4 term(ivec2 cell)
{
    return texelFetch(terms, cell, 0);
}
