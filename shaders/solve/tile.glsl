// The main of a dispatch that sweeps what kernel() gives: once, or around solids three times. A
// tile of the level stays in shared memory, with a texel for each thread. Each sweep spoils one
// ring of it, so tiles overlap.
#include "common/place.glsl"

const ivec2 TILE = ivec2(TILE_WIDTH, TILE_HEIGHT);
const int BORDER = 1 + 2 * WEIGHTED;
layout(local_size_x = TILE_WIDTH, local_size_y = TILE_HEIGHT) in;

layout(binding = 0, rgba32f) writeonly uniform highp image2D first_target;

shared vec4 tiles[1 + WEIGHTED][TILE_WIDTH * TILE_HEIGHT];

vec4 tile_texel(int turn, ivec2 place)
{
    place = clamp(place, ivec2(0), TILE - 1);
    return tiles[turn][place.y * TILE.x + place.x];
}

// Every thread of the group must call this.
Block exchange(int turn, ivec2 texel, vec4 own)
{
    ivec2 place = thread_place(TILE.x);
    tiles[turn][place.y * TILE.x + place.x] = own;
    barrier();
    return block_of(texel, own,
                    Sides(tile_texel(turn, place - X), tile_texel(turn, place + X),
                          tile_texel(turn, place - Y), tile_texel(turn, place + Y)));
}

void main()
{
    ivec2 place = thread_place(TILE.x);
    ivec2 texel = ivec2(gl_WorkGroupID.xy) * (TILE - 2 * BORDER) + place - BORDER;
    choose_level(0);
    ivec3 home = wrapped_texel(texel);
    vec4 x = float(home.z) * kernel(home.xy);

    choose_level(0);
    Operator a = operator_at(home.xy);
    vec4 b = texelFetch(right_side, home.xy, 0);
#if WEIGHTED
    x = float(home.z) * sweep(a, b, exchange(0, home.xy, x), omegas[0]);
    x = float(home.z) * sweep(a, b, exchange(1, home.xy, x), omegas[1]);
#endif
    x = sweep(a, b, exchange(0, home.xy, x), omegas[1 + WEIGHTED]);
    if (home == ivec3(texel, 1) && place == clamp(place, ivec2(BORDER), TILE - BORDER - 1))
        imageStore(first_target, texel, x);
}
