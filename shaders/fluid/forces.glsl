// Reads the velocity, and what acts on it. Writes it faded, with the forces and splats added.
#include "common/color.glsl"
#include "fluid/faces.glsl"
#include "fluid/gradient.glsl"
#include "fluid/splats.glsl"

const float TOP_SPEED = 1e4;
// In 1/s. Curl well below this is left alone, or confinement would keep a dying flow alive for ever.
const float FAINT_CURL = 8.0;

uniform sampler2D pressure, curl, dye, force;
uniform float fade, confinement, buoyancy, weight, force_scale;

float pressure_in(ivec2 cell)
{
    return texelFetch(pressure, cell, 0).x;
}

float curl_at(ivec2 corner)
{
    return texelFetch(curl, fold(corner, grid + ivec2(not(WRAPS))), 0).x;
}

// Fedkiw, Stam and Jensen (2001): a push at right angles to the way that the curl's size grows.
float confining_force(ivec2 face, int axis)
{
    ivec2 along = unit(axis), across = unit(1 - axis);
    float low = curl_at(face), high = curl_at(face + across);
    float ahead = abs(curl_at(face + along)) + abs(curl_at(face + along + across));
    float behind = abs(curl_at(face - along)) + abs(curl_at(face - along + across));
    vec2 growth = vec2(0.25 * (ahead - behind), abs(high) - abs(low));

    float spin = 0.5 * (low + high);
    float strength = abs(spin) / (abs(spin) + FAINT_CURL * cell_size);
    float normal = growth.y / (length(growth) + 1e-3 * abs(spin) + 1e-12);
    return (axis == 0 ? 1.0 : -1.0) * confinement * strength * normal * spin;
}

float acceleration(ivec2 face, int axis)
{
    vec2 uv = face_position(face, axis) / vec2(grid);
    float sum = 0.0;
#if INCREMENTAL
    sum -= pressure_rise(face, axis) / cell_size;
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
    float hosts = bilinear_uv(force, uv)[axis];
    sum += isnan(hosts) || isinf(hosts) ? 0.0 : force_scale * hosts;
#endif
    return sum;
}

float new_velocity(ivec2 face, int axis)
{
    float value = fade * face_velocity(face, axis) + dt * acceleration(face, axis);
    vec2 position = face_position(face, axis) * cell_size;
    for (int i = 0; i < splat_count; i++)
        value += splat_weight(i, position, cell_size) * splat_push[i].zw[axis];
    return clamp(value, -TOP_SPEED, TOP_SPEED);
}
