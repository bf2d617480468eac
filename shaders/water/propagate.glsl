// Reads the state. Writes it one leapfrog substep later. The Laplacian is of fourth order, which
// keeps a ring round and at its set speed even when it is only a few cells wide.
#include "water/grid.glsl"

// Damps grid-scale waves, by this share for each cell travelled.
const float SMOOTHING = 0.012;

uniform float dt, decay, foam_decay;
uniform vec2 courant; // cells travelled in a substep, along each axis

// The change that one axis makes to the rate. Nothing flows through a closed face.
float acceleration_along(ivec2 cell, ivec2 axis, float travelled)
{
    vec2 here = state_at(cell).xy, before = state_at(cell - axis).xy,
         after = state_at(cell + axis).xy;
    float open_before = openness(cell - axis), open_after = openness(cell + axis);
    vec2 low = open_before * (here - before), high = open_after * (after - here);
    float lower =
        open_before * openness(cell - 2 * axis) * (before.x - state_at(cell - 2 * axis).x);
    float higher = open_after * openness(cell + 2 * axis) * (state_at(cell + 2 * axis).x - after.x);

    vec2 bend = high - low;
    float fourth = open_after * (higher - high.x - bend.x) + open_before * (low.x - lower - bend.x);
    // The second term cancels the leading errors of both the stencil and the leapfrog.
    float curvature = bend.x - (1.0 - travelled * travelled) / 12.0 * fourth;
    return travelled * (travelled * curvature / dt + SMOOTHING * bend.y);
}

vec4 kernel(ivec2 cell)
{
    vec4 value = state_at(cell);
    value.y += acceleration_along(cell, ivec2(1, 0), courant.x) +
               acceleration_along(cell, ivec2(0, 1), courant.y);
    value.x += dt * value.y;
    // Cut off short of denormal numbers, which are slow on a CPU.
    return pack_state(value.xyz * vec3(decay, decay, foam_decay) * step(1e-20, abs(value.xyz)),
                      cell);
}
