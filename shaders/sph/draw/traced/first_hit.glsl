// Reads the voxels. Writes the depth at which each pixel's ray meets the liquid.
#include "sph/draw/camera.glsl"
#include "sph/draw/traced/level_set.glsl"

uniform float spacing;

vec4 kernel(ivec2 pixel)
{
    vec2 centre = vec2(pixel) + 0.5;
    vec3 eye = point_at(centre, 0.0), ray = ray_through(centre);
    Crossing enters, leaves;
    cross_voxels(eye, ray, enters, leaves);
    float from = max(enters.along, projection[2].w == 0.0 ? -NO_DEPTH : 2.0 * spacing);
    float reach = (min(leaves.along, depth_of_scene(centre / vec2(pixels))) - from) * length(ray);
    if (reach <= 0.0)
        return vec4(NO_DEPTH);
    if (level_at(voxel_at(eye + from * ray)) > 0.0)
        return vec4(from);
    return vec4(meet_surface(eye + from * ray, normalize(ray), -1.0, reach)
                    ? from + reach / length(ray)
                    : NO_DEPTH);
}
