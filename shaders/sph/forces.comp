// Reads the sorted particles and their pressures. Moves each by one substep of symplectic Euler,
// and bins it for the sort.
#include "sph/bin.glsl"
#include "sph/kernel.glsl"
#include "sph/neighbors.glsl"
#include "sph/solids.glsl"

const float PAIR_SHARE = 0.33;                // of the surface tension
const float RESTING_GAP = 0.5, MIN_GAP = 0.1; // spacings from a wall
const float WALL_RELEASE = 0.01; // of the sound speed: the most that the spring can give
const float WALL_SPRING = 0.25, WALL_DAMPING = 0.4; // in units of the sound speed and the spacing

layout(std430, binding = 1) readonly buffer positions_block
{
    vec4 positions[];
};
layout(std430, binding = 2) readonly buffer velocities_block
{
    vec4 velocities[];
};

layout(std430, binding = 3) readonly buffer normals_block
{
    vec4 normals[];
};

uniform mat4 previous_to_tank, previous_to_unit_cube;
uniform vec3 tank_velocity, tank_spin; // in its own frame
uniform vec3 gravity;
uniform float dt, sound_speed, max_speed, viscosity, tension, relaxation;
uniform float inverse_support;
uniform float damping;   // the artificial viscosity, times the sound speed and the support
uniform float softening; // m^2, added to a squared distance
uniform int drain_count, push_count;
uniform vec4 drains[32], pushes[32];

vec3 position_of(uint index)
{
    return positions[index].xyz;
}

// Surface tension has two parts. Pairwise cohesion (Tartakovsky and Meakin 2005) holds the surface
// together, but alone it would stiffen the bulk. It is scaled so that pi / 8 times its fourth
// moment is 1.
float attraction(float q)
{
    return PAIR_SHARE * 20.05 * q * q * (1.0 - q) * (1.0 - q) / (spacing * spacing);
}

// The other part is the continuum surface stress (Lafaurie et al. 1994), which alone would shed
// particles.
vec3 surface_stress(vec4 normal, vec3 direction)
{
    return normal.w * (direction - normal.xyz * dot(normal.xyz, direction));
}

// Pressure in its symmetric form, Monaghan's (1992) artificial viscosity, and Morris's (1997) real
// one. It is the acceleration times the support.
vec3 pair_acceleration(uint index, uint other, vec4 own, vec4 motion)
{
    vec4 neighbor = positions[other], theirs = velocities[other];
    vec3 apart = own.xyz - neighbor.xyz, slip = motion.xyz - theirs.xyz;
    float squared = dot(apart, apart);
    // Coincident particles separate along a direction that their indices choose.
    if (squared < 1e-6 * softening) {
        apart = (index < other ? 1e-3 : -1e-3) * spacing *
                (vec3(uvec3(index + other) >> uvec3(0u, 2u, 4u) & 3u) - 1.5);
        squared = dot(apart, apart);
    }

    float inverse = inversesqrt(squared), gap = squared * inverse;
    float q = gap * inverse_support, fall = cubic_spline_slope(q);
    float weight = 1.0 / ((squared + softening) * max(motion.w + theirs.w, 2.0));
    float push = own.w + neighbor.w - damping * weight * min(dot(slip, apart), 0.0);
    vec3 sum = (fall * push * inverse) * apart - (4.0 * viscosity * weight * gap * fall) * slip;
    if (tension > 0.0)
        sum -=
            tension * inverse *
            (2.0 * spacing * attraction(q) * apart +
             (1.0 - PAIR_SHARE) * fall *
                 (surface_stress(normals[index], apart) + surface_stress(normals[other], apart)));
    return sum;
}

vec3 neighbor_acceleration(uint index, vec4 own, vec4 motion)
{
    vec3 sum = vec3(0.0);
    for (Search search = start_search(index); load_runs(search, own.xyz, previous_to_unit_cube);) {
        while (has_neighbor(search))
            sum += pair_acceleration(index, take_neighbor(search), own, motion);
    }
    return sum * inverse_support;
}

// A solid mirrors the particle's pressure, keeps it half a spacing away with a damped penalty
// spring, and applies viscous drag. It never attracts.
vec3 apply_boundary_forces(vec3 place, vec3 velocity, float pressure)
{
    float rate = sound_speed / spacing, spring_speed = relaxation * sound_speed;
    for (int solid = 0; solid < solid_count(); solid++) {
        Contact contact = contact_before(solid, place, dt);
        float gap = contact.gap / spacing;
        if (gap >= 1.0)
            continue;
        float within = RESTING_GAP - clamp(gap, 0.0, RESTING_GAP),
              parting = dot(velocity - contact.velocity, contact.normal);
        float spring = min(dt * WALL_SPRING * relaxation * rate * spring_speed * within,
                           max(WALL_RELEASE * spring_speed - parting, 0.0));
        float cushion =
            max(-parting, 0.0) * min(dt * WALL_DAMPING * rate * min(8.0 * within, 1.0), 1.0);
        velocity +=
            contact.normal * (dt * pressure * wall_density(gap).y / spacing + spring + cushion);
        float drag = dt * viscosity * 4.0 * min(1.0 - gap, 0.75) / (spacing * spacing);
        velocity = contact.velocity + (velocity - contact.velocity) / (1.0 + drag);
    }
    return velocity;
}

vec3 apply_pushes(vec3 place, vec3 velocity)
{
    for (int i = 0; i < push_count; i++) {
        float nearness = 1.0 - smoothstep(0.0, pushes[2 * i].w, distance(place, pushes[2 * i].xyz));
        velocity =
            mix(pushes[2 * i + 1].xyz, velocity, 1.0 / (1.0 + dt * nearness * pushes[2 * i + 1].w));
    }
    return velocity;
}

// Continuous collision detection, so that nothing tunnels through a thin or a fast collider. A
// collider is convex, so it lies behind its tangent plane nearest to `start`. If the particle's
// path meets the collider at that plane, `contact` becomes that with the plane.
bool crosses(int solid, vec3 start, vec3 end, inout Contact contact)
{
    start += dt * contact.velocity; // the path is taken relative to the collider
    if (contact.gap >= distance(start, end))
        return false;
    Contact plane = contact_with(solid, start);
    float approach = dot(start - end, plane.normal);
    if (plane.gap <= 0.0 || approach <= plane.gap ||
        contact_with(solid, mix(start, end, plane.gap / approach)).gap > MIN_GAP * spacing)
        return false;
    contact = Contact(plane.gap - approach, plane.normal, contact.velocity);
    return true;
}

// Projects a particle out of any solid that it has entered. The tank's walls come last, so that no
// particle leaves the tank.
void resolve_penetration(vec3 start, inout vec3 place, inout vec3 velocity)
{
    for (int solid = solid_count() - 1; solid >= 0; solid--) {
        Contact contact = contact_with(solid, place);
        bool is_exact = solid < 3 || crosses(solid, start, place, contact);
        float depth = MIN_GAP * spacing - contact.gap;
        if (depth > 0.0) {
            place += contact.normal * (is_exact ? depth : min(depth, 0.5 * spacing));
            velocity -= contact.normal * min(dot(velocity - contact.velocity, contact.normal), 0.0);
        }
    }
    place = clamp(place, vec3(0.0), tank);
}

bool is_drained(vec3 place)
{
    bool found = false;
    for (int i = 0; i < drain_count; i++)
        found = found || clamp(place, drains[2 * i].xyz, drains[2 * i + 1].xyz) == place;
    return found;
}

void main()
{
    uint index = thread_index();
    if (index >= particle_count()) {
        drop_particle(index);
        return;
    }
    vec4 own = positions[index], motion = velocities[index];
    vec3 start = (previous_to_tank * vec4(own.xyz, 1.0)).xyz;
    vec3 acceleration = gravity + neighbor_acceleration(index, own, motion);

    // From here on it is in the tank's frame, and relative to the tank.
    vec3 frame_velocity = tank_velocity + cross(tank_spin, start);
    vec3 free = mat3(to_tank) * (motion.xyz + dt * acceleration) - frame_velocity;
    vec3 velocity = apply_boundary_forces(start, apply_pushes(start, free), own.w);
    velocity *= max_speed / max(length(velocity), max_speed);
    vec3 place = (to_tank * vec4(own.xyz, 1.0)).xyz + dt * (velocity + frame_velocity);
    resolve_penetration(start, place, velocity);

    if (is_drained(place))
        drop_particle(index);
    else
        bin_particle(index, (place - to_tank[3].xyz) * mat3(to_tank),
                     vec4((velocity + frame_velocity) * mat3(to_tank), motion.w));
}
