// Around solids, a cell's parent on the next level need not be the one that it lies in. If a wall
// cuts it off from the rest of its texel, it joins a neighbour on its own side of the wall. So the
// wall moves to a face of the coarser level, and is not lost there.
#include "solve/level.glsl"

// A cell's entry in `parents` is an index into this: the way from its texel to its parent.
const ivec2 PARENT_WAYS[5] =
    ivec2[5](ivec2(0), ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1));

const float NO_PARENT = -1.0; // for a cell with no open face, which a sweep solves

uniform sampler2D parents;

bool is_texel(ivec2 texel)
{
    return all(greaterThanEqual(texel, ivec2(0))) && all(lessThan(2 * texel, cells));
}

vec4 parents_at(ivec2 texel)
{
    return texelFetch(parents, clamp(texel, ivec2(0), (cells - 1) >> 1), 0);
}

// 1 for each cell of the texel at `parent` - PARENT_WAYS[way] that is a child of `parent`.
vec4 children_by(ivec2 parent, int way)
{
    ivec2 texel = parent - PARENT_WAYS[way];
    return vec4(equal(parents_at(texel), vec4(way))) * float(is_texel(texel));
}
