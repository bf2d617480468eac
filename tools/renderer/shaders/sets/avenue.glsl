// Writes a busy street at dusk, in perspective: house fronts with shops, trees, lamps and traffic,
// and all of that again in the wet road. Places in the picture are in its heights, from the
// vanishing point; the street is in metres, from the eye, with z ahead.
#define RUNS_ONCE
#include "common/noise.glsl"

const vec2 VANISHING = vec2(0.62, 0.4); // as a fraction of the picture
const float FOCAL = 1.1, EYE_HEIGHT = 2.2;
const vec2 FRONTS = vec2(-15.0, 8.0); // the x of the two rows of houses
const int LIGHTS = 120;
const float LIGHT_WIDTH = 0.0028;
const vec3 SODIUM = vec3(1.0, 0.45, 0.1), HALOGEN = vec3(1.0, 0.8, 0.55),
           RED = vec3(1.0, 0.05, 0.025), GREEN = vec3(0.04, 0.8, 0.55),
           COOL = vec3(0.55, 0.75, 1.0);

uniform vec2 target_size;
uniform int seed;

vec3 sky(vec2 point)
{
    float clouds = fractal_noise(point * vec2(0.35, 0.9) + 3.0, 5.0, 4, seed).x;
    return mix(vec3(0.36, 0.47, 0.6), vec3(0.1, 0.2, 0.36), smoothstep(0.0, 0.6, point.y)) *
           (0.45 + 1.1 * clouds);
}

// `wall` is the way along the street, and the height.
vec3 house_front(vec2 wall, vec3 house)
{
    vec2 bay = wall / vec2(2.4, 3.2), inside = abs(fract(bay) - 0.5);
    vec3 room = hash(ivec2(floor(bay)), seed + int(9.0 * house.z));
    bool is_shop = bay.y < 1.0;
    if (max(inside.x, inside.y) > (is_shop ? 0.4 : 0.24) || room.x > (is_shop ? 0.55 : 0.2))
        return mix(vec3(0.018, 0.03, 0.05), vec3(0.04, 0.04, 0.05), house.y) +
               0.04 * SODIUM * exp(-0.25 * wall.y);
    return (room.y < 0.75 ? mix(SODIUM, HALOGEN, room.y) : COOL) *
           (0.1 + 0.5 * room.z * room.z * room.z);
}

vec3 scenery(vec2 point)
{
    float ahead = FOCAL * (point.x < 0.0 ? FRONTS.x : FRONTS.y) / (point.x + 1e-6);
    vec2 wall = vec2(ahead, EYE_HEIGHT + point.y * ahead / FOCAL);
    vec3 house = hash(ivec2(min(ahead, 1e3) / 11.0, point.x < 0.0), seed);
    vec3 color = wall.y < 8.0 + 12.0 * house.x ? house_front(wall, house) : sky(point);
    float crowns = fractal_noise(point + 2.0, 9.0, 4, seed + 3).x -
                   1.8 * abs(point.y - 0.1 - 0.45 * abs(point.x)) / (1.0 + 3.0 * abs(point.x));
    return mix(color, vec3(0.006, 0.011, 0.009), 0.92 * smoothstep(0.4, 0.46, crowns));
}

// Street lamps, signs, and cars that come and go, whose lights are in pairs.
vec3 light_at(int index, out vec3 color)
{
    vec3 own = hash(ivec2(index / 2, 9), seed), more = hash(ivec2(index, 10), seed);
    float ahead = 13.0 * exp(2.2 * own.x), side = float(index & 1);
    if (own.y < 0.3) {
        float lane = floor(4.0 * own.z);
        color = (lane < 2.0 ? mix(HALOGEN, COOL, own.y) : RED) *
                (0.1 + 0.6 * pow(fract(37.0 * own.z), 2.0));
        return vec3(-9.5 + 3.6 * lane + 1.4 * side + 3.0 * own.y, 0.7 + own.y, ahead);
    }
    color = (more.x < 0.6    ? mix(SODIUM, HALOGEN, more.z)
             : more.x < 0.8  ? SODIUM
             : more.x < 0.88 ? GREEN
                             : COOL) *
            (0.05 + 1.5 * pow(more.y, 5.0));
    return vec3(mix(FRONTS.x + 5.0 * more.z, FRONTS.y - 3.0 * more.z, side),
                2.0 + 9.0 * own.z * own.z, ahead * (0.8 + 0.4 * more.x));
}

vec4 kernel(ivec2 texel)
{
    vec2 point = (vec2(texel) + 0.5 - VANISHING * target_size) / target_size.y;
    float kerb = -EYE_HEIGHT * point.x / (point.x < 0.0 ? FRONTS.x : FRONTS.y);
    vec3 ripples = fractal_noise(point * vec2(0.35, 1.0) + 2.0, 22.0, 4, seed + 5);
    float puddle = point.y < kerb ? smoothstep(0.35, 0.7, ripples.x) : 0.0;
    vec3 sum = scenery(vec2(point.x, kerb + abs(point.y - kerb))) *
               (point.y < kerb ? 0.12 + 0.35 * puddle : 1.0);
    for (int i = 0; i < LIGHTS; i++) {
        vec3 color, place = light_at(i, color);
        color *= inversesqrt(place.z / 15.0);
        vec2 offset = point - FOCAL * (place.xy - vec2(0.0, EYE_HEIGHT)) / place.z;
        float squared = dot(offset, offset);
        sum += color * (120.0 * exp(-squared / (LIGHT_WIDTH * LIGHT_WIDTH)) +
                        0.00008 * exp(-25.0 * squared) / (squared + 0.003));
        vec2 mirrored = vec2(offset.x + 0.05 * (ripples.y - 0.5),
                             offset.y + 2.0 * FOCAL * place.y / place.z + 0.05) /
                        vec2(0.008, 0.13);
        sum += 2.0 * color * puddle * puddle * exp(-dot(mirrored, mirrored));
    }
    return vec4(sum, 1.0);
}
