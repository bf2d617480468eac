// Reads the front faces of jets and drops. Writes them as lenses: each ray is refracted into a
// cylinder or a ball of the local radius, and out again.
#include "bottle/spill/tube.glsl"
#include "lighting/brdf.glsl"
#include "lighting/environment.glsl"
#include "lighting/medium.glsl"
#include "lighting/output.glsl"

const float MIN_ROUGHNESS = 0.02;
const float PLAIN_GLOW = 0.22;
const float NEAR = 0.5;      // metres, within which a ray is looked up in the background
const float SUN_WIDTH = 0.1; // radians, as the ripples on the far side spread it

out vec4 target;

uniform mat4 to_clip;
uniform float highlight, ground_level;

// With an environment, only the ground is near.
vec3 radiance_along(vec3 direction, float roughness)
{
    vec3 far = environment_radiance(direction, roughness);
    float reach = min(max(position.y - ground_level, 0.0) / max(-direction.y, 1e-3), NEAR);
    vec4 clip = to_clip * vec4(position + reach * direction, 1.0);
    float is_near = (has_environment_map ? smoothstep(0.1, 0.25, -direction.y) : 1.0) *
                    float(has_background && clip.w > 0.0);
    return is_near > 0.0 ? mix(far, background_at(clip), is_near) : far;
}

// The outward normal where a ray from the front face leaves, and in w how far that is, in radii.
vec4 far_side(vec3 normal, vec3 ray)
{
    vec3 along = axis.xyz * inversesqrt(max(dot(axis.xyz, axis.xyz), 1e-6));
    float slope = dot(normal, along);
    vec3 radial = normalize(normal - slope * along + 1e-6 * ray),
         across = ray - along * dot(ray, along);
    float chord = clamp(-2.0 * dot(across, radial) / max(dot(across, across), 1e-4), 0.0, 8.0);
    // The far side has ripples of its own.
    float label = detail.z + chord * dot(ray, along);
    slope =
        0.7 * slope + 1.2 * detail.w * sin(0.43 * label + 2.0 * sin(0.19 * label) + 2.5 * radial.x);
    return vec4(normalize(normalize(radial + chord * across) * sqrt(max(1.0 - slope * slope, 0.0)) +
                          slope * along),
                chord);
}

// Ripples that are too short for the rings, in packets. They fade as a pixel comes to span them.
float capillary_slope(vec3 normal)
{
    float label = detail.z, around = dot(normal, vec3(2.1, 0.0, 1.3));
    float packets = 0.5 + 0.5 * sin(0.61 * label + 1.7 * sin(0.23 * label) + around);
    return 6.0 * detail.w * packets * packets * packets *
           sin(1.3 * label + 1.8 * sin(0.83 * label + around) + 1.5 * around) *
           (1.0 - smoothstep(0.25, 0.7, fwidth(label)));
}

void main()
{
    vec3 ray = normalize(position * eye.w - eye.xyz), normal = normalize(surface_normal),
         unit_centre_normal = normalize(centre_normal);
    float roughness =
        filtered_roughness(MIN_ROUGHNESS, dFdx(unit_centre_normal), dFdy(unit_centre_normal));
    normal = normalize(normal + capillary_slope(normal) * axis.xyz);
    normal = bend_toward_eye(normal, ray, 0.03);
    if (detail.y < 0.01)
        discard;
    if (is_flat) {
        float lit = smoothstep(-0.12, -0.1, dot(normal, sun_direction));
        target = to_target(vec4(exp(-medium.rgb) * (0.62 + 0.38 * lit) * (1.0 + detail.x), 1.0)) *
                 detail.y;
        return;
    }
    Site site = Site(position, host_sun_visibility(position));

    vec3 inside = refract(ray, normal, 1.0 / refractive_index);
    vec4 far = far_side(normal, inside);
    vec3 leaving = refract(inside, -far.xyz, refractive_index), bounced = reflect(inside, far.xyz);
    float kept =
        dot(leaving, leaving) < 0.5 ? 1.0 : fresnel(dot(leaving, far.xyz), refractive_index);
    leaving = normalize(leaving + 1e-4 * inside);

    vec3 extinction = medium.rgb + medium.a + 1e-3,
         transmitted = transmittance(extinction, far.w * axis.w);
    float spread = SUN_WIDTH * SUN_WIDTH + roughness * roughness;
    vec3 sun = 0.3 * highlight * site.sun * sun_light / spread *
               exp(2.0 * (dot(leaving, sun_direction) - 1.0) / spread);
    vec3 beyond = mix(radiance_along(leaving, 0.15 * roughness) + sun,
                      transmitted * radiance_along(bounced, roughness), kept);
    vec3 hue = transmittance(medium.rgb, 0.03);
    vec3 source =
        (medium.a * wrapped_diffuse(site, normal) + detail.x * (12.0 + 0.1 * extinction) * hue) *
        hue;
    vec3 within = transmitted * beyond + source * (1.0 - transmitted) / extinction;

    // As a bottle's liquid does, it needs a glow to show its colour under a plain sky.
    within += float(!has_environment_map) * PLAIN_GLOW * sun_light *
              transmittance(medium.rgb, 0.02 + 4.0 * axis.w) *
              smoothstep(-0.6, 0.9, -dot(normal, sun_direction));

    vec3 color = mix(within, radiance_along(reflect(ray, normal), 0.15 * roughness),
                     fresnel(-dot(normal, ray), refractive_index)) +
                 highlight * highlights(site, normal, -ray, roughness, refractive_index, 30.0);
    target = to_target(vec4(color, 1.0)) * detail.y;
}
