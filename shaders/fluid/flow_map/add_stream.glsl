// Reads the velocity, the stream function of its correction, and the sums of energy_budget.glsl.
// Writes the corrected velocity.
#include "fluid/faces.glsl"
#include "fluid/flow_map/stream.glsl"

uniform sampler2D budget;
uniform bool has_budget;

// The correction may restore the energy that advection lost, and no more. Any excess is removed by
// scaling the whole flow, since a smaller correction would blur the cores of vortices.
float energy_limiter()
{
    vec3 sums = texelFetch(budget, ivec2(0), 0).xyz;
    float excess = sums.y - max(sums.x, 0.0);
    return has_budget && excess > 0.0 ? sqrt(max(1.0 - excess / (sums.z + sums.y), 0.0)) : 1.0;
}

float new_velocity(ivec2 face, int axis)
{
    return energy_limiter() * (face_velocity(face, axis) + stream_flow(face, axis));
}
