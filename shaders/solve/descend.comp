// Reads b. In one dispatch, writes x after two sweeps from zero, and b of the next coarser level;
// or with WEIGHTED the residual, for gather.glsl.
#include "solve/tile.glsl"

layout(binding = 1, rgba32f) writeonly uniform highp image2D second_target;

void main()
{
    ivec2 texel = own_texel();
    ivec3 home = wrapped_texel(texel);
    Operator a = operator_at(home.xy);
    vec4 b = texelFetch(right_side, home.xy, 0);
    vec4 x = float(home.z) * sweep(a, b, ZEROS);
    x = float(home.z) * sweep(a, b, exchange(0, home.xy, x));
    vec4 residual = sign(diagonal(a)) * (b - apply(a, exchange(1, home.xy, x)));
    bool is_there = home == ivec3(texel, 1);
    if (is_interior() && is_there)
        imageStore(first_target, texel, x);
#if WEIGHTED
    if (is_interior() && is_there)
        imageStore(second_target, texel, residual);
#else
    int at = tile_index(0, own_place());
    tiles[at].x = is_there ? dot(residual, vec4(1.0)) : 0.0;
    barrier();
    if (is_interior() && is_there && (texel & 1) == ivec2(0))
        imageStore(
            second_target, texel >> 1,
            vec4(tiles[at].x, tiles[at + 1].x, tiles[at + TILE.x].x, tiles[at + TILE.x + 1].x));
#endif
}
