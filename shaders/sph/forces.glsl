// Reads the sorted particles and their pressures. Moves each by one substep of symplectic Euler,
// and bins it for the sort.
#include "common/array_pass.glsl"
#include "sph/bin.glsl"
#include "sph/exits.glsl"
#include "sph/kernel.glsl"
#include "sph/neighbors.glsl"
#include "sph/solids/boundary.glsl"

const float PAIRWISE_FRACTION = 0.33; // of the surface tension

INPUT_ARRAY(3, normals_block, normals);

uniform mat4 previous_to_tank, previous_to_unit_cube;
uniform vec3 tank_velocity, tank_spin; // in its own frame
uniform vec3 gravity;
uniform float max_speed, viscosity, tension, inverse_support;
uniform float damping;   // the artificial viscosity, times the sound speed and the support
uniform float softening; // m^2, added to a squared distance
uniform int push_count, nozzle_count;
uniform vec4 pushes[32];  // a centre and a radius; a velocity and a rate
uniform vec4 nozzles[32]; // a mouth and a radius; a velocity and a length

// Surface tension has two parts. Pairwise cohesion (Tartakovsky and Meakin 2005) holds the surface
// together, but alone it would stiffen the bulk. It is scaled so that pi / 8 times its fourth
// moment is 1.
float attraction(float q)
{
    return PAIRWISE_FRACTION * 20.05 * q * q * (1.0 - q) * (1.0 - q) / (spacing * spacing);
}

// The other part is the continuum surface stress (Lafaurie et al. 1994), which alone would shed
// particles.
vec3 surface_stress(uint index, vec3 direction)
{
    vec4 normal = uintBitsToFloat(LOAD(normals, index));
    return normal.w * (direction - normal.xyz * dot(normal.xyz, direction));
}

// Pressure in its symmetric form, Monaghan's (1992) artificial viscosity, and Morris's (1997) real
// one. It is the acceleration times the support.
vec3 pair_acceleration(uint index, uint other, vec4 own, vec4 motion)
{
    vec4 neighbor = position_and_pressure(other), theirs = velocity_and_density(other);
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
        sum -= tension * inverse *
               (2.0 * spacing * attraction(q) * apart +
                (1.0 - PAIRWISE_FRACTION) * fall *
                    (surface_stress(index, apart) + surface_stress(other, apart)));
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

vec3 apply_pushes(vec3 place, vec3 velocity)
{
    for (int i = 0; i < push_count; i++) {
        float nearness = 1.0 - smoothstep(0.0, pushes[2 * i].w, distance(place, pushes[2 * i].xyz));
        velocity =
            mix(pushes[2 * i + 1].xyz, velocity, 1.0 / (1.0 + dt * nearness * pushes[2 * i + 1].w));
    }
#ifndef BARE
    for (int i = 0; i < nozzle_count; i++) {
        vec3 offset = place - nozzles[2 * i].xyz, axis = normalize(nozzles[2 * i + 1].xyz);
        float along = dot(offset, axis);
        if (along > -spacing && along < nozzles[2 * i + 1].w &&
            distance(offset, along * axis) < nozzles[2 * i].w)
            velocity = nozzles[2 * i + 1].xyz;
    }
#endif
    return velocity;
}

void main()
{
    uint index = thread_index();
    if (index >= particle_count()) {
        bin_particle(NO_CELL, vec3(0.0), vec4(0.0));
        return;
    }
    vec4 own = position_and_pressure(index), motion = velocity_and_density(index);
    vec3 start = (previous_to_tank * vec4(own.xyz, 1.0)).xyz;
    vec3 acceleration = gravity + neighbor_acceleration(index, own, motion);

    // From here on it is in the tank's frame, and relative to the tank.
    vec3 frame_velocity = tank_velocity + cross(tank_spin, start);
    vec3 free = mat3(to_tank) * (motion.xyz + dt * acceleration) - frame_velocity;
    Impulses impulses = no_impulses();
    vec3 velocity = apply_boundary_forces(start, apply_pushes(start, free), own.w, impulses);
    velocity *= max_speed / max(length(velocity), max_speed);
    vec3 place = (to_tank * vec4(own.xyz, 1.0)).xyz + dt * (velocity + frame_velocity);
    resolve_penetration(start, place, velocity, impulses);
    store_impulses(impulses);

    vec3 position = (place - to_tank[3].xyz) * mat3(to_tank);
    bin_particle(cell_or_exit(cell_of(position), place, position), position,
                 vec4((velocity + frame_velocity) * mat3(to_tank), motion.w));
}
