// Reads S and M of some number of sweeps. Writes those of twice as many: S + M S, and M M.
#include "solve/matrix.glsl"

uniform sampler2D inverse_map, error_map;

vec4 kernel(ivec2 entry, out vec4 new_error_map)
{
    vec4 new_inverse = texelFetch(inverse_map, entry, 0);
    new_error_map = vec4(0.0);
    for (int i = 0; i < 16; i++) {
        new_inverse +=
            map_texel(error_map, entry.x, i, texelFetch(inverse_map, ivec2(i, entry.y), 0));
        new_error_map +=
            map_texel(error_map, entry.x, i, texelFetch(error_map, ivec2(i, entry.y), 0));
    }
    return new_inverse;
}
