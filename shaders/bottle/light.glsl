// The light around a bottle, with directions in the vessel's frame.
#include "bottle/varyings.glsl"
#include "lighting/brdf.glsl"
#include "lighting/environment.glsl"
#include "lighting/medium.glsl"
#include "lighting/output.glsl"

const int DEFOCUS_TAPS = 8;
const float MIRROR_BLUR = 0.008; // a curved wall shrinks what it shows

uniform mat4 to_world, to_clip;
uniform vec3 half_size;
uniform float highlight, refraction_distance, base_thickness;
uniform vec2 defocus;
uniform bool is_flat;

// Where this fragment is lit. find_site sets it.
Site site = Site(vec3(0.0), 1.0);

void find_site(vec3 point)
{
    site.point = (to_world * vec4(point, 1.0)).xyz;
    site.sun = host_sun_visibility(site.point);
}

vec3 diffuse_irradiance(vec3 normal)
{
    return wrapped_diffuse(site, mat3(to_world) * normal);
}

vec3 specular_highlights(vec3 normal, vec3 ray, float roughness, float index)
{
    return highlight *
           highlights(site, mat3(to_world) * normal, mat3(to_world) * -ray, roughness, index, 1e4);
}

// An upright bottle mirrors little but the horizon, so with the plain sky it is given two tall
// windows: one toward the sun, and a faint one opposite.
vec3 reflected_radiance(vec3 direction, float windows, float blur)
{
    vec3 ray = mat3(to_world) * direction;
    vec3 mirrored = environment_radiance(ray, MIRROR_BLUR + blur);
    if (has_environment || has_environment_map)
        return mirrored;
    vec2 sunward = normalize(sun_direction.xz + vec2(-1e-3, 1e-3)),
         heading = normalize(ray.xz + 1e-6);
    float ahead = dot(heading, sunward), aside = heading.x * sunward.y - heading.y * sunward.x;
    float upright = smoothstep(-0.75, -0.2, ray.y) * (1.0 - smoothstep(0.78, 0.86, ray.y));
    float panes = (1.0 - smoothstep(0.2, 0.3, abs(aside))) * (0.7 + 1.2 * aside) *
                  smoothstep(0.01, 0.04, abs(ray.y - 0.4));
    float opposite = 1.0 - smoothstep(0.1, 0.3, abs(aside - 0.45));
    return mirrored + highlight * windows * upright *
                          (ahead > 0.0 ? 9.0 * panes * sun_light : 7.0 * opposite * sky_light);
}

vec3 reflected_radiance(vec3 direction, float windows)
{
    return reflected_radiance(direction, windows, 0.0);
}

// A flat face would be all window or none, so it gets little of them. `size` is the vessel's.
float window_weight(float size)
{
    return 0.08 + 0.92 * smoothstep(0.1, 0.5,
                                    size * length(fwidth(normalize(centre_normal))) /
                                        (length(fwidth(centre_position)) + 1e-9));
}

// It is averaged after a tone map, so that a bright point does not show each tap.
vec3 defocused_background(vec4 clip, float blur)
{
    vec3 sum = vec3(0.0);
    for (int i = 0; i < DEFOCUS_TAPS; i++) {
        vec3 tap = background_at(
            clip + vec4(2.0 * clip.w * blur * defocus * spiral(i, DEFOCUS_TAPS), 0.0, 0.0));
        sum += tap / (1.0 + 0.3 * largest(tap)) / float(DEFOCUS_TAPS);
    }
    return sum / (1.0 - min(0.3 * largest(sum), 0.99));
}

// 1 where the background is just the environment, which has a better blur than a few taps give.
// Round a bright point the two are too unlike to compare, and are taken to be the same. Lower down,
// a table could match by chance.
float environment_match(vec3 background_light, vec3 direction)
{
    vec3 sharp = environment_radiance(direction, 0.0),
         soft = environment_radiance(direction, 0.012);
    float unlike = largest(abs(background_light - sharp) / (background_light + sharp + 0.02)),
          detail = largest(abs(soft - sharp) / (soft + sharp + 0.7));
    return (1.0 - smoothstep(0.25, 0.5, unlike - 3.0 * detail)) *
           smoothstep(-0.13, -0.08, direction.y);
}

// What a ray that has left the bottle meets. `straight` is the unrefracted view ray.
vec3 refracted_radiance(vec3 point, vec3 direction, vec3 straight, float roughness)
{
    vec3 ray = mat3(to_world) * direction;
    float forward = smoothstep(-0.1, 0.5, dot(direction, straight)), is_far = 0.5 - 0.5 * forward;
    float blur = 0.0;
    vec3 offset = refraction_distance * normalize(mix(straight, direction, forward) + 1e-6);
    // With an environment, all that is not below the bottle is far away, and so a lens inverts it.
    // What is below is taken to be a table just under it.
    if (has_environment_map) {
        float above = dot(abs(vec3(to_world[0].y, to_world[1].y, to_world[2].y)), half_size) +
                      base_thickness + (mat3(to_world) * point).y;
        offset = direction * min(max(above, 0.0) / max(-ray.y, 1e-3), refraction_distance);
        is_far =
            smoothstep(0.1, 0.3, distance(direction, straight)) * smoothstep(-0.14, -0.08, ray.y);
        blur = smoothstep(-0.2, -0.08, ray.y);
    }
    vec4 clip = to_clip * vec4(point + offset, 1.0);
    vec3 far = environment_radiance(ray, max(roughness, 0.36 * blur * defocus.y));
    if (is_far >= 1.0)
        return far;
    vec3 near = background_at(clip);
    if (blur * defocus.y > 0.0) {
        is_far = max(is_far, environment_match(near, mat3(to_world) * view_ray(point + offset)));
        near = is_far < 1.0 ? defocused_background(clip, blur) : near;
    }
    return mix(near, far, is_far);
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
