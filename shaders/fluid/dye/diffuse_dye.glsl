// Reads the dye, and the change that diffusion makes to one channel. Writes their sum.
// The exact change adds up to nothing. What a stiff solve leaves over is taken from each texel in
// proportion to its change, so none appears behind a wall.
#include "fluid/dye/round_dye.glsl"
#include "solve/packing.glsl"

uniform sampler2D dye, change, totals;
uniform vec4 channel;
uniform bool is_signed;

vec4 kernel(ivec2 texel)
{
    vec2 total = texelFetch(totals, ivec2(0), 0).xy;
    float amount = unpacked(change, texel);
    amount -= abs(amount) * total.x / max(total.y, 1e-30);
    vec4 value = texelFetch(dye, texel, 0) + channel * amount;
    return round_dye(is_signed ? value : max(value, 0.0));
}
