// A procedural sky. The sun's disc is left out, since the specular BRDF draws it.
#include "common/color.glsl"
#include "lighting/lights.glsl"

const vec3 GROUND_ALBEDO = vec3(0.2, 0.17, 0.14);

vec3 sky_radiance(vec3 direction)
{
    vec3 haze = mix(sky_light, vec3(luminance(sky_light)), 0.6);
    vec3 sky = mix(2.6 * haze, 1.3 * sky_light, sqrt(max(direction.y, 0.0))) +
               0.4 * sun_light * pow(max(dot(direction, sun_direction), 0.0), 8.0);
    vec2 overhead = direction.xz / (abs(direction.y) + 0.35);
    vec2 billows =
        sin(overhead * mat2(3.1, 1.2, -1.7, 2.6) + 1.4 * sin(overhead.yx * vec2(4.3, 3.7)));
    sky += 0.8 * sun_light * smoothstep(0.2, 1.3, billows.x + billows.y) *
           smoothstep(0.05, 0.3, direction.y);
    vec3 ground = GROUND_ALBEDO * (sky_light + level_sun_irradiance());
    return mix(ground, sky, smoothstep(-0.08, 0.08, direction.y));
}
