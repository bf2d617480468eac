// A box of voxels around the tank, kept in a 2D texture. Each texel holds four slices along z, and
// the tiles of such slices lie in rows. A cell is 4 x 4 x 4 voxels, and cells are laid out alike.
const float MARGIN = 8.0; // voxels around the tank; src/effects/sph/draw/level_set.c has this too
const float LEVEL = 0.42; // of the density at rest, at the surface
const float BULK_SCALE = 16.0; // of the sums in cells, which may be in fixed point

uniform ivec3 voxel_cells;
uniform int row_shift; // a row has 1 << this many tiles
uniform float voxel_size;

// A voxel's centre is at whole numbers.
vec3 voxel_of(vec3 place)
{
    return place / voxel_size + MARGIN;
}

// In cells.
ivec2 tile_corner(int tile)
{
    return voxel_cells.xy * ivec2(tile & ((1 << row_shift) - 1), tile >> row_shift);
}

// The place in its tile, and the tile, of a texel of a texture with `side` of them across a cell.
ivec3 split_texel(ivec2 texel, int side)
{
    ivec2 tile = texel / (side * voxel_cells.xy);
    return ivec3(texel - tile * side * voxel_cells.xy, (tile.y << row_shift) + tile.x);
}

vec4 fetch_tiled(sampler2D tiles, ivec3 at, int side)
{
    at = clamp(at, ivec3(0), voxel_cells * ivec3(side, side, 1) - 1);
    return texelFetch(tiles, side * tile_corner(at.z) + at.xy, 0);
}
