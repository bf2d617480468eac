// Reads the state, its total, the dimples and a batch of disturbances. Writes the state with its
// mean removed, accelerated toward the dimples, and disturbed. The last two are fluxes through the
// cells' open faces, so they conserve volume.
#include "common/stroke.glsl"
#include "water/grid.glsl"

uniform sampler2D total, dimples;
uniform float dimple_gain; // the step times the wave speed; 0 for no dimples
uniform bool removes_mean;
uniform int disturbance_count;
// In pairs: the middle of the path, its radius and half its length; then its direction and depth.
uniform vec4 disturbances[2 * DISTURBANCE_BATCH];

// The volume that crosses a metre of line at `offset` from the disturbance.
vec2 displaced(vec2 offset, vec4 place, vec4 push)
{
    vec2 local = along_and_across(offset / place.z, push.xy);
    if (place.w == 0.0)
        return 0.5 * push.z * offset * exp(-dot(local, local));
    return -1.7724539 * place.z * push.z * push.xy * stroke_weight(local, place.w / place.z);
}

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

    vec2 across = vec2(0.5 * cell_size.x, 0.0), up = vec2(0.0, 0.5 * cell_size.y);
    for (int i = 0; i < disturbance_count; i++) {
        vec4 place = disturbances[2 * i], push = disturbances[2 * i + 1];
        vec2 offset = (vec2(cell) + 0.5) * cell_size - place.xy;
        if (is_out_of_reach(along_and_across(offset / place.z, push.xy), place.w / place.z + 0.5))
            continue;
        vec4 leaving = vec4(
            displaced(offset + across, place, push).x, -displaced(offset - across, place, push).x,
            displaced(offset + up, place, push).y, -displaced(offset - up, place, push).y);
        value.x -= dot(open.next * leaving, 1.0 / cell_size.xxyy);
    }
    return value * open.here;
}
