// Reads the water's own dye and a host's. Writes their sum.
#include "water/dye.glsl"

uniform sampler2D own_dye;

vec4 kernel(ivec2 cell)
{
    return texelFetch(own_dye, cell, 0) +
           dye_at((vec2(cell) + 0.5) / vec2(textureSize(own_dye, 0)) * size);
}
