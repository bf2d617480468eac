// Reads the velocity. Writes it carried along by itself.
#include "fluid/carry.glsl"
#include "fluid/faces.glsl"
#include "fluid/trace.glsl"

vec4 carried_at(ivec2 face, int axis)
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
    float value = carry_within(grid, face, offset, axis).value.x;

    // What flows back in through an outflow is unknown, and would feed on itself.
    if (LOW_EDGE[axis] == OUTFLOW && face[axis] == 0)
        return min(value, 0.0);
    if (HIGH_EDGE[axis] == OUTFLOW && face[axis] == grid[axis])
        return max(value, 0.0);
    return value;
}
