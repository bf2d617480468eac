// Writes stone ground under a plain sky, which fades into the horizon or into the backdrop.
#include "lighting/sky.glsl"
#include "sets/ground.glsl"

const vec3 STONE_COLOR = vec3(0.075, 0.085, 0.11);
const float HAZE = 0.02, BACKDROP_HAZE = 3.0; // optical depths, at the bounds' width away

void main()
{
    vec3 ray = eye_ray(screen_uv), point = ground_point(ray);
    float size = distance(high.xz, low.xz);
    vec3 albedo = STONE_COLOR * texture(material, point.xz / size).rgb;
    // Beyond the far plane it must still hide the sky.
    gl_FragDepth = min(ground_depth(point), 0.999999);
    if (ray.y >= 0.0)
        discard;

    vec3 color = albedo * (ground_irradiance(UP, sun_visibility(point, UP)) +
                           point_irradiance(point, UP, 0.0));
    float away = distance(point.xz, 0.5 * (low.xz + high.xz)) / size;
    target = has_backdrop ? vec4(color, 1.0) * exp(-BACKDROP_HAZE * pow(away, 4.0))
                          : vec4(mix(horizon_radiance(ray), color, exp(-HAZE * away * away)), 1.0);
}
