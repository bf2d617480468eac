// Reads b of the coarsest level, and the inverse of its operator. Writes x.
#include "solve/matrix.glsl"

uniform sampler2D right_side, inverse_map;

vec4 kernel(ivec2 texel)
{
    ivec2 last = textureSize(right_side, 0) - 1;
    vec4 x = vec4(0.0);
    // The inverse is zero for the texels that the level does not have.
    for (int i = 0; i < 16; i++)
        x += map_texel(inverse_map, texel.x + 4 * texel.y, i,
                       texelFetch(right_side, min(texel_of(i), last), 0));
    return x;
}
