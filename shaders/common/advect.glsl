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

// Two neighbouring nodes, in order of their position.
struct Pair {
    vec4 low, high;
};

// The four nodes around a departure point, and the two beyond each side of them.
struct Stencil {
    Pair south, north;
    Pair far_west, far_east, far_south, far_north;
};

Pair pair_at(ivec2 node, ivec2 along, int source)
{
    return Pair(advected_at(node, source), advected_at(node + along, source));
}

// `base` is its south-west node.
Stencil stencil_at(ivec2 base, int source)
{
    const ivec2 X = ivec2(1, 0), Y = ivec2(0, 1);
    return Stencil(pair_at(base, X, source), pair_at(base + Y, X, source),
                   pair_at(base - X, Y, source), pair_at(base + 2 * X, Y, source),
                   pair_at(base - Y, X, source), pair_at(base + 2 * Y, X, source));
}

vec4 lerp(Pair pair, float fraction)
{
    return lerp(pair.low, pair.high, fraction);
}

// `f` is the departure point, from the south-west node.
Advected interpolate(Stencil nodes, vec2 f)
{
    vec4 a = nodes.south.low, b = nodes.south.high, c = nodes.north.low, d = nodes.north.high;
    vec4 south = lerp(a, b, f.x), north = lerp(c, d, f.x);
    vec4 value = lerp(south, north, f.y);

#if MACCORMACK
    vec4 west = lerp(a, c, f.y), east = lerp(b, d, f.y);
    vec4 far_west = lerp(nodes.far_west, f.y), far_east = lerp(nodes.far_east, f.y);
    vec4 far_south = lerp(nodes.far_south, f.x), far_north = lerp(nodes.far_north, f.x);
    vec4 bend_x = lerp(far_west - 2.0 * west + east, west - 2.0 * east + far_east, f.x);
    vec4 bend_y = lerp(far_south - 2.0 * south + north, south - 2.0 * north + far_north, f.y);
    vec2 smear = f * (1.0 - f);
    value -= 0.5 * (smear.x * bend_x + smear.y * bend_y);
#endif

    vec4 low = min(min(a, b), min(c, d)), high = max(max(a, b), max(c, d));
    value = clamp(value, low, high);
    return Advected(value, min(value - low, high - value));
}

Advected advect(ivec2 node, vec2 offset, int source)
{
    return interpolate(stencil_at(node + ivec2(floor(offset)), source), offset - floor(offset));
}
