// Reads the surface and the flow. Writes what white water throws up: a position and a radius, and
// then a velocity and an age from 0 to 1. Its row says which kind a piece is.
#include "water/whitewater/froth.glsl"
#include "water/whitewater/froth_kinds.glsl"
#include "water/whitewater/plunge.glsl"

const vec2 THROWING = vec2(0.05, 0.4); // m/s at which the current starts to, and does fully
const float BURSTING = 0.8;            // m/s of current that no bubble floats on
const int BUBBLE_FLIGHTS = 8;
// In grains.
const float BUBBLE_RADIUS = 0.33, SPLASH_RADIUS = 1.5, DROP_RADIUS = 0.058;
const float RAFT_SIZE = 3.5, JET_SIZE = 2.5;

// How likely a point is to throw. Water boils up where it has fallen, and levels out or climbs.
float boil_at(vec2 point)
{
    vec4 ripple = ripples_at(point);
    if (ripple.w < 0.2)
        return 0.0;
    vec4 current = textureLod(flow, point / size, 0.0);
    float speed = length(current.xy) + 1e-6;
    return max(current.z, churn_upstream(point)) * smoothstep(THROWING.x, THROWING.y, speed) *
           smoothstep(0.2, 0.8, ripple.w) * smoothstep(0.0, 2.0 * grain, current.w) *
           smoothstep(-1.0, -0.2,
                      dot(current.xy, ripple.xy) / speed + smoothstep(0.85, 1.0, ripple.w));
}

// Bubbles surface in rafts where foam thins out on slow water, and drift until they burst.
vec4 floating_bubble(Life life)
{
    vec3 own = hash(life.piece, life.salt);
    float raft_size = RAFT_SIZE * grain,
          radius = BUBBLE_RADIUS * grain * (0.18 + 0.2 * own.z + 0.7 * pow(own.z + 1e-6, 14.0));
    for (int i = 0; i < TRIES / 4; i++) {
        vec3 tried = try_place(life, i), raft = hash(ivec2(tried.xy / raft_size), 1);
        vec2 point =
            (floor(tried.xy / raft_size) + raft.xy + 0.7 * tried.z * (own.xy - 0.5)) * raft_size;
        vec4 current = textureLod(flow, point / size, 0.0);
        if (raft.z < 0.6 * density * smoothstep(0.0, 0.1, ripples_at(point).w) &&
            current.w > 4.0 * radius && length(current.xy) < BURSTING) {
            for (int j = 0; j < 3; j++)
                point += 0.2 * life.age * flight_time * float(BUBBLE_FLIGHTS) * current_at(point);
            return vec4(to_world(point, ripples_at(point).z),
                        radius * min(8.0 * life.age, 1.0) * float(depth_at(point) > radius));
        }
    }
    return vec4(0.0);
}

// A splash stays on the surface, and a drop flies free.
vec4 thrown_from(vec2 start, Life life, bool is_splash, out vec3 velocity)
{
    vec3 own = hash(life.piece, life.salt);
    vec2 current = current_at(start);
    float boil = boil_at(start), time = life.age * flight_time;
    // Pieces leave in jets, which neighbours share.
    vec3 jet = hash(ivec2(start / (JET_SIZE * grain)), life.salt) - 0.5;
    float kick =
        0.25 * GRAVITY * flight_time * boil * (1.0 + smoothstep(0.0, 1.2, length(current)));
    velocity = vec3(0.3 * current, 0.0) + kick * vec3(0.5 * jet.xy + 0.3 * (own.xy - 0.5),
                                                      (0.25 + 0.7 * own.x) * (0.9 + 1.4 * jet.z));
    if (is_splash) {
        vec2 point = start + time * velocity.xy;
        return vec4(
            to_world(point, ripples_at(point).z + 0.5 * velocity.z * time * (1.0 - life.age)),
            SPLASH_RADIUS * grain * (0.5 + own.z * own.z) * (0.9 + 0.7 * jet.z) *
                (0.55 + 0.8 * life.age) * (0.3 + 0.7 * boil));
    }
    velocity *= vec3(1.6, 1.6, 1.0) * (1.3 + 1.2 * own.y * own.y);
    vec3 position = vec3(start, ripples_at(start).z) + time * velocity;
    velocity.z -= GRAVITY * time;
    return vec4(to_world(position.xy, position.z - 0.5 * GRAVITY * time * time),
                DROP_RADIUS * grain * (0.45 + 1.6 * pow(own.z + 1e-6, 5.0)));
}

vec4 kernel(ivec2 texel, out vec4 motion)
{
    int kind = kind_of(texel);
    Life life = life_of(texel, kind == BUBBLE ? BUBBLE_FLIGHTS : 1);
    motion = vec4(0.0, 0.0, 0.0, life.age);
    if (kind == BUBBLE)
        return floating_bubble(life);

    vec3 tried = vec3(0.0), velocity;
    float margin = 0.0;
    for (int i = 0; i < TRIES && margin == 0.0; i++) {
        tried = try_place(life, i);
        margin = margin_of(density * boil_at(tried.xy), tried);
    }
    if (margin == 0.0)
        return vec4(0.0);
    vec4 piece = thrown_from(tried.xy, life, kind == SPLASH, velocity);
    motion.xyz = velocity.x * axes[0] + velocity.y * axes[1] + vec3(0.0, velocity.z, 0.0);
    return vec4(piece.xyz, margin * piece.w);
}
