// Rays of the eye's frame against the host's scene, as its picture and its depth show it.
#include "lighting/environment.glsl"
#include "sph/draw/normals.glsl"

const int REFINEMENTS = 4;
const float SCENE_THICKNESS = 0.5; // of a ray's length: any further behind the scene, it has missed

vec2 uv_of(vec3 point)
{
    return pixel_of(point) / vec2(pixels);
}

vec3 background_radiance(vec2 uv)
{
    return decode_radiance(bilinear_uv(background, mirror_inside(uv)));
}

// Negative behind it.
float gap_to_scene(vec3 point)
{
    return depth_of_scene(uv_of(point)) + point.z;
}

// What a ray in the air sees: the host's scene where that is on the screen, and else the
// environment. A refracted ray that misses keeps to the picture while it can.
vec3 radiance_along(vec3 point, vec3 direction, float roughness, bool is_reflection)
{
    vec3 in_world = mat3(to_world) * direction, far = environment_radiance(in_world, roughness);
    if (!has_background || (is_reflection && !has_scene_depth))
        return far;
    vec2 uv = uv_of(point), last_seen = uv;
    float near = 0.0, clearance = gap_to_scene(point), outside = 0.0;
    for (float along = 1.5 * spacing; along < 2000.0 * spacing && outside == 0.0; along *= 1.9) {
        vec3 ahead = point + along * direction;
        if (clip_w(-ahead.z) < 0.3 * clip_w(-point.z))
            return far;
        uv = uv_of(ahead);
        outside = length(max(abs(uv - 0.5) - 0.5, 0.0));
        float gap = gap_to_scene(ahead);
        if (gap < 0.0 && clearance >= 0.0) {
            vec2 span = vec2(near, along);
            for (int i = 0; i < REFINEMENTS; i++) {
                float middle = 0.5 * (span.x + span.y);
                span = gap_to_scene(point + middle * direction) < 0.0 ? vec2(span.x, middle)
                                                                      : vec2(middle, span.y);
            }
            vec3 met = point + span.y * direction;
            if (gap_to_scene(met) > -SCENE_THICKNESS * (span.y + spacing))
                return background_radiance(uv_of(met));
        }
        last_seen = gap < 0.0 ? last_seen : uv;
        near = along;
        clearance = gap;
    }
    // Only the environment is prefiltered, and the picture would alias under widely spread rays.
    float skyward = (is_reflection ? 1.0 : smoothstep(0.0, 0.1, outside)) *
                    smoothstep(-0.25, -0.02, in_world.y);
    float blurred = has_environment_map ? smoothstep(0.015, 0.05, roughness) : 0.0;
    return mix(background_radiance(clamp(last_seen, -0.3, 1.3)), far, max(skyward, blurred));
}
