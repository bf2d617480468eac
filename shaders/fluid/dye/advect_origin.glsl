// Reads a picture's displacement map, in domain units. Writes it advected, and decayed toward zero.
#include "fluid/transport.glsl"

uniform sampler2D advected;
uniform float fade;

vec4 advected_at(ivec2 texel, int source)
{
    return dye_texel(advected, texel);
}

vec4 kernel(ivec2 texel)
{
    Departure from = find_departure(texel);
    vec2 before = transport(texel, from, 0).value.xy;
    return vec4(fade * (before + from.offset / vec2(dye_grid)), 0.0, 0.0);
}
