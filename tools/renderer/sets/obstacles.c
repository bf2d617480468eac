/* The meshes of what stands in the water. */
#include "core/numeric.h"
#include "renderer/builder.h"
#include "renderer/picture.h"
#include "renderer/sets/waterside.h"

#define POST_HEIGHT 0.16f
#define WALL_HEIGHT 0.06f
#define MASK_CELLS 192 /* along a side, at most */

static void build_post(builder *mesh, float radius, float depth)
{
    float bevel = fminf(0.012f, radius / 3);
    const vec2s profile[] = {{{radius, -depth}},
                             {{radius, 0}},
                             {{radius, POST_HEIGHT - 1.2f * bevel}},
                             {{radius, POST_HEIGHT - bevel}},
                             {{radius - bevel, POST_HEIGHT}},
                             {{radius - 1.2f * bevel, POST_HEIGHT}},
                             {{0, POST_HEIGHT}}};
    builder_lathe(mesh, profile, COUNT_OF(profile), 0, 1);
}

/* In two parts that meet at the waterline, where the sun's rays bend. */
static void build_block(builder *mesh, vec2s low, vec2s high, float depth, float bevel)
{
    builder_box(mesh, point3(low.x, -depth, -high.y), point3(high.x, 0, -low.y), 0);
    builder_box(mesh, point3(low.x, -bevel, -high.y), point3(high.x, WALL_HEIGHT, -low.y), bevel);
}

/* Whether any pixel of that cell is solid. Row 0 is the bottom. */
static bool cell_is_solid(const image *mask, bool is_opaque, const int cells[2], int column,
                          int row)
{
    for (int y = row * mask->height / cells[1]; y < (row + 1) * mask->height / cells[1]; y++) {
        for (int x = column * mask->width / cells[0]; x < (column + 1) * mask->width / cells[0];
             x++) {
            if (picture_solidity(mask, x, mask->height - 1 - y, is_opaque) > 0.5f)
                return true;
        }
    }
    return false;
}

/* A block for each run of solid cells in a row. */
static void build_mask(builder *mesh, const image *mask, vec2s half, float depth)
{
    const int cells[] = {min_int(mask->width, MASK_CELLS), min_int(mask->height, MASK_CELLS)};
    vec2s cell = {{2 * half.x / (float)cells[0], 2 * half.y / (float)cells[1]}};
    bool is_opaque = picture_is_opaque(mask);
    for (int row = 0; row < cells[1]; row++) {
        for (int start = 0, end = 0; start < cells[0]; start = ++end) {
            while (end < cells[0] && cell_is_solid(mask, is_opaque, cells, end, row))
                end++;
            vec2s low = {{(float)start * cell.x - half.x, (float)row * cell.y - half.y}};
            if (end > start)
                build_block(mesh, low, (vec2s){{(float)end * cell.x - half.x, low.y + cell.y}},
                            depth, 0);
        }
    }
}

gpu_mesh waterside_build_obstacle(gpu_pool *pool, const pool_layout *layout,
                                  const tarn_obstacle *obstacle, const image *mask)
{
    builder mesh = builder_start(0.6f);
    mesh.color = builder_color(0xe0d4be, 0.9f);
    vec2s half = {{obstacle->size[0] / 2 / layout->unit, obstacle->size[1] / 2 / layout->unit}};
    if (obstacle->shape == TARN_OBSTACLE_CIRCLE)
        build_post(&mesh, obstacle->radius / layout->unit, layout->depth);
    else if (obstacle->shape == TARN_OBSTACLE_BOX)
        build_block(&mesh, glms_vec2_negate(half), half, layout->depth,
                    fminf(0.006f, fminf(half.x, half.y) / 2));
    else
        build_mask(&mesh, mask, half, layout->depth);
    return builder_finish(&mesh, pool, "obstacle");
}
