// Reads the state and the fluid's velocity. Writes the state advected, with foam added where the
// strain is high; and the equilibrium height of the vortices' dimples.
#include "common/advect.glsl"
#include "common/flow.glsl"
#include "water/grid.glsl"

const float GRAVITY = 9.81;
// Shares of the domain's shorter side. Without a limit, fast stirring would empty the pool.
const float VORTEX_RADIUS = 0.02, MAX_DIMPLE_DEPTH = 0.005;
const vec2 CHURN = vec2(4.0, 30.0); // m/s^2: speed times strain at which foam starts, and is full
const float FOAM_RATE = 5.0;        // 1/s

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

    // A vortex of radius R that turns at w has a dimple (w R)^2 / 2g deep, and where the flow only
    // turns, w^2 is the determinant of its gradient.
    mat2 gradient = flow_gradient(velocity, uv, size, 1.5);
    float side = min(size.x, size.y), radius = VORTEX_RADIUS * side;
    float depth = max(determinant(gradient), 0.0) * radius * radius / (2.0 * GRAVITY);
    dimple = vec4(-dimples * depth / (1.0 + depth / (MAX_DIMPLE_DEPTH * side)));

    float strain = length(vec2(gradient[0].x - gradient[1].y, gradient[0].y + gradient[1].x));
    float rate = foaming * FOAM_RATE * smoothstep(CHURN.x, CHURN.y, length(flow) * strain);
    value.w += (1.0 - value.w) * (1.0 - exp(-rate * dt));
    return value * openness(cell);
}
