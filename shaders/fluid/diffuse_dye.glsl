// Reads the dye, and the change that diffusion makes to one channel. Writes their sum.
#include "fluid/round_dye.glsl"
#include "solve/packing.glsl"

uniform sampler2D dye, change;
uniform vec4 channel;

vec4 kernel(ivec2 texel)
{
    return round_dye(max(texelFetch(dye, texel, 0) + channel * unpacked(change, texel), 0.0));
}
