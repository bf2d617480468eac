// A tile of a level in shared memory, with a texel for each thread. Each sweep invalidates one more
// ring of its halo, so tiles overlap.
#include "solve/sweep.glsl"

const ivec2 TILE = ivec2(TILE_WIDTH, TILE_HEIGHT);
const int BORDER = 2;
layout(local_size_x = TILE_WIDTH, local_size_y = TILE_HEIGHT) in;

layout(binding = 0, rgba32f) writeonly uniform highp image2D first_target;

uniform sampler2D right_side;

// Double-buffered, so each sweep needs one barrier.
shared vec4 tiles[2 * TILE_WIDTH * TILE_HEIGHT];

ivec2 own_place()
{
    return ivec2(gl_LocalInvocationID.xy);
}

ivec2 own_texel()
{
    return ivec2(gl_WorkGroupID.xy) * (TILE - 2 * BORDER) + own_place() - BORDER;
}

bool is_interior()
{
    return own_place() == clamp(own_place(), ivec2(BORDER), TILE - BORDER - 1);
}

int tile_index(int turn, ivec2 place)
{
    place = clamp(place, ivec2(0), TILE - 1);
    return (turn * TILE.y + place.y) * TILE.x + place.x;
}

// Every thread of the group must call this.
Block exchange(int turn, ivec2 home, vec4 own)
{
    ivec2 place = own_place();
    tiles[tile_index(turn, place)] = own;
    barrier();
    return block_of(home, own,
                    Sides(tiles[tile_index(turn, place - X)], tiles[tile_index(turn, place + X)],
                          tiles[tile_index(turn, place - Y)], tiles[tile_index(turn, place + Y)]));
}
