// Writes stone ground, or under an environment paving, which fades into the horizon or into the
// backdrop.
#include "lighting/sky.glsl"
#include "sets/ground.glsl"

const vec3 STONE_COLOR = vec3(0.075, 0.085, 0.11);
const vec3 JOINT_COLOR = vec3(0.05, 0.06, 0.025);
const float SETT_REPEATS = 1.7;               // across the bounds
const float TERRACE_REACH = 0.85;             // of the bounds
const float HAZE = 0.02, BACKDROP_HAZE = 3.0; // optical depths, at the bounds' width away

uniform sampler2D clouds;
uniform bool is_terrace; // it ends within sight

// Setts, with moss in their joints. Stains hide their repeats.
vec3 paving(vec2 place)
{
    vec4 flags = texture(material, SETT_REPEATS * place);
    vec2 turned = mat2(0.8, 0.6, -0.6, 0.8) * place;
    float stains = 0.6 * texture(clouds, 0.43 * turned).x + 0.4 * texture(clouds, 3.7 * turned).y;
    vec3 grey = vec3(dot(flags.rgb, vec3(0.3, 0.45, 0.25)));
    return mix(JOINT_COLOR, mix(grey, flags.rgb, 0.25) * vec3(1.0, 1.0, 0.9), flags.a) *
           (0.06 + 1.2 * stains * stains * stains + 0.2 * stains);
}

void main()
{
    vec3 ray = eye_ray(screen_uv), point = ground_point(ray);
    float size = distance(high.xz, low.xz);
    vec3 albedo = has_environment_map ? paving(point.xz / size)
                                      : STONE_COLOR * texture(material, point.xz / size).rgb;
    // Beyond the far plane it must still hide the sky.
    gl_FragDepth = min(ground_depth(point), 0.999999);
    if (ray.y >= 0.0)
        discard;

    vec3 color = albedo * (ground_irradiance(UP, sun_visibility(point, UP)) +
                           point_irradiance(point, UP, 0.0));
    float away = distance(point.xz, 0.5 * (low.xz + high.xz)) / size;
    if (is_terrace && away > TERRACE_REACH)
        discard;
    target = has_backdrop || has_environment_map
                 ? vec4(color, 1.0) * exp(-(has_backdrop ? BACKDROP_HAZE : HAZE) * pow(away, 4.0))
                 : vec4(mix(horizon_radiance(ray), color, exp(-HAZE * away * away)), 1.0);
}
