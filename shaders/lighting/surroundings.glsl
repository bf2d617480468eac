// The light that a context's effects share: the environment, and point lights.
#include "host/environment.glsl"
#include "lighting/brdf.glsl"

const int MAX_POINT_LIGHTS = 8;

uniform sampler2D environment_map;
uniform bool has_environment_map;
uniform vec4
    point_lights[2 * MAX_POINT_LIGHTS]; // the position and the radius; the light at a metre
uniform int point_light_count;

// Over pi, as all irradiance is. `plain` is what to give with no environment.
vec3 sky_irradiance(vec3 normal, vec3 plain)
{
    return has_environment_map ? tarn_environment_irradiance(environment_map, normal) : plain;
}

// What distance fades to.
vec3 fog_radiance(vec3 ray, vec3 plain)
{
    return has_environment_map
               ? tarn_environment_level(
                     environment_map,
                     tarn_environment_place(vec3(ray.x, 0.1 * length(ray.xz), ray.z)), 2.0)
               : plain;
}

struct Incident {
    vec3 direction, light;
    float angle; // its radius as it is seen
};

Incident point_light_at(int index, vec3 point)
{
    vec4 place = point_lights[2 * index];
    vec3 offset = place.xyz - point;
    float reach = max(length(offset), place.w);
    return Incident(offset / reach, point_lights[2 * index + 1].rgb / (reach * reach),
                    place.w / reach);
}

// `wrap` is how far past the terminator it reaches.
vec3 point_irradiance(vec3 point, vec3 normal, float wrap)
{
    vec3 sum = vec3(0.0);
    for (int i = 0; i < point_light_count; i++) {
        Incident lamp = point_light_at(i, point);
        sum += lamp.light * max(mix(dot(normal, lamp.direction), 1.0, wrap), 0.0);
    }
    return sum;
}

vec3 point_specular(vec3 point, vec3 normal, vec3 to_eye, float roughness, float index)
{
    vec3 sum = vec3(0.0);
    for (int i = 0; i < point_light_count; i++) {
        Incident lamp = point_light_at(i, point);
        sum += lamp.light * beckmann_specular(normal, to_eye, lamp.direction,
                                              length(vec2(roughness, 0.5 * lamp.angle)), index);
    }
    return sum;
}
