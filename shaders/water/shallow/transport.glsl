// Reads a tracer, the flux, and the state from before the flux. Writes the tracer a substep later.
// It is an amount for each square metre, and crosses a face with the water, so it is conserved. Its
// concentration has a limited slope, which keeps it sharp. With FOAM it is the foam; else the dye.
#include "water/churn.glsl"
#include "water/shallow/sources.glsl"

uniform sampler2D tracer, flux, flow;
uniform float decay, foaming;

vec4 concentration_at(ivec2 cell)
{
    return fetch(tracer, cell) / max(depth_of(fetch(state, cell)), dry_depth());
}

vec4 slope_at(ivec2 cell, vec4 own, int axis)
{
    vec4 behind = own - concentration_at(cell - unit(axis)),
         ahead = concentration_at(cell + unit(axis)) - own;
    return limited_slope(behind, ahead);
}

// Through the face after `cell`. The concentration is taken where the water that crosses was at the
// middle of the substep (Colella 1990).
vec4 face_flux(ivec2 cell, int axis)
{
    float moved = has_face(cell, axis) * fetch(flux, cell)[axis];
    ivec2 from = moved > 0.0 ? cell : cell + unit(axis);
    vec4 water = fetch(state, from), own = concentration_at(from);
    float courant = abs(moved) / max(depth_of(water), dry_depth());
    float sideways = water[2 - axis] * dt / cell_size[1 - axis];
    vec4 change = 0.5 * (sign(moved) * max(1.0 - courant, 0.0) * slope_at(from, own, axis) -
                         sideways * slope_at(from, own, 1 - axis));
    // Each axis may take half of a cell's tracer, so none is ever negative.
    return moved * clamp(own + change, vec4(0.0), own * max(0.5 / max(courant, 1e-9), 1.0));
}

vec4 kernel(ivec2 cell)
{
    vec4 water = texelFetch(state, cell, 0);
    vec4 amount = texelFetch(tracer, cell, 0) + ((face_flux(cell - X, 0) - face_flux(cell, 0)) +
                                                 (face_flux(cell - Y, 1) - face_flux(cell, 1)));

    float drained = max(edge_outflow(cell, water), 0.0);
    for (int i = 0; i < spring_count; i++) {
        float rise = spring_rise(i, cell);
        drained -= min(rise, 0.0);
        amount += float(1 - FOAM) * max(rise, 0.0) * springs[2 * i + 1];
    }
    amount -= drained * concentration_at(cell);
    amount *= decay * sponge_factor(vec2(cell) + 0.5, water.w);
#if FOAM
    float churn = texelFetch(flow, cell, 0).z;
    amount.x += max(1.0 - amount.x, 0.0) * (1.0 - exp(-foaming * FOAM_RATE * churn * dt));
#endif
    return amount * step(1e-20, amount);
}
