// The light around a bottle, with directions in the vessel's frame.
#include "bottle/varyings.glsl"
#include "lighting/brdf.glsl"
#include "lighting/environment.glsl"
#include "lighting/medium.glsl"
#include "lighting/output.glsl"

uniform mat4 to_world, to_clip;
uniform float highlight, refraction_distance;
uniform bool is_flat;

vec3 diffuse_irradiance(vec3 normal)
{
    return wrapped_diffuse(mat3(to_world) * normal);
}

// An upright bottle mirrors little but the horizon, so without a cube map it is given two tall
// windows: one toward the sun, and a faint one opposite.
vec3 reflected_radiance(vec3 direction, float windows)
{
    vec3 ray = mat3(to_world) * direction;
    if (has_environment)
        return environment_radiance(ray);
    vec2 sunward = normalize(sun_direction.xz + vec2(-1e-3, 1e-3)),
         heading = normalize(ray.xz + 1e-6);
    float ahead = dot(heading, sunward), aside = heading.x * sunward.y - heading.y * sunward.x;
    float upright = smoothstep(-0.75, -0.2, ray.y) * (1.0 - smoothstep(0.78, 0.86, ray.y));
    float panes = (1.0 - smoothstep(0.2, 0.3, abs(aside))) * (0.7 + 1.2 * aside) *
                  smoothstep(0.01, 0.04, abs(ray.y - 0.4));
    float opposite = 1.0 - smoothstep(0.1, 0.3, abs(aside - 0.45));
    return environment_radiance(ray) +
           highlight * windows * upright *
               (ahead > 0.0 ? 9.0 * panes * sun_light : 7.0 * opposite * sky_light);
}

// A flat face would be all window or none, so it gets little of them. `size` is the vessel's.
float window_share(float size)
{
    return 0.08 + 0.92 * smoothstep(0.1, 0.5,
                                    size * length(fwidth(normalize(centre_normal))) /
                                        (length(fwidth(centre_position)) + 1e-9));
}

// What a ray that has left the bottle meets. `straight` is the way that it came from the eye.
vec3 refracted_radiance(vec3 point, vec3 direction, vec3 straight)
{
    float onward = smoothstep(-0.1, 0.5, dot(direction, straight));
    vec3 bent = normalize(mix(straight, direction, onward) + 1e-6);
    vec3 seen = background_at(to_clip * vec4(point + refraction_distance * bent, 1.0));
    return mix(0.5 * (seen + environment_radiance(mat3(to_world) * direction)), seen, onward);
}

// A mask with an edge one pixel wide: 1 where `value` is negative. `at_centre` is the value from
// the inputs at the pixel's centre, give or take a constant.
float antialiased_step(float value, float at_centre)
{
    return clamp(0.5 - value / max(fwidth(at_centre), 1e-9), 0.0, 1.0);
}

// Likewise, for a value that comes from those inputs alone.
float antialiased_step(float value)
{
    return antialiased_step(value, value);
}
