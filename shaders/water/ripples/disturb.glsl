// Reads the state, its total, the dimples and a batch of disturbances. Writes the state with its
// mean removed, accelerated toward the dimples, and disturbed. The last two are fluxes through the
// cells' open faces, so they conserve volume.
#include "water/displacement.glsl"
#include "water/ripples/grid.glsl"

uniform sampler2D total, dimples;
uniform float dimple_gain; // the step times the wave speed; 0 for no dimples
uniform bool removes_mean;

float dimple_at(ivec2 cell)
{
    return texelFetch(dimples, clamp(cell, ivec2(0), grid - 1), 0).x;
}

vec4 kernel(ivec2 cell)
{
    vec4 value = state_at(cell);
    if (removes_mean) {
        vec2 sums = texelFetch(total, ivec2(0), 0).xy;
        value.x -= sums.x / max(sums.y, 1.0);
    }

    Openings open = openings_at(cell);
    if (dimple_gain > 0.0) {
        vec2 next = vec2(dimple_at(cell + ivec2(1, 0)), dimple_at(cell + ivec2(0, 1)));
        value.yz += dimple_gain * open.next.xz * (next - dimple_at(cell)) / cell_size;
    }

    value.x -= dot(open.next, displaced_depths(cell, cell_size));
    return value * open.here;
}
