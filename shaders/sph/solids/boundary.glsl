// What the walls and the colliders do to a particle in a substep, in the tank's frame. Colliders
// are where they were at its start.
#include "sph/grid.glsl"
#include "sph/kernel.glsl"
#include "sph/solids/contacts.glsl"
#include "sph/solids/impulses.glsl"

const float RESTING_GAP = 0.5, MIN_GAP = 0.1; // spacings from a wall
const float WALL_RELEASE = 0.01; // of the sound speed: the most that the spring can give
const float WALL_SPRING = 0.25, WALL_DAMPING = 0.4; // in units of the sound speed and the spacing
const int MAX_SLIDES = 12;

#if LOADS && !BUFFERS
layout(location = 2) out uvec4 spare_tags;
#endif

uniform float dt, sound_speed, relaxation, wall_viscosity;
uniform float floor_drag; // 1/s

Impulses no_impulses()
{
    return Impulses(ivec2(NO_COLLIDER), vec3(0.0), vec3(0.0));
}

void add_impulse(inout Impulses impulses, int collider, vec3 change)
{
#if LOADS
    if (change == vec3(0.0) || !is_measured(collider))
        return;
    if (impulses.colliders.x == NO_COLLIDER || impulses.colliders.x == collider) {
        impulses.colliders.x = collider;
        impulses.first += change;
    } else if (impulses.colliders.y == NO_COLLIDER || impulses.colliders.y == collider) {
        impulses.colliders.y = collider;
        impulses.second += change;
    }
#endif
}

void store_impulses(Impulses impulses)
{
#if LOADS && BUFFERS
    uvec4 words = pack_impulses(impulses);
    for (int i = impulses.colliders.x == NO_COLLIDER ? 3 : 0; i < 4; i++)
        lists[list_word(thread_index(), i)] = words[i];
#elif LOADS
    spare_tags = pack_impulses(impulses);
#endif
}

// A solid mirrors the particle's pressure, keeps it half a spacing away with a damped penalty
// spring, and applies viscous drag. It never attracts.
vec3 apply_contact(Contact contact, vec3 velocity, float pressure)
{
    float gap = contact.gap / spacing;
    if (gap >= 1.0)
        return velocity;
    float rate = sound_speed / spacing, spring_speed = relaxation * sound_speed;
    float within = RESTING_GAP - clamp(gap, 0.0, RESTING_GAP),
          separation_speed = dot(velocity - contact.velocity, contact.normal);
    float spring = min(dt * WALL_SPRING * relaxation * rate * spring_speed * within,
                       max(WALL_RELEASE * spring_speed - separation_speed, 0.0));
    float cushion =
        max(-separation_speed, 0.0) * min(dt * WALL_DAMPING * rate * min(8.0 * within, 1.0), 1.0);
    velocity += contact.normal * (dt * pressure * wall_density(gap).y / spacing + spring + cushion);
    float drag = dt * wall_viscosity * 4.0 * min(1.0 - gap, 0.75) / (spacing * spacing);
    return contact.velocity + (velocity - contact.velocity) / (1.0 + drag);
}

vec3 apply_boundary_forces(vec3 place, vec3 velocity, float pressure, inout Impulses impulses)
{
    for (int axis = 0; axis < 3; axis++)
        velocity = apply_contact(wall_contact(axis, place), velocity, pressure);
#ifndef BARE
    if (place.y < spacing)
        velocity.xz /= 1.0 + dt * floor_drag;
#endif
    for (Nearby near = colliders_near(place); find_collider(near);) {
        vec3 before = velocity;
        velocity = apply_contact(collider_contact(near.collider, place), velocity, pressure);
        add_impulse(impulses, near.collider, velocity - before);
    }
    return velocity;
}

vec3 without_approach(vec3 motion, vec3 normal)
{
    return motion - normal * min(dot(motion, normal), 0.0);
}

// Continuous collision detection by conservative advancement (Mirtich 1996): relative to the
// collider, the particle never goes further than its gap, so it cannot tunnel through a thin or a
// fast one. Where it touches, it slides.
void sweep_against(int collider, vec3 start, inout vec3 place, inout vec3 velocity)
{
    vec3 collider_motion = dt * velocity_at(body_of(collider), start),
         path = place - collider_motion - start;
    float min_gap = MIN_GAP * spacing;
    for (int i = 0; i <= MAX_SLIDES; i++) {
        Contact contact = collider_contact(collider, start);
        if (contact.gap < min_gap) {
            start += contact.normal * min(min_gap - contact.gap, 0.5 * spacing);
            path = without_approach(path, contact.normal);
            velocity =
                contact.velocity + without_approach(velocity - contact.velocity, contact.normal);
        }
        float left = length(path), stride = max(contact.gap, min_gap) - 0.5 * min_gap;
        bool is_done = left <= max(contact.gap - min_gap, 0.0) || contact.gap < -min_gap;
        vec3 part = is_done || left <= stride ? path : path * (stride / left);
        start += part;
        path -= part;
        if (is_done)
            break;
    }
    place = start + collider_motion;
}

// The tank's walls come last, so that no particle leaves the tank.
void resolve_penetration(vec3 start, inout vec3 place, inout vec3 velocity, inout Impulses impulses)
{
    for (Nearby near = colliders_near(start); find_collider(near);) {
        vec3 before = velocity;
        sweep_against(near.collider, start, place, velocity);
        add_impulse(impulses, near.collider, velocity - before);
    }
    for (int axis = 0; axis < 3; axis++) {
        Contact contact = wall_contact(axis, place);
        if (contact.gap < MIN_GAP * spacing) {
            place += contact.normal * (MIN_GAP * spacing - contact.gap);
            velocity = without_approach(velocity, contact.normal);
        }
    }
    place = clamp(place, walls_low, walls_high);
}
