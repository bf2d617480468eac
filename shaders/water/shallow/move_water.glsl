// Reads the state. Writes it with the surface a substep later, by dh/dt = -div(h u) and the
// sources; and the depth that has crossed each cell's east and north faces.
#include "water/shallow/sources.glsl"

uniform float rain_rise; // m/s

// Dispersion leaves a short crest almost no restoring force, so a jet would pile water into spikes.
// It breaks instead, and spills over the face.
const float SPILL_RATE = 0.2;
const float MAX_SPILL_FRACTION = 0.05 * float(DISPERSIVE); // of the depth

float spilled(vec4 from, vec4 to, int axis)
{
    float drop = from.x - to.x, excess = max(abs(drop) - BREAKING_SLOPE * cell_size[axis], 0.0);
    return sign(drop) * min(SPILL_RATE * excess, MAX_SPILL_FRACTION * shared_depth(from, to));
}

// From `b` to `c`, of four cells in a row. The face's depth is upwind, with a limited slope. Each
// axis may take half of a cell's water, so no depth is ever negative.
float face_flux(vec4 a, vec4 b, vec4 c, vec4 d, int axis)
{
    vec3 courant = vec3(a[1 + axis], b[1 + axis], c[1 + axis]) * dt / cell_size[axis];
    bool forward = courant.y > 0.0;
    vec4 far = forward ? a : d, from = forward ? b : c, to = forward ? c : b;
    float fraction = abs(courant.y), depth = depth_of(from);
    float leaving = fraction + max(forward ? -courant.x : courant.z, 0.0);

    // Beside dry land a neighbour's height is no water level.
    float is_smooth = sign(shared_depth(far, from) * shared_depth(from, to));
    float slope = is_smooth * limited_slope(from.x - far.x, to.x - from.x);
    float sill = max(from.w, to.w) - below_sill(from, to);
    float face_depth = clamp(from.x + 0.5 * (1.0 - fraction) * slope - sill, 0.0, deepest);
    return courant.y *
               min(face_depth, (0.5 - 2.0 * MAX_SPILL_FRACTION) * depth / max(leaving, 1e-9)) +
           spilled(b, c, axis);
}

// Through the cell's low and high faces.
vec2 face_fluxes(ivec2 cell, vec4 own, int axis)
{
    ivec2 along = unit(axis);
    vec4 a = fetch(state, cell - 2 * along), b = fetch(state, cell - along),
         d = fetch(state, cell + along), e = fetch(state, cell + 2 * along);
    a[1 + axis] *= has_face(cell - 2 * along, axis);
    b[1 + axis] *= has_face(cell - along, axis);
    return vec2(face_flux(a, b, own, d, axis), face_flux(b, own, d, e, axis));
}

vec4 kernel(ivec2 cell, out vec4 flux)
{
    vec4 water = texelFetch(state, cell, 0);
    vec2 along_x = face_fluxes(cell, water, 0), along_y = face_fluxes(cell, water, 1);
    flux = vec4(along_x.y, along_y.y, 0.0, 0.0);
    if (water.w == SOLID)
        return water;

    float rise = (along_x.x - along_x.y) + (along_y.x - along_y.y);
    rise += dt * rain_rise - edge_outflow(cell, water);
    for (int i = 0; i < spring_count; i++)
        rise += spring_rise(i, cell);
    water.x = max(water.x + rise, water.w) * sponge_factor(vec2(cell) + 0.5, water.w);
    return water;
}
