// Bilinear prolongation, where there are no solids. A cell of the coarser level is a texel of the
// finer. The chosen level must be the coarser one.
#include "solve/operator.glsl"

// The includer defines this: a texel of the coarser level's x.
vec4 coarse_texel(ivec2 texel);

#if WRAP_X || WRAP_Y
float coarse_cell(ivec2 cell)
{
    cell = ivec2(WRAP_X == 1 ? wrap_index(cell.x, cells.x) : cell.x,
                 WRAP_Y == 1 ? wrap_index(cell.y, cells.y) : cell.y);
    return lane_of(coarse_texel(clamp(cell, ivec2(0), cells - 1) >> 1), cell);
}

vec3 coarse_column(ivec2 cell)
{
    return vec3(coarse_cell(cell - Y), coarse_cell(cell), coarse_cell(cell + Y));
}

mat3 cells_around(ivec2 cell)
{
    return mat3(coarse_column(cell - X), coarse_column(cell), coarse_column(cell + X));
}
#else
// Element [x][y] is the cell at `cell` + (x - 1, y - 1). They lie in four texels.
mat3 cells_around(ivec2 cell)
{
    ivec2 low = max(cell - 1, 0) >> 1, high = min(cell + 1, cells - 1) >> 1;
    vec4 south_west = coarse_texel(low), south_east = coarse_texel(ivec2(high.x, low.y));
    vec4 north_west = coarse_texel(ivec2(low.x, high.y)), north_east = coarse_texel(high);
    bool is_odd = (cell.y & 1) == 1;
    vec3 a = is_odd ? vec3(south_west.xz, north_west.x) : vec3(south_west.z, north_west.xz);
    vec3 b = is_odd ? vec3(south_west.yw, north_west.y) : vec3(south_west.w, north_west.yw);
    vec3 c = is_odd ? vec3(south_east.xz, north_east.x) : vec3(south_east.z, north_east.xz);
    vec3 d = is_odd ? vec3(south_east.yw, north_east.y) : vec3(south_east.w, north_east.yw);
    return (cell.x & 1) == 1 ? mat3(a, b, c) : mat3(b, c, d);
}
#endif

// Along one axis, the weights of a cell and its two neighbours in its children, and in the child
// beside each of them. Past a border that does not wrap, x is zero.
mat3x4 weights_along(int cell, int axis)
{
    int last = cells[axis] - 1;
    bool wraps = (axis == 0 ? WRAP_X : WRAP_Y) == 1;
    vec2 has = vec2(wraps || cell > 0, wraps || cell < last);
    vec3 width = vec3(width_of(cell > 0 ? cell - 1 : last, axis), width_of(cell, axis),
                      width_of(cell < last ? cell + 1 : 0, axis));
    // Each child's centre is half of its sibling's width away from the parent's.
    vec3 second = max(width - 0.5, 0.0), has_second = sign(second);
    vec4 fraction = vec4(0.25 * has_second.x, 0.5 * second.y, 0.25 * has_second.y, 0.5 * second.z) *
                    vec2(inverse_distance_at(cell, axis), inverse_distance_at(cell + 1, axis)).xxyy;
    return mat3x4(
        has.x * vec4(1.0 - fraction.x, fraction.y, 0.0, 0.0),
        vec4(has.x * fraction.x, 1.0 - fraction.y, has_second.y - fraction.z, has.y * fraction.w),
        has.y * vec4(0.0, 0.0, fraction.z, 1.0 - fraction.w));
}

// The seam is left for the caller to set.
Block interpolate(mat3 coarse, mat3x4 along_x, mat3x4 along_y)
{
    mat4 fine = along_y * coarse * transpose(along_x);
    return Block(vec4(fine[1].y, fine[2].y, fine[1].z, fine[2].z), fine[0].yz, fine[3].yz,
                 vec2(fine[1].x, fine[2].x), vec2(fine[1].w, fine[2].w), bvec2(false));
}

Block prolonged(ivec2 cell)
{
    const mat3x4 EVEN = mat3x4(3, 1, 0, 0, 1, 3, 3, 1, 0, 0, 1, 3) / 4.0;
    mat3 coarse = cells_around(cell);
    // Nearly every cell is away from the borders, where there is nothing to work out.
    if (SHORTCUTS == 1 && all(greaterThan(cell, ivec2(0))) && all(lessThan(cell + 2, cells)))
        return interpolate(coarse, EVEN, EVEN);
    return interpolate(coarse, weights_along(cell.x, 0), weights_along(cell.y, 1));
}
