// Reads the density in voxels. Writes it blurred by a binomial filter.
#include "sph/draw/traced/voxels.glsl"

uniform sampler2D density;

// Four bilinear taps make the 3 x 3 filter.
vec4 blurred_in_tile(ivec3 at)
{
    vec2 size = vec2(textureSize(density, 0)),
         corner = vec2(4 * tile_corner(clamp(at.z, 0, voxel_cells.z - 1)) + at.xy);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++)
        sum += textureLod(density, (corner + vec2(i & 1, i >> 1)) / size, 0.0);
    return 0.25 * sum;
}

vec4 kernel(ivec2 texel)
{
    ivec3 at = split_texel(texel, 4);
    vec4 own = blurred_in_tile(at);
    return 0.5 * own + 0.25 * (vec4(blurred_in_tile(at - ivec3(0, 0, 1)).w, own.xyz) +
                               vec4(own.yzw, blurred_in_tile(at + ivec3(0, 0, 1)).x));
}
