// Reads the water's own dye and a host's. Writes their sum, with its own as it was `lag` ago.
#include "water/dye.glsl"

uniform sampler2D own_dye;
uniform float lag;

vec4 kernel(ivec2 cell)
{
    vec2 cell_size = size / vec2(textureSize(own_dye, 0));
    vec2 downstream = lag * texelFetch(flow, cell, 0).xy / cell_size;
    return bilinear_exact(own_dye, vec2(cell) + downstream) +
           dye_at((vec2(cell) + 0.5) * cell_size);
}
