// Reads the state and the fluid's velocity. Writes the state advected, with foam added where the
// strain is high; and the equilibrium height of the vortices' dimples.
#include "common/advect.glsl"
#include "common/flow.glsl"
#include "water/churn.glsl"
#include "water/ripples/grid.glsl"

uniform sampler2D velocity;
uniform float dt, dimples, foaming;
uniform bool advects;

// Water that enters the domain is flat.
vec4 advected_at(ivec2 cell, int unused)
{
    return state_at(cell) * vec4(vec3(is_inside(cell)), 1.0);
}

// A solid holds zeros, so next to one this only removes energy. Foam stays where it is there.
vec4 advect_state(ivec2 cell, vec2 offset)
{
    vec4 value = advect(cell, offset, 0).value;
    ivec2 base = cell + ivec2(floor(offset));
    vec2 f = offset - floor(offset);
    float clear =
        mix(mix(is_clear_of_solids(base), is_clear_of_solids(base + ivec2(1, 0)), f.x),
            mix(is_clear_of_solids(base + ivec2(0, 1)), is_clear_of_solids(base + 1), f.x), f.y);
    return vec4(value.xyz, clear < 0.99 ? state_at(cell).w : value.w);
}

vec4 kernel(ivec2 cell, out vec4 dimple)
{
    vec2 size = vec2(grid) * cell_size, uv = (vec2(cell) + 0.5) / vec2(grid);
    vec2 flow = flow_at(velocity, uv);
    vec4 value = state_at(cell);
    if (advects) {
        vec2 offset = -dt * flow_at(velocity, uv - 0.5 * dt * flow / size) / cell_size;
        value = advect_state(cell, clamp(offset, -vec2(grid), vec2(grid)));
    }

    mat2 gradient = flow_gradient(velocity, uv, size, 1.5);
    dimple = vec4(dimples * dimple_height(gradient, size));
    float rate = foaming * FOAM_RATE * gradient_churn(flow, gradient);
    value.w += (1.0 - value.w) * (1.0 - exp(-rate * dt));
    return value * openness(cell);
}
