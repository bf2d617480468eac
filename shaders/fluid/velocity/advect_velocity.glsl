// Reads the velocity. Writes it self-advected.
#include "fluid/advect.glsl"
#include "fluid/faces.glsl"
#include "fluid/trace.glsl"

// Far from the edges a texel's two faces nearly always depart from among the same texels, so both
// components are read at once, and kept for the second face.
Stencil kept;
ivec2 kept_base = ivec2(-1);

vec4 advected_at(ivec2 face, int axis)
{
    return far_from_edges ? texelFetch(velocity, face, 0) : vec4(face_velocity(face, axis));
}

float advect_face(ivec2 face, vec2 offset, int axis)
{
    ivec2 base = face + ivec2(floor(offset));
    if (far_from_edges && is_far_inside(base, grid)) {
        if (axis == 0 || base != kept_base)
            kept = stencil_at(base, axis);
        kept_base = base;
        return interpolate(kept, offset - floor(offset)).value[axis];
    }
    bool was_far = far_from_edges;
    far_from_edges = false;
    float value = advect(face, offset, axis).value[axis];
    far_from_edges = was_far;
    return value;
}

float new_velocity(ivec2 face, int axis)
{
    vec2 position = face_position(face, axis);
    vec2 offset = trace_back(position, velocity_on(face, axis));
#if OBSTACLES
    offset *= trace_to_solid(position, offset).fraction;
#endif
    float value = advect_face(face, offset, axis);

    // Backflow through an outflow edge is unstable, so it is clamped to zero.
    if (LOW_EDGE[axis] == OUTFLOW && face[axis] == 0)
        return min(value, 0.0);
    if (HIGH_EDGE[axis] == OUTFLOW && face[axis] == grid[axis])
        return max(value, 0.0);
    return value;
}
