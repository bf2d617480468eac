// Writes a wooden table in a pool of light, and with no backdrop or environment a dim room behind
// it, far out of focus.
#include "common/noise.glsl"
#include "lighting/brdf.glsl"
#include "sets/ground.glsl"

const float WOOD_REPEAT = 0.75;            // metres
const vec3 STAIN = vec3(0.66, 0.55, 0.48); // under an environment
const int MIRROR_TAPS = 5;
const float CONTACT_REACH = 0.009; // of the distance from the eye
const vec3 WALL_COLOR = vec3(0.05, 0.085, 0.11), CANDLE_COLOR = vec3(1.0, 0.5, 0.17);

uniform sampler2D mirrored, mirrored_depth;
uniform bool has_mirrored;
uniform float tile_scale;
uniform vec4 footprints[12]; // of the liquids: the middle, the radius, and how near the table
uniform int footprint_count; // 0 if there are too many

// `place` is the share of a turn around, and the same scale upward.
vec3 candles(vec2 place, float count, int salt)
{
    vec3 own = tiled_hash(floor(place * count), count, salt);
    float away = length(fract(place * count) - 0.5 - 0.5 * (own.xy - 0.5));
    float disc = (1.0 - smoothstep(0.2, 0.24, away)) * (0.75 + away);
    return own.z < 0.16 ? disc * mix(CANDLE_COLOR, vec3(1.0, 0.75, 0.4), own.y) *
                              (0.1 + 24.0 * own.z * own.z)
                        : vec3(0.0);
}

vec3 room(vec3 ray)
{
    vec2 place = vec2(atan(ray.x, -ray.z), ray.y / max(length(ray.xz), 0.1)) / (2.0 * PI) + 1.0;
    vec3 shapes = fractal_noise(place * vec2(1.0, 0.45), 34.0, 2, 1);
    float panels = smoothstep(-0.8, 0.6, sin(place.x * 2.0 * PI * 26.0));
    vec3 wall = WALL_COLOR * (0.25 + 1.5 * shapes.x * shapes.x) * (0.6 + 0.6 * panels) *
                (sky_light + 0.35 * sun_light);
    wall += 0.3 * CANDLE_COLOR * pow(smoothstep(0.4, 0.95, shapes.y), 2.0);
    return wall + candles(place, 70.0, 2) + 0.6 * candles(place, 105.0, 3);
}

// Premultiplied. A rough table draws a reflection out toward the eye.
vec4 blurred_reflection(float roughness)
{
    vec4 sum = vec4(0.0);
    for (int i = 0; i < MIRROR_TAPS && has_mirrored; i++)
        sum +=
            min(textureLod(mirrored,
                           screen_uv + spiral(i, MIRROR_TAPS) * roughness * vec2(0.01, 0.035), 0.0),
                4.0);
    return sum / float(MIRROR_TAPS);
}

// A contact shadow. Where the table reflects something that is very near, it is also in its shade.
float contact_shadow(vec3 point, vec3 ray)
{
    vec2 start = (world_to_clip * vec4(point, 1.0)).zw, rate = (world_to_clip * vec4(ray, 0.0)).zw;
    float hidden = 0.0;
    for (int i = 0; i < MIRROR_TAPS && has_mirrored; i++) {
        vec2 offset = 1.5 * spiral(i, MIRROR_TAPS) / vec2(textureSize(mirrored_depth, 0));
        float depth = 2.0 * textureLod(mirrored_depth, screen_uv + offset, 0.0).r - 1.0;
        float gap = (depth * start.y - start.x) / (rate.x - depth * rate.y);
        hidden += depth < 1.0 ? 1.0 / (1.0 + max(gap, 0.0) / (CONTACT_REACH * start.y)) : 0.0;
    }
    return 1.0 - 0.9 * hidden / float(MIRROR_TAPS);
}

// From 0 to 1: how near the table is whatever stands over this point.
float nearness(vec3 point)
{
    float most = float(footprint_count == 0);
    for (int i = 0; i < footprint_count; i++) {
        vec4 footprint = footprints[i];
        most = max(
            most, footprint.w *
                      (1.0 - smoothstep(1.0, 1.8, distance(point.xz, footprint.xy) / footprint.z)));
    }
    return most;
}

// `offset` is from the middle of the light, in radii of the liquids' bounds.
vec3 table_radiance(vec3 point, vec3 ray, vec4 wood, vec2 offset)
{
    vec3 sun = level_sun_irradiance() *
               (has_environment_map ? 1.0 : 0.12 + 0.88 * exp(-0.5 * dot(offset, offset)));
    vec3 open = sky_visibility(point);
    // The occlusion map ignores refraction, so deepen it under glass.
    if (has_environment_map && open.g < 0.998)
        open = mix(vec3(1.0), open * open * pow(open.g, 1.5), nearness(point));
    vec3 irradiance =
        sun * sun_visibility(point, UP) * mix(open, vec3(1.0), has_environment_map ? 0.42 : 0.6) +
        0.85 * sky_light * (0.15 + 0.85 * open) + point_irradiance(point, UP, 0.0) * open;
    float roughness = has_environment_map ? mix(0.3, 0.09, wood.a) : mix(0.4, 0.16, wood.a);
    vec3 reflected = 0.2 * sky_light;
    if (has_environment_map) {
        // The varnish also scatters the room widely, and no glass hides that part.
        vec4 things = 0.85 * blurred_reflection(1.5 * roughness);
        wood.rgb *= STAIN * (things.a > 0.0 ? contact_shadow(point, ray) : 1.0);
        reflected = 0.55 * (things.rgb + (1.0 - things.a) * tarn_environment_radiance(
                                                                environment_map, reflect(ray, UP),
                                                                0.65 * roughness));
    }
    return wood.rgb * irradiance + wood.a * (has_environment_map ? 0.6 + 0.4 * sqrt(open) : open) *
                                       (fresnel(-ray.y, GLASS_INDEX) * reflected +
                                        point_specular(point, UP, -ray, roughness, GLASS_INDEX));
}

void main()
{
    vec3 ray = eye_ray(screen_uv), point = ground_point(ray), middle = 0.5 * (low + high);
    float size = distance(high, middle),
          defocus = abs(distance(point, eye_position()) - distance(middle, eye_position())) / size;
    vec2 beyond = abs(point.xz - middle.xz) - (high.xz - middle.xz) -
                  size * vec2(2.5, has_environment_map ? 1.05 : 0.75);
    float edge = max(beyond.x, beyond.y),
          soft = 0.05 * size * min(defocus, 2.0) + min(fwidth(edge), 0.1 * size);
    float table = ray.y < 0.0 ? 1.0 - smoothstep(-soft, soft, edge) : 0.0;

    vec4 wood = texture(material, point.xz / (WOOD_REPEAT * tile_scale),
                        has_environment_map ? 1.5 * max(defocus - 0.5, 0.0) - 0.5
                                            : 2.5 * max(defocus - 0.35, 0.0));
    gl_FragDepth = max(ground_depth(point), float(table <= 0.5));

    target = vec4(0.0);
    if (table > 0.0)
        target = vec4(table_radiance(point, ray, wood, (point.xz - middle.xz) / size), 1.0) * table;
    if (table < 1.0 && !has_backdrop && !has_environment_map)
        target += vec4(room(ray), 1.0) * (1.0 - table);
}
