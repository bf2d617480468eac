// The flow of a stream function at the cells' corners. It has no divergence, and crosses no edge or
// solid.
#include "fluid/unknowns.glsl"

uniform sampler2D stream;

float stream_at(ivec2 corner)
{
    float value = unpacked(stream, wrap_or_clamp(corner - FIRST_CORNER, grid - FIRST_CORNER));
    return is_on_edge(corner) || touches_solid(corner) ? 0.0 : value;
}

float stream_flow(ivec2 face, int axis)
{
    float rise = stream_at(face + unit(1 - axis)) - stream_at(face);
    return axis == 0 ? rise : -rise;
}
