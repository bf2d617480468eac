// Where water enters and leaves: springs, drains, rain, and open edges.
#include "water/shallow/grid.glsl"

const bvec4 OPEN = bvec4(OPEN_LEFT, OPEN_RIGHT, OPEN_BOTTOM, OPEN_TOP);
const float SPONGE_STRENGTH = 6.0; // e-foldings in the time that a wave takes to cross the layer

uniform sampler2D drive;
uniform vec2 sponge_width; // in cells
uniform int spring_count;
// In pairs: the centre, 1 / radius, and the rise in m/s there; then the dye in a metre of water.
uniform vec4 springs[2 * MAX_SPRINGS];

float spring_rise(int index, ivec2 cell)
{
    vec4 spring = springs[2 * index];
    vec2 offset = ((vec2(cell) + 0.5) * cell_size - spring.xy) * spring.z;
    return all(lessThan(abs(offset), vec2(3.0))) ? dt * spring.w * exp(-dot(offset, offset)) : 0.0;
}

// A sponge layer lies along each open edge, where the bed is below rest. It damps the height and
// the velocity at one rate, which keeps the impedance, and so reflects little. This is the fraction
// that it leaves in a substep, at `position` in cells.
float sponge_factor(vec2 position, float floor_height)
{
    if (!any(OPEN))
        return 1.0;
    vec4 within = 1.0 - vec4(position, vec2(grid) - position).xzyw / max(sponge_width.xxyy, 1e-3);
    within = vec4(OPEN) * max(within, 0.0);
    // The speed of a wave twice as long as the layer is wide, or of the longest if they all agree.
    vec2 width = max(sponge_width, 1.0) * cell_size;
    vec2 depth = vec2(max(-floor_height, 0.0));
    if (DISPERSIVE == 1)
        depth = min(depth, width / 3.1415927);
    vec2 rate = SPONGE_STRENGTH * sqrt(GRAVITY * depth) / width;
    return exp(-dt * dot(within * within, rate.xxyy));
}

// The depth that leaves a cell through open edges in a substep. Flather's (1976) condition lets out
// the waves that are too long for the sponge. Above rest it is the critical flow over a weir.
float edge_outflow(ivec2 cell, vec4 water)
{
    if (!any(OPEN))
        return 0.0;
    vec4 on_edge = vec4(OPEN) * vec4(equal(cell.xxyy, ivec4(0, grid.x - 1, 0, grid.y - 1)));
    vec4 approach = vec4(-water.y, fetch(state, cell - X).y, -water.z, fetch(state, cell - Y).z);
    float depth = depth_of(water);
    vec4 courant = max(approach, sqrt(GRAVITY * min(depth, deepest))) * dt / cell_size.xxyy;
    float excess = texelFetch(drive, cell, 0).x - max(water.w, 0.0);
    return dot(on_edge, courant) * clamp(excess, -depth, depth);
}
