// Reads the state, the flux and the drive. Writes the state with the velocity a substep later:
// du/dt = -u . grad u - g grad drive - friction. Advection conserves momentum (Stelling and
// Duinmeijer 2003), so a bore runs at its true speed.
#include "water/shallow/sources.glsl"

const float MAX_COURANT = 0.5;
const float MAX_MIXING = 0.12;
const float MAX_DROP_FRACTION = 0.3;
const float CURRENT = 0.03; // m/s: wave damping acts on slower flow, and so does not brake a river

uniform sampler2D flux;
uniform float friction, damping;

// What the flux through one side of a face's control volume brings in, beyond the face's own
// momentum. `u` is the velocity at two faces out from that side, the next, this one, and the one
// behind it.
float momentum_flux(float inflow, vec4 u, float depth)
{
    vec3 line = inflow > 0.0 ? u.xyz : u.wzy;
    float slope = limited_slope(line.y - line.x, line.z - line.y);
    return inflow * (line.y - u.z + max(0.5 - abs(inflow) / depth, 0.0) * slope);
}

float velocity_at(ivec2 cell, int axis)
{
    return fetch(state, cell)[1 + axis];
}

// `mixing` is the fraction of the difference from each neighbour that turbulence evens out.
float advected(ivec2 cell, float u, float depth, float mixing, int axis)
{
    ivec2 along = unit(axis), across = unit(1 - axis);
    vec2 own = texelFetch(flux, cell, 0).xy, next = fetch(flux, cell + along).xy;
    vec4 inflow =
        0.5 * vec4(has_face(cell - along, axis) * fetch(flux, cell - along)[axis] + own[axis],
                   -own[axis] - next[axis],
                   has_face(cell - across, 1 - axis) *
                       (fetch(flux, cell - across) + fetch(flux, cell + along - across))[1 - axis],
                   -own[1 - axis] - next[1 - axis]);
    depth = max(depth, dot(max(inflow, 0.0), vec4(1.0)));
    vec4 row = vec4(velocity_at(cell - 2 * along, axis), velocity_at(cell - along, axis),
                    velocity_at(cell + along, axis), velocity_at(cell + 2 * along, axis));
    vec4 column = vec4(velocity_at(cell - 2 * across, axis), velocity_at(cell - across, axis),
                       velocity_at(cell + across, axis), velocity_at(cell + 2 * across, axis));
    return u + mixing * (row.y + row.z + column.y + column.z - 4.0 * u) +
           (momentum_flux(inflow.x, vec4(row.xy, u, row.z), depth) +
            momentum_flux(inflow.y, vec4(row.wz, u, row.y), depth) +
            momentum_flux(inflow.z, vec4(column.xy, u, column.z), depth) +
            momentum_flux(inflow.w, vec4(column.wz, u, column.y), depth)) /
               depth;
}

float new_velocity(ivec2 cell, vec4 own, int axis)
{
    ivec2 along = unit(axis), across = unit(1 - axis);
    vec4 next = fetch(state, cell + along);
    // A breaking wave has an eddy viscosity (Kennedy et al. 2000).
    float steepness = float(DISPERSIVE) * min(abs(own.x - next.x), shared_depth(own, next)) /
                      (BREAKING_SLOPE * cell_size[axis]);
    float breaking = smoothstep(0.7, 2.0, steepness);
    float u =
        advected(cell, own[1 + axis], max(0.5 * (depth_of(own) + depth_of(next)), dry_depth()),
                 MAX_MIXING * breaking, axis);

    float rise = fetch(drive, cell + along).x - texelFetch(drive, cell, 0).x;
    u -= GRAVITY * dt / cell_size[axis] * rise;
    float sill = max(own.w, next.w), face_depth = (u > 0.0 ? own.x : next.x) - sill;

    float sideways = 0.25 * (own + next + fetch(state, cell - across) +
                             fetch(state, cell + along - across))[2 - axis];
    float speed = length(vec2(own[1 + axis], sideways)), fast = speed * speed / (CURRENT * CURRENT);
    float manning =
        GRAVITY * friction * friction * speed * pow(max(face_depth, dry_depth()), -4.0 / 3.0);
    u *= sponge_factor(vec2(cell) + 0.5 + 0.5 * vec2(along), sill) /
         (1.0 + dt * (manning + 2.0 * damping / (1.0 + fast * fast)));

    float max_speed = MAX_COURANT * cell_size[axis] / dt;
    // The drive is wrong at a cliff of water. So nothing flows up one, and what flows down cannot
    // overshoot.
    float limit =
        u * (own.x - next.x) > 0.0
            ? min(MAX_DROP_FRACTION * abs(own.x - next.x) / max(face_depth, dry_depth()), 1.0)
            : 0.0;
    max_speed *= mix(1.0, limit, smoothstep(2.0, 5.0, steepness));
    // Cut off short of denormal numbers, which are slow on a CPU.
    bool flows = has_face(cell, axis) > 0.0 && face_depth > dry_depth() && abs(u) > 1e-15;
    return flows ? clamp(u, -max_speed, max_speed) : 0.0;
}

vec4 kernel(ivec2 cell)
{
    vec4 own = texelFetch(state, cell, 0);
    return vec4(own.x, new_velocity(cell, own, 0), new_velocity(cell, own, 1), own.w);
}
