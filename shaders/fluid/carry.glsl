// Transport on a grid of `count` nodes, with a shortcut where the value comes from far inside it.
#include "common/carry.glsl"
#include "fluid/domain.glsl"

Carried carry_within(ivec2 count, ivec2 node, vec2 offset, int source)
{
    bool was_far = far_from_edges;
    Carried result;
    if (OBSTACLES == 0 && is_far_inside(node + ivec2(floor(offset)), count)) {
        far_from_edges = true;
        result = carry(node, offset, source);
    } else {
        far_from_edges = false;
        result = carry(node, offset, source);
    }
    far_from_edges = was_far;
    return result;
}
