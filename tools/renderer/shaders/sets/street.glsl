// Writes a wet street at dusk: a sky, towers with lit windows, and lamps that the road reflects.
// Lengths are in heights of the picture, from the middle of the horizon.
#define RUNS_ONCE
#include "common/noise.glsl"

const float HORIZON = 0.36;
const int LAMPS = 72;
const vec3 LAMP_COLORS[8] = vec3[](
    vec3(1.0, 0.42, 0.08), vec3(1.0, 0.55, 0.16), vec3(1.0, 0.3, 0.04), vec3(1.0, 0.72, 0.4),
    vec3(1.0, 0.05, 0.03), vec3(1.0, 0.09, 0.12), vec3(0.05, 0.7, 0.55), vec3(0.3, 0.55, 1.0));

uniform vec2 target_size;
uniform int seed;

vec3 sky(vec2 point)
{
    float clouds = fractal_noise(point * vec2(0.35, 0.9) + 3.0, 5.0, 4, seed).x;
    vec3 blue = mix(vec3(0.08, 0.23, 0.38), vec3(0.02, 0.07, 0.17), smoothstep(0.1, 0.7, point.y));
    vec2 from_sunset = (point - vec2(0.12, 0.0)) * vec2(1.9, 4.6);
    return blue * (0.55 + clouds) + vec3(0.6, 0.2, 0.04) * exp(-dot(from_sunset, from_sunset));
}

// Row 0 is the furthest. Towers are taller toward the sides, so the street seems to run away.
vec3 with_towers(vec3 behind, vec2 point, int row)
{
    float width = 0.06 + 0.055 * float(row), along = point.x / width + 0.37 * float(row);
    vec3 own = hash(ivec2(floor(along), row), seed);
    float middle = abs((floor(along) + 0.5 - 0.37 * float(row)) * width - 0.1);
    float height =
        (0.35 + 0.65 * own.x) * (0.24 - 0.16 * float(row) + middle * (0.3 + 0.42 * float(row)));
    if (point.y > height)
        return behind;

    vec2 window = point / (0.009 + 0.005 * float(row));
    vec3 room = hash(ivec2(floor(window)), seed + row + 1);
    bool is_lit = room.x < 0.04 + 0.14 * own.y && all(greaterThan(fract(window), vec2(0.4)));
    vec3 wall = mix(vec3(0.05, 0.08, 0.14), vec3(0.008, 0.013, 0.026), sqrt(float(row) / 2.0)) *
                (0.6 + 0.8 * own.z);
    vec3 lamp = room.y < 0.8 ? vec3(1.0, 0.55, 0.2) : vec3(0.45, 0.75, 1.0);
    return wall + (is_lit ? lamp * (0.3 + 14.0 * pow(room.z, 9.0)) : vec3(0.0));
}

vec3 lamps(vec2 point)
{
    const float WIDTH = 0.0032;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < LAMPS; i++) {
        vec3 place = hash(ivec2(i, 9), seed), kind = hash(ivec2(i, 10), seed);
        float x = 1.85 * (float(i) + place.x) / float(LAMPS) - 0.925, near = 0.2 + abs(x - 0.1);
        vec2 offset = point - vec2(x, near * (0.55 * place.y * place.y + 0.2 * place.z - 0.2));
        vec3 color = LAMP_COLORS[int(8.0 * kind.x * (0.5 + 0.5 * kind.z))] *
                     (0.1 + kind.y * kind.y * kind.y);
        float squared = dot(offset, offset);
        sum += color * (85.0 * exp(-squared / (WIDTH * WIDTH)) +
                        0.0002 * exp(-25.0 * squared) / (squared + 0.003));
        vec2 streak = vec2(offset.x / 0.012, (point.y + 0.2) / 0.13);
        sum += 0.22 * color * exp(-dot(streak, streak));
    }
    return sum;
}

vec4 kernel(ivec2 texel)
{
    vec2 point =
        (vec2(texel) + 0.5 - vec2(0.5 * target_size.x, 0.0)) / target_size.y - vec2(0.0, HORIZON);
    vec3 color = sky(point);
    for (int row = 0; row < 3; row++)
        color = with_towers(color, point, row);
    if (point.y < 0.0)
        color = vec3(0.008, 0.011, 0.018) +
                0.1 * sky(vec2(point.x, -point.y)) * exp(-6.0 * point.x * point.x);
    return vec4(color + lamps(point), 1.0);
}
