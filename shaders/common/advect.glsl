// Semi-Lagrangian advection: the value that arrives at a node from `offset` nodes away.
//
// With MACCORMACK, the bilinear value gets the correction of Selle et al. (2008): half the error of
// advecting forward and then backward. With the velocity constant over the stencil, that error is f
// (1 - f) times the second difference along each axis, so the correction has a closed form and
// needs no second pass. It is evaluated at the departure point, so it holds at any Courant number.
// The limiter clamps the result to the four nearest values.
#include "common/filter.glsl"

// The includer defines this, also for nodes outside the grid.
vec4 advected_at(ivec2 node, int source);

struct Advected {
    vec4 value;
    vec4 limiter_headroom; // the distance to the nearer bound
};

Advected advect(ivec2 node, vec2 offset, int source)
{
    const ivec2 X = ivec2(1, 0), Y = ivec2(0, 1);
    ivec2 base = node + ivec2(floor(offset));
    vec2 f = offset - floor(offset);
    vec4 a = advected_at(base, source), b = advected_at(base + X, source);
    vec4 c = advected_at(base + Y, source), d = advected_at(base + X + Y, source);
    vec4 south = lerp(a, b, f.x), north = lerp(c, d, f.x);
    vec4 value = lerp(south, north, f.y);

#if MACCORMACK
    vec4 west = lerp(a, c, f.y), east = lerp(b, d, f.y);
    vec4 far_west = lerp(advected_at(base - X, source), advected_at(base - X + Y, source), f.y);
    vec4 far_east =
        lerp(advected_at(base + 2 * X, source), advected_at(base + 2 * X + Y, source), f.y);
    vec4 far_south = lerp(advected_at(base - Y, source), advected_at(base - Y + X, source), f.x);
    vec4 far_north =
        lerp(advected_at(base + 2 * Y, source), advected_at(base + 2 * Y + X, source), f.x);
    vec4 bend_x = lerp(far_west - 2.0 * west + east, west - 2.0 * east + far_east, f.x);
    vec4 bend_y = lerp(far_south - 2.0 * south + north, south - 2.0 * north + far_north, f.y);
    vec2 smear = f * (1.0 - f);
    value -= 0.5 * (smear.x * bend_x + smear.y * bend_y);
#endif

    vec4 low = min(min(a, b), min(c, d)), high = max(max(a, b), max(c, d));
    value = clamp(value, low, high);
    return Advected(value, min(value - low, high - value));
}
