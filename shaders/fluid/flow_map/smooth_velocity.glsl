// The velocity as a cubic B-spline. A spline of lower degree bends each path by where in its cell
// it lies, always to the same side of a vortex, and the vortex then grows.
#include "fluid/velocity.glsl"

float smooth_component(vec2 position, int axis)
{
    vec2 stagger = face_position(ivec2(0), axis);
    CubicTaps taps = cubic_taps(position - stagger);
    vec2 low = taps.low + stagger, high = taps.high + stagger;
    return mix(
        mix(component_at(low, axis), component_at(vec2(high.x, low.y), axis), taps.fraction.x),
        mix(component_at(vec2(low.x, high.y), axis), component_at(high, axis), taps.fraction.x),
        taps.fraction.y);
}

vec2 smooth_velocity(vec2 position)
{
    return vec2(smooth_component(position, 0), smooth_component(position, 1));
}
