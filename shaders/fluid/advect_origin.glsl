// Reads the picture's displacement map, in domain units. Writes it advected, and decayed toward
// zero.
#include "fluid/transport.glsl"

uniform float fade;

vec4 kernel(ivec2 texel)
{
    vec2 offset;
    vec2 before = transport(texel, offset).value.xy;
    return vec4(fade * (before + offset / vec2(dye_grid)), 0.0, 0.0);
}
