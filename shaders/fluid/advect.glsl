// Advection on a grid of `count` nodes, with a fast path for departure points far from the edges.
#include "common/advect.glsl"
#include "fluid/domain.glsl"

Advected advect_on_grid(ivec2 count, ivec2 node, vec2 offset, int source)
{
    bool was_far = far_from_edges;
    Advected result;
    if (is_far_inside(node + ivec2(floor(offset)), count)) {
        far_from_edges = true;
        result = advect(node, offset, source);
    } else {
        far_from_edges = false;
        result = advect(node, offset, source);
    }
    far_from_edges = was_far;
    return result;
}
