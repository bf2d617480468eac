// Reads the colliders at a step's start. Writes their masks: see sph/solids/colliders.glsl.
#include "sph/solids/colliders.glsl"

uniform float seconds, max_speed, reach;

Bounds swept_bounds(int collider)
{
    Body body = body_of(collider);
    float speed = is_free(collider)
                      ? 2.0 * max_speed
                      : length(body.velocity) + length(body.spin) * radius_of(collider);
    return bounds_of(collider, body, reach + seconds * speed);
}

bool is_in_slab(Bounds bounds, int column)
{
    int first = slab_at(bounds.low)[column / SLABS], last = slab_at(bounds.high)[column / SLABS];
    return ((column - first) & (SLABS - 1)) <= last - first;
}

vec4 kernel(ivec2 texel)
{
    int own = texel.x - 3 * SLABS;
    vec4 mask = vec4(0.0);
    if (own >= collider_count)
        return mask;
    Bounds mine = swept_bounds(max(own, 0));
    for (int other = 64 * texel.y; other < min(64 * texel.y + 64, collider_count); other++) {
        Bounds theirs = swept_bounds(other);
        bool meets = own < 0 ? is_in_slab(theirs, texel.x)
                             : other != own && all(lessThan(max(mine.low, theirs.low),
                                                            min(mine.high, theirs.high)));
        mask +=
            vec4(equal(ivec4(0, 1, 2, 3), ivec4(other / 16 % 4))) * float(int(meets) << other % 16);
    }
    return mask;
}
