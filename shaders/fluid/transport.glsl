// Advection of a field on the dye's grid, which never crosses a solid. The includer defines
// advected_at.
#include "fluid/advect.glsl"
#include "fluid/trace.glsl"

uniform bool solids_moved;

// Past an inflow the fluid is clear.
vec4 dye_texel(sampler2D field, ivec2 texel)
{
    bvec4 entering = bvec4(LEFT == INFLOW && texel.x < 0, RIGHT == INFLOW && texel.x >= dye_grid.x,
                           BOTTOM == INFLOW && texel.y < 0, TOP == INFLOW && texel.y >= dye_grid.y);
    return any(entering) ? vec4(0.0) : texelFetch(field, wrap_or_clamp(texel, dye_grid), 0);
}

bool was_solid(ivec2 cell)
{
    return solids_moved && solid_at(cell).g > 0.5;
}

// 1 if a texel near the cell `home` holds fluid that is joined to it, and not just at a corner.
float is_reachable(ivec2 texel, ivec2 home)
{
    ivec2 cell = cell_of_dye(texel);
    bool cut_off = is_solid(ivec2(cell.x, home.y)) && is_solid(ivec2(home.x, cell.y));
    return float(!is_solid(cell) && !was_solid(cell) && !cut_off);
}

// Beside a solid: linear, among the texels that can be reached.
Advected advect_around_solids(ivec2 texel, vec2 offset, ivec2 home, int source)
{
    ivec2 a = texel + ivec2(floor(offset)), b = a + unit(0), c = a + unit(1), d = a + 1;
    vec4 reachable = vec4(is_reachable(a, home), is_reachable(b, home), is_reachable(c, home),
                          is_reachable(d, home));
    if (reachable == vec4(1.0))
        return advect(texel, offset, source);

    vec2 f = offset - floor(offset);
    vec4 weight = reachable * vec2(1.0 - f.x, f.x).xyxy * vec2(1.0 - f.y, f.y).xxyy;
    float total = dot(weight, vec4(1.0));
    if (total < 1e-6)
        return Advected(advected_at(texel, source), vec4(0.0));
    mat4 corners = mat4(advected_at(a, source), advected_at(b, source), advected_at(c, source),
                        advected_at(d, source));
    return Advected(corners * (weight / total), vec4(0.0));
}

struct Departure {
    vec2 offset; // in texels
    ivec2 cell;
    bool is_solid; // the texel that it would arrive at
};

// `offset` is the backtrace in cells, as if there were no solids.
Departure find_departure(ivec2 texel, vec2 offset)
{
    vec2 texels_per_cell = vec2(dye_grid) / vec2(grid);
    ivec2 home = cell_of_dye(texel);
#if OBSTACLES
    if (is_solid(home))
        return Departure(vec2(0.0), home, true);
    // A cell that a solid has just left fills from the fluid that follows it.
    if (was_solid(home))
        offset += offset / max(length(offset), 1e-9);
    Trace trace = trace_to_solid(dye_position(texel), offset);
    return Departure(offset * (trace.fraction * texels_per_cell), trace.last, false);
#else
    return Departure(offset * texels_per_cell, home, false);
#endif
}

Departure find_departure(ivec2 texel)
{
    return find_departure(texel, trace_back(dye_position(texel)));
}

Advected transport(ivec2 texel, Departure from, int source)
{
#if OBSTACLES
    if (from.is_solid)
        return Advected(vec4(0.0), vec4(0.0));
    vec2 texels_per_cell = vec2(dye_grid) / vec2(grid);
    if (SHORTCUTS == 0 ||
        clearance_at(from.cell) <= 1.0 + 1.0 / min(texels_per_cell.x, texels_per_cell.y))
        return advect_around_solids(texel, from.offset, from.cell, source);
#endif
    return advect_on_grid(dye_grid, texel, from.offset, source);
}
