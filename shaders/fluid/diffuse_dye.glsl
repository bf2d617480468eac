// Reads the dye, and the change that diffusion makes to one channel. Writes their sum.
#include "fluid/round_dye.glsl"
#include "solve/packing.glsl"

uniform sampler2D dye, change;
uniform vec4 channel;
uniform bool is_signed;

vec4 kernel(ivec2 texel)
{
    vec4 value = texelFetch(dye, texel, 0) + channel * unpacked(change, texel);
    return round_dye(is_signed ? value : max(value, 0.0));
}
