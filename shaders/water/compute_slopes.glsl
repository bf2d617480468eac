// Reads the state. Writes the surface for drawing: its slopes along x and y, its height, its foam.
#include "water/grid.glsl"

const float LARGEST_HALF = 60000.0;

float rise(ivec2 cell, ivec2 side)
{
    return openness(cell + side) * (state_at(cell + side).x - state_at(cell).x);
}

vec4 kernel(ivec2 cell)
{
    vec2 slope = vec2(rise(cell, ivec2(1, 0)) - rise(cell, ivec2(-1, 0)),
                      rise(cell, ivec2(0, 1)) - rise(cell, ivec2(0, -1))) /
                 (2.0 * cell_size);
    return clamp(vec4(slope * openness(cell), state_at(cell).xw), -LARGEST_HALF, LARGEST_HALF);
}
