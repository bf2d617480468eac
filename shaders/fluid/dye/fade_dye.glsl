// Reads the dye of a sleeping fluid. Writes it faded.
#include "fluid/dye/round_dye.glsl"

uniform sampler2D dye;
uniform float fade;

vec4 kernel(ivec2 texel)
{
    return round_dye(fade * texelFetch(dye, texel, 0));
}
