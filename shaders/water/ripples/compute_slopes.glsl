// Reads the state. Writes the surface for drawing: its slopes along x and y, its height, its foam.
#include "common/constants.glsl"
#include "water/ripples/grid.glsl"

vec4 kernel(ivec2 cell)
{
    Openings open = openings_at(cell);
    vec4 value = state_at(cell);
    vec4 around = vec4(state_at(cell + ivec2(1, 0)).x, state_at(cell - ivec2(1, 0)).x,
                       state_at(cell + ivec2(0, 1)).x, state_at(cell - ivec2(0, 1)).x);
    vec4 rise = open.next * (around - value.x);
    vec2 slope = (rise.xz - rise.yw) / (2.0 * cell_size);
    return clamp(vec4(slope * open.here, value.xw), -MAX_HALF, MAX_HALF);
}
