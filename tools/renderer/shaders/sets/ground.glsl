// The level ground under the liquids, found by tracing the ray of each pixel.
#include "lighting/lights.glsl"
#include "renderer/camera.glsl"
#include "renderer/shadow.glsl"

const vec3 UP = vec3(0.0, 1.0, 0.0);

in vec2 screen_uv;
out vec4 target;

uniform mat4 world_to_clip, world_to_sky;
uniform vec3 low, high; // the liquids' bounds
uniform sampler2D material, sky_transmittance;
uniform bool has_backdrop;

// Very far away, for a ray that misses it.
vec3 ground_point(vec3 ray)
{
    return eye_position() + ray * max(eye_position().y - low.y, 0.0) / max(-ray.y, 1e-4);
}

// Ambient occlusion, from the liquids and the props as they are seen from above.
vec3 sky_visibility(vec3 point)
{
#if SHADOWS
    vec2 uv = map_coordinates(world_to_sky, point).xy;
    // Most of the ground is far from everything.
    if (has_environment_map && textureLod(sky_transmittance, uv, 4.0).g > 0.998)
        return vec3(1.0);
    return min(filtered_transmittance(sky_transmittance, uv, 0.008) *
                   filtered_transmittance(sky_transmittance, uv, 0.03),
               1.0);
#else
    return vec3(1.0);
#endif
}

// With a slope-scaled bias, so that a floor which lies on the ground hides it at every sample.
float ground_depth(vec3 point)
{
    vec4 clip = world_to_clip * vec4(point, 1.0);
    float depth = min(0.5 + 0.5 * clip.z / clip.w, 1.0);
    return min(depth + 0.5 * fwidth(depth) + 1e-6, 1.0);
}
