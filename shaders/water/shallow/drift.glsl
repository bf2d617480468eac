// Reads a field, the state and the fluid's velocity. Writes the field advected by that current,
// which crosses too many cells in a step for a flux. With STATE the field is the state, and the
// second target gets the equilibrium height of the vortices' dimples.
#include "common/advect.glsl"
#include "common/flow.glsl"
#include "water/churn.glsl"
#include "water/shallow/grid.glsl"

const float MAX_CHANGE = 0.25; // of the depth

uniform sampler2D field, velocity;
uniform float dimples;
uniform bool advects;

vec4 advected_at(ivec2 cell, int unused)
{
    return fetch(field, cell);
}

// The fluid knows nothing of the bed, so beside dry land and solids nothing drifts.
bool is_open_water(ivec2 cell, vec4 own)
{
    bool afloat = true;
    for (int i = 0; i < 4; i++)
        afloat = afloat && shared_depth(own, fetch(state, cell + ivec2(i & 1, i >> 1))) > 0.0;
    return afloat;
}

vec4 drifted(ivec2 cell)
{
    vec2 size = vec2(grid) * cell_size, uv = (vec2(cell) + 0.5) / vec2(grid);
    vec2 offset = -dt * flow_at(velocity, uv - 0.5 * dt * flow_at(velocity, uv) / size) / cell_size;
    offset = clamp(offset, vec2(2 - grid), vec2(grid - 2));
    bool moves = advects && is_open_water(cell + ivec2(floor(offset)), texelFetch(state, cell, 0));
    return moves ? advect(cell, offset, 0).value : texelFetch(field, cell, 0);
}

#if STATE
vec4 kernel(ivec2 cell, out vec4 dimple)
{
    vec2 size = vec2(grid) * cell_size, uv = (vec2(cell) + 0.5) / vec2(grid);
    dimple = vec4(dimples * dimple_height(flow_gradient(velocity, uv, size, 1.5), size));
    vec4 own = texelFetch(state, cell, 0), moved = drifted(cell);
    float limit = MAX_CHANGE * depth_of(own);
    vec2 is_open = vec2(has_face(cell, 0) * sign(shared_depth(own, fetch(state, cell + X))),
                        has_face(cell, 1) * sign(shared_depth(own, fetch(state, cell + Y))));
    return vec4(clamp(moved.x, own.x - limit, own.x + limit), mix(own.yz, moved.yz, is_open),
                own.w);
}
#else
vec4 kernel(ivec2 cell)
{
    return drifted(cell);
}
#endif
