// A procedural sky. The sun's disc is left out, since the specular BRDF draws it.
#include "common/color.glsl"
#include "lighting/lights.glsl"

const vec3 GROUND_ALBEDO = vec3(0.2, 0.17, 0.14);
const float HORIZON_BLUR = 0.08;

// Blue over haze, with an aureole about the sun.
vec3 clear_sky_radiance(vec3 direction)
{
    vec3 haze = mix(sky_light, vec3(luminance(sky_light)), 0.6);
    return mix(2.6 * haze, 1.3 * sky_light, sqrt(max(direction.y, 0.0))) +
           0.4 * sun_light * pow(max(dot(direction, sun_direction), 0.0), 8.0);
}

// Likewise, but the haze continues below the horizon: what distant ground fades to.
vec3 horizon_radiance(vec3 direction)
{
    return clear_sky_radiance(vec3(direction.x, max(direction.y, HORIZON_BLUR), direction.z));
}

// For a reflection: with the ground, and with clouds that take no texture.
vec3 sky_radiance(vec3 direction)
{
    vec3 sky = clear_sky_radiance(direction);
    vec2 overhead = direction.xz / (abs(direction.y) + 0.35);
    vec2 billows =
        sin(overhead * mat2(3.1, 1.2, -1.7, 2.6) + 1.4 * sin(overhead.yx * vec2(4.3, 3.7)));
    sky += 0.8 * sun_light * smoothstep(0.2, 1.3, billows.x + billows.y) *
           smoothstep(0.05, 0.3, direction.y);
    vec3 ground = GROUND_ALBEDO * (sky_light + level_sun_irradiance());
    return mix(ground, sky, smoothstep(-HORIZON_BLUR, HORIZON_BLUR, direction.y));
}
