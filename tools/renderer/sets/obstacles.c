/* The meshes of what stands in the water. */
#include "core/numeric.h"
#include "renderer/meshes/builder.h"
#include "renderer/picture.h"
#include "renderer/sets/waterside.h"

#define POST_HEIGHT 0.16f
#define WALL_HEIGHT 0.06f
#define MASK_CELLS 256 /* along a side, at most */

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

/* The most solid pixel of that cell, less a half. Row 0 is the bottom. */
static float cell_solidity(const image *mask, bool is_opaque, const int cells[2], int column,
                           int row)
{
    float most = 0;
    for (int y = row * mask->height / cells[1]; y < (row + 1) * mask->height / cells[1]; y++) {
        for (int x = column * mask->width / cells[0]; x < (column + 1) * mask->width / cells[0];
             x++)
            most = fmaxf(most, picture_solidity(mask, x, mask->height - 1 - y, is_opaque));
    }
    return most - 0.5f;
}

/* Its corners go anticlockwise, seen from above. */
static void build_top(builder *mesh, const vec2s *corners, int count)
{
    static const uint32_t FAN[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5};
    float positions[8][3];
    for (int i = 0; i < count; i++)
        memcpy(positions[i], point3(corners[i].x, WALL_HEIGHT, -corners[i].y).raw,
               sizeof positions[i]);
    builder_triangles(mesh, (mesh_arrays){positions[0], FAN, count, max_int(count - 2, 0)});
}

/* One of the marching squares: its solid part, and a side wherever the outline crosses it. */
static void build_square(builder *mesh, const vec2s corners[4], const float values[4], float depth)
{
    vec2s outline[8]; /* it has at most six */
    bool leaves[8] = {0};
    int count = 0;
    for (int i = 0; i < 4; i++) {
        float next = values[(i + 1) % 4];
        if (values[i] > 0)
            outline[count++] = corners[i];
        if ((values[i] > 0) != (next > 0)) {
            leaves[count] = values[i] > 0;
            outline[count++] =
                glms_vec2_lerp(corners[i], corners[(i + 1) % 4], values[i] / (values[i] - next));
        }
    }
    build_top(mesh, outline, count);
    for (int i = 0; i < count; i++) {
        vec2s along = glms_vec2_sub(outline[(i + 1) % count], outline[i]);
        if (!leaves[i] || glms_vec2_norm2(along) < 1e-12f)
            continue;
        vec3s across = point3(along.x, 0, -along.y);
        builder_quad(mesh, point3(outline[i].x, -depth, -outline[i].y), across,
                     point3(0, depth, 0));
        builder_quad(mesh, point3(outline[i].x, 0, -outline[i].y), across,
                     point3(0, WALL_HEIGHT, 0));
    }
}

/* Squares that are all solid are joined along the row. */
static void build_row(builder *mesh, const float *below, const float *above, int count, vec2s start,
                      vec2s cell, float depth)
{
    for (int first = 0, end; first < count - 1; first = end) {
        const float values[] = {below[first], below[first + 1], above[first + 1], above[first]};
        bool is_full = fminf(fminf(values[0], values[1]), fminf(values[2], values[3])) > 0;
        for (end = first + 1;
             is_full && end < count - 1 && fminf(below[end + 1], above[end + 1]) > 0;)
            end++;
        float left = start.x + (float)first * cell.x;
        float right = start.x + (float)end * cell.x;
        const vec2s corners[] = {{{left, start.y}},
                                 {{right, start.y}},
                                 {{right, start.y + cell.y}},
                                 {{left, start.y + cell.y}}};
        build_square(mesh, corners, values, depth);
    }
}

/* A small mask is enlarged, so that its corners stay square. Clear cells surround it. */
static void build_mask(builder *mesh, const image *mask, vec2s half, float depth)
{
    const int cells[] = {min_int(mask->width, MASK_CELLS), min_int(mask->height, MASK_CELLS)};
    const int repeats[] = {MASK_CELLS / cells[0], MASK_CELLS / cells[1]};
    const int counts[] = {cells[0] * repeats[0], cells[1] * repeats[1]};
    vec2s cell = {{2 * half.x / (float)counts[0], 2 * half.y / (float)counts[1]}};
    bool is_opaque = picture_is_opaque(mask);
    float rows[2][MASK_CELLS + 2];
    for (int y = -1; y <= counts[1]; y++) {
        float *row = rows[(y + 1) % 2];
        for (int x = -1; x <= counts[0]; x++) {
            bool is_inside = x >= 0 && x < counts[0] && y >= 0 && y < counts[1];
            row[x + 1] = is_inside
                             ? cell_solidity(mask, is_opaque, cells, x / repeats[0], y / repeats[1])
                             : -0.5f;
        }
        vec2s start = {{-half.x - cell.x / 2, ((float)y - 0.5f) * cell.y - half.y}};
        if (y >= 0)
            build_row(mesh, rows[y % 2], row, counts[0] + 2, start, cell, depth);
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
