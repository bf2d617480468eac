// Reads the state, a batch of disturbances, and what the fluid's current added to the volume.
// Writes the state with that taken off, and disturbed by fluxes through the faces, which conserve
// volume.
#include "water/displacement.glsl"
#include "water/shallow/head.glsl"

uniform sampler2D total;
uniform bool removes_gain;

vec4 kernel(ivec2 cell)
{
    vec4 water = texelFetch(state, cell, 0);
    Neighbors around = neighbors_of(cell, water);
    if (removes_gain) {
        vec2 sums = texelFetch(total, ivec2(0), 0).xy;
        water.x -= depth_of(water) * clamp(sums.x / max(sums.y, 1e-20), -0.25, 0.25);
    }
    vec4 inner =
        vec4(lessThan(cell.xxyy * ivec4(1, -1, 1, -1), ivec4(grid.x - 1, 0, grid.y - 1, 0)));
    vec4 leaving = displaced_depths(cell, cell_size) * inner;
    // A face passes at most a seventh of its depth, so no cell is emptied.
    vec4 limit = around.depth / 7.0;
    water.x -= dot(clamp(leaving, -limit, limit), vec4(1.0));
    return water;
}
