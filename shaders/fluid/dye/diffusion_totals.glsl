// Reads the change that diffusion makes to one channel. Writes sums of it, and of its size.
#include "common/sum.glsl"
#include "solve/packing.glsl"

uniform sampler2D change;

vec4 term(ivec2 cell)
{
    float amount = unpacked(change, cell);
    return vec4(amount, abs(amount), 0.0, 0.0);
}
