// For passes that fill a grid from an older one, which may be of another size or in another place.
uniform vec2 old_scale, old_shift; // from a position in cells to the older grid's
uniform ivec2 old_grid;            // zeros if there is none

ivec2 old_cell(ivec2 cell)
{
    return ivec2(floor((vec2(cell) + 0.5) * old_scale + old_shift));
}

bool was_covered(ivec2 cell)
{
    ivec2 old = old_cell(cell);
    return all(greaterThanEqual(old, ivec2(0))) && all(lessThan(old, old_grid));
}

vec4 old_value(sampler2D field, ivec2 cell)
{
    return texelFetch(field, max(min(old_cell(cell), old_grid - 1), 0), 0);
}
