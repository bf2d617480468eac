// Reads the velocity. Writes the right side of the pressure solve: what flows into each cell.
#include "fluid/elliptic/packing.glsl"
#include "fluid/velocity.glsl"

float inflow_of(ivec2 cell)
{
    bool counts = all(lessThan(cell, grid)) && !is_solid(cell);
    return counts ? -outflow_of(min(cell, grid - 1)) : 0.0;
}

vec4 kernel(ivec2 texel)
{
    return PACKED(inflow_of, texel);
}
