// The plain sky, for a context with no environment. The sun's disc is left out, since the specular
// BRDF draws it.
#include "common/color.glsl"
#include "lighting/lights.glsl"

const vec3 GROUND_ALBEDO = vec3(0.2, 0.17, 0.14);
const float HORIZON_BLUR = 0.08;
const float ZENITH_SATURATION = 1.7; // as a power of the skylight

// With no clouds. `haze` is from 0, for deep blue with a tight aureole about the sun, to 1, for
// pale blue that whitens toward the horizon.
vec3 clear_sky_radiance(vec3 direction, float haze)
{
    float brightest = largest(sky_light), toward_sun = max(dot(direction, sun_direction), 0.0);
    vec3 saturated = pow(sky_light / max(brightest, 1e-6) + 1e-6, vec3(ZENITH_SATURATION));
    vec3 horizon = 2.6 * mix(sky_light, vec3(luminance(sky_light)), 0.6);
    vec3 hazy = mix(horizon, 1.3 * sky_light, sqrt(max(direction.y, 0.0)));
    float aureole =
        mix(0.3, 0.4, haze) * pow(toward_sun, 8.0) + 1.5 * (1.0 - haze) * pow(toward_sun, 90.0);
    return mix(2.3 * brightest * saturated, hazy, haze) + aureole * sun_light;
}

// What distant ground fades to.
vec3 horizon_radiance(vec3 direction)
{
    return fog_radiance(
        direction,
        clear_sky_radiance(vec3(direction.x, max(direction.y, HORIZON_BLUR), direction.z), 1.0));
}

// For a reflection: the environment; or else with the ground, and with clouds that take no texture.
vec3 sky_radiance(vec3 direction, float roughness)
{
    if (has_environment_map)
        return tarn_environment_radiance(environment_map, direction, roughness);
    vec3 sky = clear_sky_radiance(direction, 1.0);
    vec2 overhead = direction.xz / (abs(direction.y) + 0.35);
    vec2 billows =
        sin(overhead * mat2(3.1, 1.2, -1.7, 2.6) + 1.4 * sin(overhead.yx * vec2(4.3, 3.7)));
    sky += 0.8 * sun_light * smoothstep(0.2, 1.3, billows.x + billows.y) *
           smoothstep(0.05, 0.3, direction.y);
    vec3 ground = GROUND_ALBEDO * (sky_light + level_sun_irradiance());
    return mix(ground, sky, smoothstep(-HORIZON_BLUR, HORIZON_BLUR, direction.y));
}
