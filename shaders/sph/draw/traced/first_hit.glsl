// Reads the voxels. Writes the depth at which each pixel's ray meets the liquid, and the
// slope of the rings there.
#include "sph/draw/camera.glsl"
#include "sph/draw/traced/level_set.glsl"
#include "sph/draw/traced/rings.glsl"

float first_hit(vec2 centre)
{
    vec3 eye = point_at(centre, 0.0), ray = ray_through(centre);
    Crossing enters, leaves;
    cross_voxels(eye, ray, enters, leaves);
    float from = max(enters.along, projection[2].w == 0.0 ? -NO_DEPTH : 2.0 * spacing);
    float reach = (min(leaves.along, depth_of_scene(centre / vec2(pixels))) - from) * length(ray);
    if (reach <= 0.0)
        return NO_DEPTH;
    if (level_at(voxel_at(eye + from * ray)) > 0.0)
        return from;
    return meet_surface(eye + from * ray, normalize(ray), -1.0, reach) ? from + reach / length(ray)
                                                                       : NO_DEPTH;
}

vec4 kernel(ivec2 pixel, out vec4 slope)
{
    vec2 centre = vec2(pixel) + 0.5;
    float depth = first_hit(centre);
    slope = vec4(0.0);
    if (depth == NO_DEPTH)
        return vec4(NO_DEPTH);
    vec3 ray = mat3(eye_to_tank) * normalize(ray_through(centre));
    float size = 1.0 / (pixels_per_metre(depth) * spacing * max(abs(ray.y), 0.2));
    slope.xz = ring_slope((eye_to_tank * vec4(point_at(centre, depth), 1.0)).xyz, size);
    return vec4(depth);
}
