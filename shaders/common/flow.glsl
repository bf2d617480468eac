// Reading a fluid's staggered velocity texture from outside the fluid. `uv` runs over the domain.
#include "common/filter.glsl"

vec2 flow_cells(sampler2D velocity)
{
    return vec2(textureSize(velocity, 0) - 1);
}

vec2 flow_at(sampler2D velocity, vec2 uv)
{
    vec2 position = uv * flow_cells(velocity);
    return vec2(bilinear(velocity, position - vec2(0.0, 0.5)).x,
                bilinear(velocity, position - vec2(0.5, 0.0)).y);
}

// Column 0 is the change along x and column 1 along y, in 1/s, measured `reach` cells
// either way.
mat2 flow_gradient(sampler2D velocity, vec2 uv, vec2 size, float reach)
{
    vec2 delta = reach / flow_cells(velocity);
    vec2 across = vec2(delta.x, 0.0), up = vec2(0.0, delta.y);
    return mat2((flow_at(velocity, uv + across) - flow_at(velocity, uv - across)) /
                    (2.0 * delta.x * size.x),
                (flow_at(velocity, uv + up) - flow_at(velocity, uv - up)) /
                    (2.0 * delta.y * size.y));
}
