// Writes a room as a panorama, from a table in its middle: plaster, boards, shelves of books, a
// glazed door and a lamp. Its window is toward the sun, which shines in through it.
#include "common/noise.glsl"
#include "environment/panorama.glsl"

const vec3 LOW = vec3(-2.6, -0.8, -2.0),
           HIGH = vec3(2.4, 2.1, 3.0); // the window is in the wall at LOW.z
const vec3 LAMP = vec3(-2.25, 0.1, -0.8), LAMP_LIGHT = vec3(1.0, 0.62, 0.3);
const vec2 DOOR = vec2(-0.3, 0.4); // its middle, in the wall at HIGH.z
const float LAMP_RADIUS = 0.13, BULB_RADIUS = 0.011;
const vec3 TABLE_ALBEDO = vec3(0.19, 0.105, 0.055);
const float TABLE_EDGE = 0.55;  // the sine of its angle below level
const float SUN_RADIUS = 0.025; // radians

uniform vec2 target_size;
uniform vec3 sun_direction, sun_light, sky_light;

float in_box(vec2 point, vec2 middle, vec2 half_size)
{
    return float(all(lessThan(abs(point - middle), half_size)));
}

// Leaves that catch the sun, and gaps between them: points of every brightness.
vec3 glints(vec2 place, float count, int salt)
{
    vec3 own = tiled_hash(floor(place * count), 1024.0, salt);
    float away = length(fract(place * count) - 0.2 - 0.6 * own.xy) / count;
    return (1.0 - smoothstep(0.001, 0.004, away)) * pow(own.z, 12.0) *
           mix(vec3(0.85, 1.0, 0.35), vec3(1.0, 1.0, 0.9), fract(37.0 * own.x));
}

// Trees against the sky, with their trunks and a lawn.
vec3 outdoors(vec3 ray)
{
    vec2 place = vec2(atan(ray.x, abs(ray.z)) + 2.0, ray.y + 1.0);
    vec3 noise = fractal_noise(place, 8.0, 5, 3), light = sky_light + sun_light;
    float lit = smoothstep(0.3, 0.8, noise.y),
          trunks = smoothstep(0.74, 0.8, value_noise(place * vec2(1.0, 0.06), 34.0, 7).x);
    vec3 leaves = mix(vec3(0.03, 0.05, 0.022),
                      mix(vec3(0.3, 0.4, 0.1), vec3(0.5, 0.46, 0.16), noise.z), lit * lit);
    leaves = mix(leaves, vec3(0.035, 0.027, 0.018), 0.85 * trunks * (1.0 - lit));
    leaves *= 0.25 + 3.0 * pow(fractal_noise(place, 60.0, 3, 13).x, 2.0);
    leaves += (0.08 + lit * lit) * (3.0 * glints(place, 75.0, 9) + 9.0 * glints(place, 41.0, 11));
    return mix(1.25 * light * leaves, 18.0 * mix(sky_light, vec3(sky_light.b), 0.6),
               smoothstep(0.0, 0.04, ray.y - 0.1 - 0.5 * noise.x));
}

// A string of small bulbs, hung in loops along the shelves.
float bulbs(vec2 wall)
{
    const float SPACING = 0.17;
    float index = floor(wall.x / SPACING);
    vec3 own = tiled_hash(vec2(index + 64.0, 0.0), 256.0, 6);
    vec2 place = vec2((index + 0.2 + 0.6 * own.x) * SPACING,
                      0.8 - 0.22 * abs(sin(0.42 * index)) + 0.07 * own.y);
    return distance(wall, place) < BULB_RADIUS ? 0.3 + own.z : 0.0;
}

// Where a point is on the shelves, which go round the corner beside the window. Zeros for off them.
vec3 on_shelves(vec3 point, vec3 normal)
{
    vec2 wall = vec2(normal.x > 0.0 ? LOW.z - point.z : point.x - LOW.x, point.y);
    return normal.x + normal.z > 0.0 ? vec3(wall, in_box(wall, vec2(-0.45, 0.35), vec2(1.9, 1.15)))
                                     : vec3(0.0);
}

// A rounded spine of worn cloth or leather, with gilt bands and a label. `place` runs from 0 to 1.
vec3 spine(vec2 place, vec3 own, vec3 trim)
{
    vec3 cloth = own.x < 0.14  ? vec3(0.13, 0.035, 0.025)
                 : own.x < 0.3 ? vec3(0.03, 0.05, 0.045)
                 : own.x < 0.5 ? vec3(0.26, 0.2, 0.12)
                               : vec3(0.1, 0.052, 0.026);
    cloth *= 0.4 + 1.1 * own.z;
    float from_label = abs(place.y - 0.6 - 0.2 * trim.x), inset = abs(place.x - 0.5);
    if (trim.y < 0.7 && from_label < 0.05 + 0.06 * trim.z && inset < 0.4)
        cloth = trim.y < 0.3   ? vec3(0.42, 0.35, 0.22)
                : trim.y < 0.5 ? vec3(0.015)
                               : vec3(0.2, 0.03, 0.02);
    if (trim.z > 0.35 && fract(place.y * floor(2.0 + 4.0 * trim.x) + 0.8) < 0.16)
        cloth = vec3(0.4, 0.27, 0.08);
    return cloth * (1.25 - 4.0 * inset * inset);
}

// Runs of books stand or lean, and between them some lie in a pile.
vec3 books(vec2 point)
{
    const vec3 BOARD = vec3(0.16, 0.09, 0.045), GLOOM = vec3(0.02, 0.013, 0.008);
    float shelf = floor(point.y / 0.36), up = fract(point.y / 0.36) - 0.1;
    if (up < 0.0)
        return BOARD * (0.6 + 0.8 * fractal_noise(point * vec2(0.1, 1.0) + 2.0, 40.0, 3, 8).x);
    float along = 2.7 * point.x + 0.37 * shelf;
    vec3 run = tiled_hash(vec2(floor(along), shelf) + 64.0, 256.0, 2);
    bool is_pile = run.x < 0.25;
    float leaning = point.x + (run.x > 0.7 ? 0.07 * up : 0.0),
          row = is_pile ? 10.0 * up : 26.0 * leaning + sin(17.0 * leaning);
    vec2 book = vec2(floor(row), 9.0 * shelf + floor(along)) + 128.0;
    vec3 own = tiled_hash(book, 256.0, 4);
    vec2 place =
        vec2(fract(row), (is_pile ? fract(along) - 0.2 * own.z : up) / (0.45 + 0.35 * own.y));
    bool is_gap = is_pile ? up > 0.2 + 0.1 * floor(4.0 * run.y) : fract(along) > 0.75 + 0.5 * run.y;
    return is_gap || abs(place.y - 0.5) > 0.5
               ? GLOOM
               : spine(place, own, tiled_hash(book, 256.0, 5)) * (1.15 - up) * (0.4 + 0.6 * run.z);
}

vec3 albedo_at(vec3 point, vec3 normal)
{
    if (normal.y > 0.0)
        return vec3(0.26, 0.15, 0.08) *
               (0.7 + 0.6 * tiled_hash(floor(point.xz * vec2(7.0, 0.8)) + 32.0, 64.0, 1).x);
    if (normal.y < 0.0)
        return fract(point.z) < 0.14 ? vec3(0.1, 0.06, 0.03) : vec3(0.32, 0.29, 0.25);
    vec2 wall = vec2(abs(normal.x) > 0.0 ? point.z : point.x, point.y);
    if (on_shelves(point, normal).z > 0.0)
        return books(on_shelves(point, normal).xy + vec2(0.0, 0.1));
    if (normal.x < 0.0 && in_box(wall, vec2(0.3, 0.8), vec2(0.5, 0.35)) > 0.0)
        return 0.5 * fractal_noise(0.3 * wall + 2.0, 4.0, 2, 5) * vec3(0.6, 0.8, 0.9);
    return wall.y < -0.45 ? vec3(0.1, 0.15, 0.14) * (0.8 + 0.2 * step(0.1, fract(wall.x * 4.0)))
                          : vec3(0.15, 0.125, 0.1);
}

vec3 radiance(vec3 ray, float sun_height)
{
    if (ray.y < -TABLE_EDGE)
        return TABLE_ALBEDO * (sky_light + 0.5 * sun_light * max(sun_direction.y, 0.0));
    vec3 reach = mix(LOW, HIGH, step(0.0, ray)) / (ray + 1e-9 * vec3(equal(ray, vec3(0.0))));
    float nearest = min(reach.x, min(reach.y, reach.z));
    vec3 point = ray * nearest, normal = -sign(ray) * vec3(equal(reach, vec3(nearest)));
    vec3 from_lamp = ray * max(dot(LAMP, ray), 0.0) - LAMP, shelves = on_shelves(point, normal);
    if (abs(from_lamp.y) < 0.7 * LAMP_RADIUS &&
        length(from_lamp.xz) < LAMP_RADIUS - 0.4 * from_lamp.y)
        return 5.0 * LAMP_LIGHT * sky_light.b * exp(-dot(from_lamp, from_lamp) / 0.012);
    if (from_lamp.y < 0.0 && dot(LAMP, ray) > 0.0 && length(from_lamp.xz) < 0.014)
        return 0.1 * LAMP_LIGHT * sky_light.b;
    if (shelves.z * bulbs(shelves.xy) > 0.0)
        return 22.0 * bulbs(shelves.xy) * LAMP_LIGHT * sky_light.b;

    vec2 half_window = vec2(1.1, 0.5 * max(2.0, sun_height + 0.6));
    vec3 window = vec3(0.0, half_window.y - 0.4, LOW.z);
    if (normal.z > 0.0 && in_box(point.xy, window.xy, half_window) > 0.0) {
        vec2 pane = abs(fract((point.xy - window.xy + half_window) / half_window * 1.5) - 0.5);
        return max(pane.x, pane.y) > 0.46 ? (0.07 * sky_light + 0.07 * sun_light) : outdoors(ray);
    }
    // The door's sheer curtains give glass its long highlights.
    if (normal.z < 0.0 && in_box(point.xy, DOOR, vec2(0.6, 1.15)) > 0.0) {
        vec2 pane = abs(fract((point.xy - DOOR + vec2(0.6, 1.15)) / vec2(0.6, 0.767)) - 0.5);
        return (max(pane.x, pane.y) > 0.45 ? 0.4 : 38.0) * mix(sky_light, vec3(sky_light.b), 0.7) *
               (0.8 + 0.2 * sin(31.0 * point.x)) * smoothstep(-0.7, 1.3, point.y);
    }
    vec3 to_window = window - point, to_lamp = LAMP - point;
    vec3 corner = min(point - LOW, HIGH - point) + abs(normal);
    float facing = max(dot(normal, normalize(to_window)), 0.0) * max(-normalize(to_window).z, 0.0);
    vec3 irradiance =
        (0.45 * sky_light + 0.1 * sun_light) *
            (0.5 + 0.5 * smoothstep(0.0, 0.8, min(corner.x, min(corner.y, corner.z)))) +
        12.0 * sky_light * facing / (1.0 + dot(to_window, to_window)) +
        0.6 * LAMP_LIGHT * sky_light.b / (0.2 + dot(to_lamp, to_lamp));
    return albedo_at(point, normal) * irradiance;
}

vec4 kernel(ivec2 texel)
{
    vec2 toward = normalize(sun_direction.xz + vec2(0.0, -1e-6));
    float sun_height =
        min(-LOW.z * sun_direction.y / max(length(sun_direction.xz), 0.1), HIGH.y - 0.3);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 2; i++) {
        vec3 ray = panorama_direction((vec2(texel) + 0.25 + 0.5 * float(i)) / target_size);
        sum += radiance(vec3(dot(ray.xz, vec2(-toward.y, toward.x)), ray.y, -dot(ray.xz, toward)),
                        sun_height);
        if (distance(ray, sun_direction) < SUN_RADIUS)
            sum += sun_light / (SUN_RADIUS * SUN_RADIUS);
    }
    return vec4(0.5 * sum, 1.0);
}
