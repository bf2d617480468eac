// Reads the dye. Writes it as pigments, if TO_PIGMENTS, and else from pigments as colour.
#include "fluid/dye/pigment.glsl"

uniform sampler2D dye;

vec4 kernel(ivec2 texel)
{
    vec4 value = texelFetch(dye, texel, 0);
    return TO_PIGMENTS == 1 ? to_pigments(value) : from_pigments(value);
}
