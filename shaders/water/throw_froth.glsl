// Reads the surface and the flow. Writes the froth that white water throws up: a position and a
// radius, and then a velocity and an opacity, which is negative for a puff and over 1 for a
// floating bubble. Nothing is kept from one frame to the next: for each of its flights, a fleck
// tries random places until one is churning.
#include "common/noise.glsl"
#include "water/patch.glsl"

const int TRIES = 64;
const int BUBBLES = 4, BUBBLE_FLIGHTS = 8; // one row in that many has them, and they last that long
const float BUBBLE_RADIUS = 0.0052, RAFT_SIZE = 0.07;
const int PUFFS = 3;                   // one fleck in this many is one
const vec2 THROWING = vec2(0.25, 0.8); // m/s at which the current starts to, and does fully
const float FLECK_RADIUS = 0.0015, PUFF_RADIUS = 0.03, GRAVITY = 9.81;

uniform float flights; // since the start, modulo FLIGHTS; each lasts FLIGHT seconds
uniform float amount;

// How likely a point is to throw.
float vigour_at(vec2 point)
{
    vec4 current = textureLod(flow, point / size, 0.0);
    return sqrt(current.z) * smoothstep(THROWING.x, THROWING.y, length(current.xy));
}

// Bubbles surface in rafts where foam thins out on slow water, and drift until they burst.
vec4 floating_bubble(ivec2 texel, out vec4 motion)
{
    float clock = flights / float(BUBBLE_FLIGHTS) + hash(texel, 0).x, age = fract(clock);
    int life = int(clock) % (FLIGHTS / BUBBLE_FLIGHTS) * (TRIES + 1) + 1;
    motion = vec4(0.0);
    for (int i = 1; i <= TRIES / 8; i++) {
        vec3 tried = hash(texel, life + i), raft = hash(ivec2(tried.xy * size / RAFT_SIZE), 1);
        vec2 point = (floor(tried.xy * size / RAFT_SIZE) + raft.xy +
                      0.55 * tried.z * (hash(texel, life).xy - 0.5)) *
                     RAFT_SIZE;
        vec4 ripple = ripples_at(point), current = textureLod(flow, point / size, 0.0);
        if (raft.z < min(amount, 1.0) * 0.45 * smoothstep(0.0, 0.06, ripple.w) &&
            current.w > 4.0 * BUBBLE_RADIUS && length(current.xy) < THROWING.y) {
            point += 0.5 * age * FLIGHT * float(BUBBLE_FLIGHTS) * current.xy;
            motion.w = 2.0 * float(depth_at(point) > BUBBLE_RADIUS);
            return vec4(to_world(point, ripples_at(point).z),
                        BUBBLE_RADIUS * (0.3 + pow(fract(57.3 * tried.z), 7.0)) *
                            min(8.0 * age, 1.0));
        }
    }
    return vec4(0.0);
}

vec4 kernel(ivec2 texel, out vec4 motion)
{
    if (texel.y % BUBBLES == 0 && texel.x % PUFFS != 0)
        return floating_bubble(texel, motion);
    motion = vec4(0.0);
    float clock = flights + hash(texel, 0).x, age = fract(clock);
    int flight = int(clock) % FLIGHTS * (TRIES + 1) + 1;
    vec3 place = vec3(-1.0);
    for (int i = 1; i <= TRIES && place.x < 0.0; i++) {
        vec3 tried = hash(texel, flight + i);
        if (tried.z < min(0.4 * amount, 1.0) * vigour_at(tried.xy * size))
            place = vec3(tried.xy * size, tried.z);
    }
    if (place.x < 0.0)
        return vec4(0.0);

    vec3 own = hash(texel, flight);
    vec4 ripple = ripples_at(place.xy);
    vec2 current = current_at(place.xy);
    vec3 carried = current.x * axes[0] + current.y * axes[1], normal = normal_of(ripple.xy);
    float speed = length(current), time = age * FLIGHT, fall = dot(current, ripple.xy);
    // It boils up where the water levels out, or climbs.
    float boil = sqrt(ripple.w) * smoothstep(-0.8, -0.1, fall / speed);
    vec3 start = to_world(place.xy, ripple.z);
    if (texel.x % PUFFS == 0) {
        vec2 point = place.xy + 0.35 * time * current;
        float radius = PUFF_RADIUS * (0.35 + own.x * own.x) * (0.6 + age);
        motion = vec4(carried + vec3(0.0, fall, 0.0), -0.68 * boil * sin(3.1415927 * age));
        return vec4(to_world(point, ripples_at(point).z + radius * own.y * age), radius);
    }
    // Flecks leave in jets, which neighbours share.
    vec3 jet = hash(ivec2(floor(place.xy / PUFF_RADIUS)), int(clock) % FLIGHTS) - 0.5;
    vec3 launch =
        carried * (0.9 - 0.5 * boil) + vec3(0.0, fall * (1.0 - boil), 0.0) +
        speed * (0.2 + 1.6 * boil) *
            ((0.25 + 0.6 * own.x * (0.5 + jet.y)) * normal + 0.5 * jet + 0.2 * (own.yxz - 0.5));
    motion =
        vec4(launch - vec3(0.0, GRAVITY * time, 0.0), (0.25 + 0.75 * boil) * (1.0 - age * age));
    return vec4(start + time * (launch - vec3(0.0, 0.5 * GRAVITY * time, 0.0)),
                FLECK_RADIUS * (0.5 + 1.9 * pow(own.z, 5.0)));
}
