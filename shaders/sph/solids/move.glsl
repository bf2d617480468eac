// Reads the colliders and the loads on them. Writes their states after a substep, or with a `dt` of
// 0 at a step's start.
#include "sph/solids/colliders.glsl"

// Of the particles that touch a body, as mass that resists a change in its velocity. Without it a
// body that is lighter than they are would be unstable. It changes no equilibrium.
const float ADDED_MASS = 0.7;
const float MAX_OVERRELAXATION = 3.0; // of the mean contact's impulse
const float SUPPORT_MEMORY = 8.0;     // substeps

uniform sampler2D load_sums;
uniform float dt, time_left, max_speed, spacing;
uniform vec3 tank_gravity;
uniform vec3 tank_velocity, tank_spin, old_tank_velocity, old_tank_spin; // in its own frame
uniform vec4 fall_limit;

struct Load {
    vec4 linear, angular;
};

Load load_in_row(int row)
{
    Load load = Load(vec4(0.0), vec4(0.0));
    for (int i = 0; i < PARTS; i++) {
        load.linear += texelFetch(load_sums, ivec2(i, row), 0);
        load.angular += texelFetch(load_sums, ivec2(PARTS + i, row), 0);
    }
    return load;
}

vec3 clamp_length(vec3 vector, float maximum)
{
    return vector * maximum / max(length(vector), maximum);
}

// Velocities are kept relative to the tank, and change in the world.
Body accelerate(int collider, Body body, Load liquid, Load solids)
{
    float mass = spec_of(collider, MATERIAL).x;
    mat3 inertia = inertia_of(collider);
    vec3 angular_impulse = unrotate(body.rotation, solids.angular.xyz),
         contact_spin = inverse(inertia) * angular_impulse;
    float energy =
        (dot(solids.linear.xyz, solids.linear.xyz) + dot(angular_impulse, contact_spin)) / mass;
    float step_size =
        min(solids.linear.w / (energy + 1e-30), MAX_OVERRELAXATION / max(solids.angular.w, 1.0));

    vec3 velocity = body.velocity + old_tank_velocity + cross(old_tank_spin, body.position);
    velocity +=
        (liquid.linear.xyz + mass * dt * tank_gravity) / (mass + ADDED_MASS * liquid.linear.w) +
        step_size * solids.linear.xyz / mass - dt * cross(tank_spin, velocity);
    vec3 turn = inverse(inertia + mat3(ADDED_MASS * liquid.angular.w / mass)) *
                    unrotate(body.rotation, liquid.angular.xyz) +
                step_size * contact_spin;
    vec3 spin = body.spin + old_tank_spin + rotate(body.rotation, turn) / mass;
    body.velocity =
        clamp_length(velocity - tank_velocity - cross(tank_spin, body.position), max_speed);
    body.spin = clamp_length(spin - tank_spin, max_speed / radius_of(collider));
    if (dot(fall_limit, vec4(body.position, 1.0)) > radius_of(collider))
        body.velocity = body.spin = vec3(0.0);
    return body;
}

Body integrated(Body body, float seconds)
{
    return Body(body.position + seconds * body.velocity, turned(body.rotation, seconds * body.spin),
                body.velocity, body.spin);
}

// The fraction of its bounds' area that particles touch.
float wetted_fraction(int collider, Load liquid)
{
    vec4 box = spec_of(collider, BOX);
    return liquid.linear.w * spacing * spacing / (8.0 * dot(box.xyz + box.w, box.yzx + box.w));
}

vec4 kernel(ivec2 texel)
{
    int collider = texel.y;
    if (collider >= collider_count)
        return vec4(0.0);
    bool has_loads = dt > 0.0 && is_measured(collider);
    Load liquid = Load(vec4(0.0), vec4(0.0));
    if (has_loads)
        liquid = load_in_row(2 * collider);
    if (texel.x >= IMPULSE)
        return has_loads ? state_of(collider, texel.x) +
                               (texel.x == IMPULSE ? liquid.linear : liquid.angular)
                         : vec4(0.0);

    float serial = spec_of(collider, POSITION).w;
    bool continues = state_of(collider, POSITION).w == serial;
    Body body = body_in(collider_specs, collider);
    if (!is_free(collider))
        body = integrated(body, -time_left);
    else if (continues)
        body = body_of(collider);
    float wet = continues ? state_of(collider, VELOCITY).w : 0.0;
    float support = continues ? state_of(collider, SPIN).w : 0.0;
    if (has_loads && is_free(collider)) {
        Load solids = load_in_row(2 * collider + 1);
        body = integrated(accelerate(collider, body, liquid, solids), dt);
        wet = wetted_fraction(collider, liquid);
        support =
            dot(solids.linear.xyz, tank_gravity) < 0.0 ? SUPPORT_MEMORY : max(support - 1.0, 0.0);
    }
    return texel.x == POSITION   ? vec4(body.position, serial)
           : texel.x == ROTATION ? body.rotation
           : texel.x == VELOCITY ? vec4(body.velocity, wet)
                                 : vec4(body.spin, support);
}
