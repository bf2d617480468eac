// Reads the velocity, the stream function of its correction, and the sums of energy_budget.glsl.
// Writes the corrected velocity.
#include "fluid/faces.glsl"
#include "fluid/stream.glsl"

uniform sampler2D budget;
uniform bool has_budget;

// The correction may give back the energy that advection lost, and no more.
float affordable_share()
{
    vec2 sums = texelFetch(budget, ivec2(0), 0).xy;
    float lost = max(sums.x, 0.0);
    return has_budget && sums.y > lost ? lost / sums.y : 1.0;
}

float new_velocity(ivec2 face, int axis)
{
    return face_velocity(face, axis) + affordable_share() * stream_flow(face, axis);
}
