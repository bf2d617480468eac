// Reads the state, the dye and a batch of inflows. Writes both with the inflows' volume, momentum
// and dye added.
#include "water/shallow/grid.glsl"

uniform sampler2D tracer;
uniform int inflow_count;
// In threes: the centre, 1 / radius and the rise there; the dye in a metre of it; its velocity.
uniform vec4 inflows[3 * DISTURBANCE_BATCH];

vec4 kernel(ivec2 cell, out vec4 dye)
{
    vec4 water = texelFetch(state, cell, 0);
    dye = texelFetch(tracer, cell, 0);
    float added = 0.0;
    vec2 momentum = vec2(0.0);
    for (int i = 0; i < inflow_count; i++) {
        vec4 inflow = inflows[3 * i];
        vec2 offset = ((vec2(cell) + 0.5) * cell_size - inflow.xy) * inflow.z;
        if (water.w == SOLID || any(greaterThanEqual(abs(offset), vec2(3.0))))
            continue;
        float rise = inflow.w * exp(-dot(offset, offset));
        added += rise;
        dye += rise * inflows[3 * i + 1];
        momentum += rise * (inflows[3 * i + 2].xy - water.yz);
    }
    water.x += added;
    vec2 is_open = vec2(has_face(cell, 0), has_face(cell, 1)) *
                   sign(vec2(shared_depth(water, fetch(state, cell + X)),
                             shared_depth(water, fetch(state, cell + Y))));
    water.yz += is_open * momentum / max(depth_of(water), dry_depth());
    return water;
}
