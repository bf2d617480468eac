// Reads the surface and the flow. Writes the strands of water that leave the lip of a fall, as runs
// of NODES texels at equal times of flight: a position and a half width; and then the time at which
// that water left, as a share of the strand's life, its opacity, how far it has fallen toward
// tearing, and a random number.
#include "water/whitewater/froth.glsl"

const int STRAND_FLIGHTS = 2, SUBSTEPS = 2;
const float LOOK_AHEAD = 5.0;      // grains, or cells if those are larger
const vec2 DROP = vec2(0.45, 1.0); // the mean slope over that, at which strands start and are full
const vec2 STEEP = vec2(0.5, 1.3); // the slope between which a place is past the lip
const float FULL_DISCHARGE = 0.02; // m^2/s
const float TEARING = 10.0;        // grains of fall
const float IMPACT = 0.9;          // m/s into the surface, which ends a strand

// How likely a point is to start one.
float lip_at(vec2 point)
{
    vec4 current = textureLod(flow, point / size, 0.0);
    float speed = length(current.xy);
    if (speed < 0.15 || current.w <= 0.0)
        return 0.0;
    float reach = LOOK_AHEAD * max(grain, size.x / float(textureSize(flow, 0).x));
    vec2 ahead = point + reach * current.xy / speed;
    vec4 ripple = ripples_at(point);
    return smoothstep(DROP.x, DROP.y, (ripple.z - ripples_at(ahead).z) / reach) *
           (1.0 - smoothstep(STEEP.x, STEEP.y, length(ripple.xy))) *
           min(speed * current.w / FULL_DISCHARGE, 1.0);
}

struct Parcel {
    vec3 position, velocity; // along the domain's axes, and up
    float impact;            // the speed that it has lost to the surface
};

// It falls freely, and slides where the surface is in its way.
Parcel fly(Parcel parcel, float dt, float clearance)
{
    parcel.velocity.z -= GRAVITY * dt;
    parcel.position += dt * parcel.velocity;
    vec4 ripple = ripples_at(parcel.position.xy);
    if (parcel.position.z < ripple.z + clearance) {
        vec3 normal = normalize(vec3(-ripple.xy, 1.0));
        float into = max(-dot(parcel.velocity, normal), 0.0);
        parcel.position.z = ripple.z + clearance;
        parcel.velocity += into * normal;
        parcel.impact += max(into - 1.5 * GRAVITY * dt, 0.0);
    }
    return parcel;
}

vec4 kernel(ivec2 texel, out vec4 state)
{
    int node = texel.x % NODES;
    Life life = life_of(ivec2(texel.x / NODES, texel.y + 1000), STRAND_FLIGHTS);
    vec3 tried = vec3(0.0);
    float margin = 0.0;
    for (int i = 0; i < TRIES && margin == 0.0; i++) {
        tried = try_place(life, i);
        margin = margin_of(density * lip_at(tried.xy), tried);
    }
    state = vec4(0.0);
    if (margin == 0.0)
        return vec4(0.0);

    vec3 own = hash(life.piece, life.salt);
    vec4 ripple = ripples_at(tried.xy);
    vec2 current = current_at(tried.xy) * (0.8 + 0.35 * own.x);
    float way = float(node) / float(NODES - 1), dt = flight_time / float(SUBSTEPS * (NODES - 1));
    Parcel parcel = Parcel(vec3(tried.xy, ripple.z), vec3(current, dot(current, ripple.xy)), 0.0);
    for (int i = 0; i < SUBSTEPS * node && parcel.impact < IMPACT; i++)
        parcel = fly(parcel, dt, 0.25 * grain);

    // The last water must have landed when its life ends.
    float left = (life.age * float(STRAND_FLIGHTS) - way) / float(STRAND_FLIGHTS - 1);
    vec3 sway = sin(vec3(9.0, 11.0, 7.0) * left + 40.0 * own);
    parcel.position.xy += 0.35 * grain * way * way * sway.xy;
    // Water that is foaming already tears sooner.
    float fallen = (ripple.z - parcel.position.z) / (TEARING * grain) + 0.25 * ripple.w * ripple.w;
    state = vec4(left, margin * max(1.0 - parcel.impact / IMPACT, 0.0), fallen, own.z);
    return vec4(to_world(parcel.position.xy, parcel.position.z),
                grain * (0.7 + 1.0 * own.y) * (1.0 - 0.3 * way));
}
