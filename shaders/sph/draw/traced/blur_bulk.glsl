// Reads the sums in cells. Writes them blurred by a binomial filter.
#include "sph/draw/traced/voxels.glsl"

uniform sampler2D bulk;

vec4 kernel(ivec2 texel)
{
    ivec3 cell = split_texel(texel, 1);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 12; i++) {
        int tile = clamp(cell.z + (i >> 2) - 1, 0, voxel_cells.z - 1);
        vec2 corner = vec2(tile_corner(tile) + cell.xy + ivec2(i & 1, i >> 1 & 1));
        sum +=
            (i >> 2 == 1 ? 2.0 : 1.0) * textureLod(bulk, corner / vec2(textureSize(bulk, 0)), 0.0);
    }
    return sum / (16.0 * BULK_SCALE);
}
