// Reads the velocity, and what acts on it. Writes it faded, with the forces and splats added.
#include "common/color.glsl"
#include "fluid/faces.glsl"
#include "fluid/pressure/gradient.glsl"
#include "fluid/splats.glsl"

const float MAX_SPEED = 1e4;
const float MAX_SHIFT = 0.8; // cells; from 1 on, a ripple in the pressure would grow
// Vorticity confinement acts on curl between these, in 1/s. Below, it would sustain a decaying
// flow; above, it would add energy without bound.
const float MIN_CURL = 30.0, MAX_CURL = 300.0;

uniform sampler2D pressure, curl, dye, force;
uniform float fade, pressure_retention, confinement, buoyancy, weight, force_scale;

float pressure_in(ivec2 cell)
{
    return texelFetch(pressure, cell, 0).x;
}

float curl_at(ivec2 corner)
{
    corner = wrap_or_clamp_corner(corner);
    return CURL_FIELD == 1 ? texelFetch(curl, corner, 0).x : curl_of(corner);
}

// Vorticity confinement (Fedkiw, Stam and Jensen 2001): a force perpendicular to the gradient of
// |curl|.
float confining_force(ivec2 face, int axis)
{
    ivec2 along = unit(axis), across = unit(1 - axis);
    float low = curl_at(face), high = curl_at(face + across);
    float ahead = abs(curl_at(face + along)) + abs(curl_at(face + along + across));
    float behind = abs(curl_at(face - along)) + abs(curl_at(face - along + across));
    vec2 growth = vec2(0.25 * (ahead - behind), abs(high) - abs(low));

    float spin = 0.5 * (low + high);
    float rate = abs(spin) / cell_size, excess = rate / MAX_CURL;
    float strength = rate / (rate + MIN_CURL) / (1.0 + excess * excess);
    float normal = growth.y / (length(growth) + 1e-3 * abs(spin) + 1e-12);
    return (axis == 0 ? 1.0 : -1.0) * confinement * strength * normal * spin;
}

// From a face to where its fluid was in the middle of the step, in cells. Pressure taken there, and
// not at the end, makes the step second order: eddies keep their energy, and wakes their frequency.
vec2 midpoint_offset(ivec2 face, int axis)
{
    vec2 shift = -0.5 * dt / cell_size * velocity_on(face, axis);
    return shift * min(1.0, MAX_SHIFT / max(abs(shift.x) + abs(shift.y), 1e-9));
}

bool is_interior(ivec2 face, int axis)
{
    bvec2 inside = bvec2(face.x >= 1 - axis && face.x < grid.x, face.y >= axis && face.y < grid.y);
    return (far_from_edges || ((inside.x || WRAPS.x) && (inside.y || WRAPS.y))) &&
           solids_beside(face, axis) == 0;
}

float shifted_pressure_difference(ivec2 face, int axis, vec2 shift)
{
    float here = pressure_difference(face, axis), sum = here;
    for (int direction = 0; direction < 2; direction++) {
        ivec2 after = face + unit(direction), before = face - unit(direction);
        float high = pressure_difference(after, axis) - here,
              low = pressure_difference(before, axis) - here;
        sum += 0.5 * shift[direction] *
               (float(is_interior(after, axis)) * high - float(is_interior(before, axis)) * low);
    }
    return is_interior(face, axis) ? sum : here;
}

float acceleration(ivec2 face, int axis)
{
    vec2 shift = SECOND_ORDER == 1 ? midpoint_offset(face, axis) : vec2(0.0);
    // What the pressure balances must be taken at the same place.
    vec2 uv = (face_position(face, axis) + shift) / vec2(grid);
    float sum = 0.0;
#if INCREMENTAL
    sum -= pressure_retention *
           (SECOND_ORDER == 1 ? shifted_pressure_difference(face, axis, shift)
                              : pressure_difference(face, axis)) /
           cell_size;
#endif
#if CONFINEMENT
    sum += confining_force(face, axis);
#endif
#if BUOYANCY
    if (axis == 1) {
        vec4 here = bilinear_uv(dye, uv);
        sum += buoyancy * here.a - weight * (here.a - luminance(here.rgb));
    }
#endif
#if FORCE
    float applied = bilinear_uv(force, uv)[axis];
    sum += isnan(applied) || isinf(applied) ? 0.0 : force_scale * applied;
#endif
    return sum;
}

float new_velocity(ivec2 face, int axis)
{
    float value = fade * face_velocity(face, axis) + dt * acceleration(face, axis);
    vec2 position = face_position(face, axis) * cell_size;
    for (int i = 0; SPLATS == 1 && i < splat_count; i++)
        value += splat_weight(i, position, cell_size) * splat_push[i].zw[axis];
    return clamp(value, -MAX_SPEED, MAX_SPEED);
}
