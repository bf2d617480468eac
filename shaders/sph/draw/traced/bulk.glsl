// The liquid in cells, blurred over about two spacings: its density, and that times its foam and
// its agitation.
#include "sph/draw/traced/voxels.glsl"

uniform sampler2D bulk;

vec3 bulk_at(vec3 voxel)
{
    vec3 cell = clamp(0.25 * voxel, vec3(0.0), vec3(voxel_cells) - 1.01);
    vec2 size = vec2(textureSize(bulk, 0));
    int tile = int(cell.z);
    return mix(textureLod(bulk, (vec2(tile_corner(tile)) + cell.xy + 0.5) / size, 0.0).xyz,
               textureLod(bulk, (vec2(tile_corner(tile + 1)) + cell.xy + 0.5) / size, 0.0).xyz,
               fract(cell.z));
}

// The foam and the agitation of the liquid that is near, from 0 to 1.
vec2 foam_and_agitation(vec3 voxel)
{
    vec3 sums = bulk_at(voxel);
    return sums.yz / max(sums.x, 0.01);
}
