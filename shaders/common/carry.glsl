// Semi-Lagrangian transport: the value that arrives at a node from `offset` nodes away.
//
// With MACCORMACK, the linear value gets the correction of Selle et al. (2008): half of what a trip
// there and back would change. With the velocity held over the stencil, that trip adds
// f (1 - f) times the second difference along each axis, so the correction has a closed form and
// needs no second pass. It is also taken where the value comes from rather than where it arrives,
// so it stays right at any Courant number. The limiter keeps it within the four nearest values.
#include "common/filter.glsl"

// The includer defines this. It must answer beyond the edges too.
vec4 carried_at(ivec2 node, int source);

struct Carried {
    vec4 value;
    vec4 room; // how far it may move either way and stay within the nearest values
};

Carried carry(ivec2 node, vec2 offset, int source)
{
    const ivec2 X = ivec2(1, 0), Y = ivec2(0, 1);
    ivec2 base = node + ivec2(floor(offset));
    vec2 f = offset - floor(offset);
    vec4 a = carried_at(base, source), b = carried_at(base + X, source);
    vec4 c = carried_at(base + Y, source), d = carried_at(base + X + Y, source);
    vec4 south = lerp(a, b, f.x), north = lerp(c, d, f.x);
    vec4 value = lerp(south, north, f.y);

#if MACCORMACK
    vec4 west = lerp(a, c, f.y), east = lerp(b, d, f.y);
    vec4 far_west = lerp(carried_at(base - X, source), carried_at(base - X + Y, source), f.y);
    vec4 far_east =
        lerp(carried_at(base + 2 * X, source), carried_at(base + 2 * X + Y, source), f.y);
    vec4 far_south = lerp(carried_at(base - Y, source), carried_at(base - Y + X, source), f.x);
    vec4 far_north =
        lerp(carried_at(base + 2 * Y, source), carried_at(base + 2 * Y + X, source), f.x);
    vec4 bend_x = lerp(far_west - 2.0 * west + east, west - 2.0 * east + far_east, f.x);
    vec4 bend_y = lerp(far_south - 2.0 * south + north, south - 2.0 * north + far_north, f.y);
    vec2 smear = f * (1.0 - f);
    value -= 0.5 * (smear.x * bend_x + smear.y * bend_y);
#endif

    vec4 low = min(min(a, b), min(c, d)), high = max(max(a, b), max(c, d));
    value = clamp(value, low, high);
    return Carried(value, min(value - low, high - value));
}
