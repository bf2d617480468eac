// Writes a garden as a panorama, from a terrace in its middle: flowering shrubs, trees, and a sky
// with clouds and the sun.
#include "common/noise.glsl"
#include "environment/panorama.glsl"

const float TERRACE_EDGE = 0.5; // the sine of its angle below level
const float SUN_RADIUS = 0.02;  // radians
const vec3 TERRACE_ALBEDO = vec3(0.15, 0.14, 0.125);

uniform vec2 target_size;
uniform vec3 sun_direction, sun_light, sky_light;

// Round spots of every brightness, in cells that tile.
float spots(vec2 place, float count, float radius, int salt)
{
    vec3 own = tiled_hash(floor(place * count), count, salt);
    return step(length(fract(place * count) - radius - (1.0 - 2.0 * radius) * own.xy), radius) *
           pow(own.z, 8.0);
}

// Clumps are lit from above, and shine where the sun is behind them.
vec3 foliage(vec2 place, vec3 ray)
{
    vec3 clumps = fractal_noise(place, 40.0, 4, 3), leaves = fractal_noise(place, 420.0, 2, 13);
    float lit = smoothstep(
        0.45, 0.75,
        clumps.x + 1.5 * (clumps.x - fractal_noise(place + vec2(0.0, 0.003), 40.0, 4, 3).x));
    vec3 albedo = mix(vec3(0.008, 0.016, 0.007),
                      mix(vec3(0.08, 0.15, 0.03), vec3(0.2, 0.22, 0.04), clumps.y), lit * lit);
    albedo *= 0.2 + 3.2 * leaves.x * leaves.x;
    albedo += (0.1 + lit) * spots(place, 500.0, 0.25, 9) * vec3(0.9, 1.0, 0.6);
    albedo += step(ray.y, -0.05) * smoothstep(0.5, 0.65, clumps.z) * spots(place, 400.0, 0.36, 11) *
              vec3(0.9, 0.42, 0.5);
    return albedo * (sky_light + sun_light * (0.6 + 0.3 * dot(ray, sun_direction)));
}

vec3 sky(vec3 ray)
{
    float cloud =
        smoothstep(0.5, 0.7, fractal_noise(0.2 * ray.xz / (ray.y + 0.2) + 8.0, 4.0, 5, 21).x);
    vec3 blue = sky_light * mix(vec3(1.7), vec3(0.6, 0.8, 1.15), sqrt(max(ray.y, 0.0)));
    return mix(blue, sky_light + 0.6 * sun_light, cloud) +
           0.6 * sun_light * pow(max(dot(ray, sun_direction), 0.0), 24.0);
}

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / target_size, place = uv * vec2(1.0, 0.5);
    vec3 ray = panorama_direction(uv);
    float treetops = 2.2 * fractal_noise(place, 22.0, 6, 5).x - 0.7;
    vec3 light = ray.y < -TERRACE_EDGE
                     ? TERRACE_ALBEDO * (sky_light + sun_light * max(sun_direction.y, 0.0))
                 : ray.y < max(treetops, 0.1) ? foliage(place, ray)
                                              : sky(ray);
    return vec4(light + step(distance(ray, sun_direction), SUN_RADIUS) * sun_light /
                            (SUN_RADIUS * SUN_RADIUS),
                1.0);
}
