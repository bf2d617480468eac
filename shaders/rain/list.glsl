// A list with two texels for each quad.
#include "common/quad.glsl"

uniform sampler2D list;

vec4 list_entry(int texel)
{
    int index = 2 * quad_index() + texel, width = textureSize(list, 0).x;
    return texelFetch(list, ivec2(index % width, index / width), 0);
}
