// A backtrace by the classical Runge-Kutta rule. With a lower order each turn of a vortex changes
// its area, and a flow map is sharp enough to show that.
#include "fluid/trace.glsl"

// The includer defines this.
vec2 traced_velocity(vec2 position);

// From `position` to where its fluid was a step ago, in cells.
vec2 trace_step(vec2 position)
{
    vec2 reach = vec2(grid), leg = vec2(0.0), sum = vec2(0.0);
    for (int stage = 0; stage < 4; stage++) {
        float back = 0.5 * float((stage + 1) >> 1);
        leg = -dt / cell_size * traced_velocity(position + back * leg);
        leg = clamp(leg, -reach, reach);
        sum += leg * (back == 0.5 ? 2.0 : 1.0);
    }
    return sum / 6.0;
}

// The most that a map lengthens any line: the larger singular value of its Jacobian, given by
// columns.
float largest_stretch(vec4 jacobian)
{
    return 0.5 * (length(jacobian.xy + vec2(jacobian.w, -jacobian.z)) +
                  length(jacobian.xy - vec2(jacobian.w, -jacobian.z)));
}
