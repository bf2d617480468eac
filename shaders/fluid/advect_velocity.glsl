// Reads the velocity. Writes it self-advected.
#include "fluid/advect.glsl"
#include "fluid/faces.glsl"
#include "fluid/trace.glsl"

vec4 advected_at(ivec2 face, int axis)
{
    return vec4(face_velocity(face, axis));
}

float new_velocity(ivec2 face, int axis)
{
    vec2 position = face_position(face, axis);
    vec2 offset = trace_back(position, velocity_on(face, axis));
#if OBSTACLES
    ivec2 last;
    offset = stop_at_solids(position, offset, last);
#endif
    float value = advect_on_grid(grid, face, offset, axis).value.x;

    // Backflow through an outflow edge is unstable, so it is clamped to zero.
    if (LOW_EDGE[axis] == OUTFLOW && face[axis] == 0)
        return min(value, 0.0);
    if (HIGH_EDGE[axis] == OUTFLOW && face[axis] == grid[axis])
        return max(value, 0.0);
    return value;
}
