// Reads the state and the fluid's velocity. Writes the state carried along, pulled down in
// vortices, and foaming where the flow churns.
#include "common/carry.glsl"
#include "common/flow.glsl"
#include "water/grid.glsl"

const float GRAVITY = 9.81;
const float SHARPEST_DIMPLE = 0.05; // curvature times cell size
const vec2 CHURN = vec2(4.0, 30.0); // m/s²: speed times strain at which foam starts, and is full
const float FOAM_RATE = 5.0;        // 1/s

uniform sampler2D velocity;
uniform float dt, wave_speed, dimples, foaming;
uniform bool carries;

vec4 carried_at(ivec2 cell, int unused)
{
    return state_at(cell);
}

vec4 kernel(ivec2 cell)
{
    vec2 size = vec2(grid) * cell_size, uv = (vec2(cell) + 0.5) / vec2(grid);
    vec2 flow = flow_at(velocity, uv);
    vec4 value = state_at(cell);
    if (carries) {
        vec2 offset = -dt * flow_at(velocity, uv - 0.5 * dt * flow / size) / cell_size;
        vec4 arriving = carry(cell, clamp(offset, -vec2(grid), vec2(grid)), 0).value;
        value = OBSTACLES == 1 && arriving.w < 0.99 ? value : arriving;
    }

    // At rest the surface stands at pressure / g, and the pressure's Laplacian is twice the
    // determinant of the velocity's gradient.
    mat2 gradient = flow_gradient(velocity, uv, size, 1.0);
    float curvature = dimples * 2.0 * determinant(gradient) / GRAVITY;
    curvature /= length(vec2(1.0, curvature * cell_size.x / SHARPEST_DIMPLE));
    value.y -= dt * wave_speed * wave_speed * curvature;

    float strain = length(vec2(gradient[0].x - gradient[1].y, gradient[0].y + gradient[1].x));
    float rate = foaming * FOAM_RATE * smoothstep(CHURN.x, CHURN.y, length(flow) * strain);
    value.z += (1.0 - value.z) * (1.0 - exp(-rate * dt));
    return pack_state(value.xyz, cell);
}
