// Tarn's sph, for a host's shaders: see tarn/sph.h.

vec3 tarn_grid_unit(mat4 to_unit_cube, vec3 position)
{
    return (to_unit_cube * vec4(position, 1.0)).xyz;
}

// With open walls, space is folded onto the grid, which keeps neighbours together.
vec3 tarn_grid_fold(vec3 unit)
{
    return abs(unit - 2.0 * floor(0.5 * unit + 0.5));
}

// What is outside is filed at the edge, so it still finds all its neighbours.
ivec3 tarn_grid_cell(vec3 unit, ivec3 cells)
{
    return clamp(ivec3(clamp(unit, 0.0, 1.0) * vec3(cells)), ivec3(0), cells - 1);
}

uint tarn_grid_index(ivec3 cell, ivec3 cells)
{
    return uint((cell.z * cells.y + cell.y) * cells.x + cell.x);
}

// The 27 cells around one are nine rows of three, and the particles of a row lie together. This
// gives the index of a row's first cell, and of the one after its last.
uvec2 tarn_grid_row(ivec3 cell, ivec3 cells, int row)
{
    ivec3 middle = cell + ivec3(0, row % 3 - 1, row / 3 - 1);
    if (any(greaterThanEqual(uvec2(middle.yz), uvec2(cells.yz))))
        return uvec2(0u);
    return tarn_grid_index(middle, cells) +
           uvec2(cell.x > 0 ? -1 : 0, cell.x + 1 < cells.x ? 2 : 1);
}

// clang-format off
#define TARN_GRID_COUNT(counts, index) atomicAdd(counts[index], 1u)
#define TARN_GRID_WALK(other, starts, cell, cells) for (int tarn_row = 0; tarn_row < 9; tarn_row++) for (uint other = starts[tarn_grid_row(cell, cells, tarn_row).x], tarn_end = starts[tarn_grid_row(cell, cells, tarn_row).y]; other < tarn_end; other++)
// clang-format on
