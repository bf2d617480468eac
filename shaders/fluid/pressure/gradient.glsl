// The difference of a pressure across a face. Past an outflow it is mirrored, to be zero on the
// edge.
#include "fluid/domain.glsl"

// The includer defines this.
float pressure_in(ivec2 cell);

float pressure_difference(ivec2 face, int axis)
{
    float after = pressure_in(wrap_or_clamp(face, grid)),
          before = pressure_in(wrap_or_clamp(face - unit(axis), grid));
    if (!far_from_edges && LOW_EDGE[axis] == OUTFLOW && face[axis] == 0)
        before = -after;
    if (!far_from_edges && HIGH_EDGE[axis] == OUTFLOW && face[axis] == grid[axis])
        after = -before;
    return after - before;
}
