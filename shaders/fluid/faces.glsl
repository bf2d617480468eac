// The kernel of every pass that writes velocity. It applies the boundary conditions on edges and
// solids, and calls the includer for all other faces.
#include "fluid/velocity.glsl"

uniform bool parabolic_inflow;

// The includer defines this.
float new_velocity(ivec2 face, int axis);

float face_value(ivec2 texel, int axis)
{
    ivec2 face = wrap_or_clamp_face(texel, axis);
    // Without an outflow, the free faces of both axes have the same index, so they share reads.
    float value =
        new_velocity(HIGH_EDGE[axis] == OUTFLOW ? face : wrap_or_clamp(texel, grid), axis);

    bool on_low = !far_from_edges && face[axis] == 0,
         on_high = !far_from_edges && face[axis] == grid[axis];
    int edge = on_low ? LOW_EDGE[axis] : on_high ? HIGH_EDGE[axis] : PERIODIC;
    if (edge == INFLOW) {
        float along = face_position(face, axis)[1 - axis] / float(grid[1 - axis]);
        value = on_low ? edge_velocity[2 * axis][axis] : edge_velocity[2 * axis + 1][axis];
        value *= parabolic_inflow ? 4.0 * along * (1.0 - along) : 1.0;
    }
    vec4 after = solid_at(face), before = solid_at(face - unit(axis));
    if (after.r + before.r > 0.5)
        value = (after.ba[axis] * after.r + before.ba[axis] * before.r) / (after.r + before.r);
    return edge == SLIP || edge == WALL ? 0.0 : value;
}

vec4 kernel(ivec2 texel)
{
    if (is_far_inside(texel, grid) && clearance_at(texel) > 2.0) {
        far_from_edges = true;
        return vec4(face_value(texel, 0), face_value(texel, 1), 0.0, 0.0);
    }
    return vec4(face_value(texel, 0), face_value(texel, 1), 0.0, 0.0);
}
