// Between a host's velocity, at the cells' centres, and the faces. Interpolation is cubic where its
// four values lie in the fluid, and linear elsewhere.
#include "fluid/domain.glsl"

uniform sampler2D centres;

bool holds_fluid(ivec2 cell)
{
    bvec2 inside = bvec2(cell.x >= 0 && cell.x < grid.x, cell.y >= 0 && cell.y < grid.y);
    return (inside.x || WRAPS.x) && (inside.y || WRAPS.y) && !is_solid(cell);
}

// Halfway between the middle two.
float midpoint(vec4 values, bool is_cubic)
{
    return dot(values, is_cubic ? vec4(-1.0, 9.0, 9.0, -1.0) / 16.0 : vec4(0.0, 0.5, 0.5, 0.0));
}

// Before any boundary condition: on an edge or a solid it is extrapolated from the fluid.
float host_velocity(ivec2 face, int axis)
{
    vec4 values, is_fluid;
    for (int i = 0; i < 4; i++) {
        ivec2 cell = face + (i - 2) * unit(axis);
        values[i] = texelFetch(centres, wrap_or_clamp(cell, grid), 0)[axis];
        is_fluid[i] = float(holds_fluid(cell));
    }
    if (is_fluid.y == 0.0)
        return is_fluid.w == 1.0 ? 1.5 * values.z - 0.5 * values.w : values.z;
    if (is_fluid.z == 0.0)
        return is_fluid.x == 1.0 ? 1.5 * values.y - 0.5 * values.x : values.y;
    return midpoint(values, is_fluid == vec4(1.0));
}
