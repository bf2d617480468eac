#include "geometry/obstacles.h"

#include "core/error.h"
#include "core/table.h"

#include <string.h>

#define BATCH 32

#define PARAMS tarn_obstacle
static const char *const SHAPES[] = {"circle", "box", "mask", NULL};
/* clang-format off */
static const tarn_param ROWS[] = {
    {PARAM_CHOICE(shape, TARN_OBSTACLE_CIRCLE, SHAPES, "The shape of its outline.")},
    {PARAM(FLOAT, position), {0, 0}, {-MAX_POSITION, MAX_POSITION}, {0, 2}, "m",
        "Where its centre is in the domain."},
    {PARAM(FLOAT, radius), {0.1}, {1e-6, 1e5}, {0.01, 0.5}, "m", "The radius of a circle."},
    {PARAM(FLOAT, size), {0.2, 0.2}, {1e-6, 1e5}, {0.01, 2}, "m",
        "The full extent of a box or a mask."},
    {PARAM(FLOAT, rotation_degrees), {0}, {-1e6, 1e6}, {-180, 180}, "°",
        "How far it is turned, anticlockwise."},
    {PARAM(FLOAT, velocity), {0, 0}, {-1000, 1000}, {-2, 2}, "m/s",
        "Its velocity, which it gives to the liquid that it touches."},
    {PARAM(FLOAT, spin_degrees), {0}, {-1e5, 1e5}, {-360, 360}, "°/s",
        "Its angular velocity, anticlockwise."},
    {PARAM_OBJECT(mask, "A texture that is solid where red is over 0.5.")},
};
/* clang-format on */
DEFINE_TABLE(tarn_obstacle_table, "obstacle", ROWS)

static tarn_status check_mask(tarn_context *context, uint32_t mask)
{
    return tarn_gpu_check_texture(context, "obstacle.mask", mask, NULL, tarn_gpu_error(context));
}

tarn_status tarn_obstacles_import(tarn_context *context, const tarn_obstacle *obstacles, int count,
                                  obstacle_list *list)
{
    tarn_error *error = tarn_gpu_error(context);
    obstacle_list ours = {.count = count};
    if (tarn_params_import_array(tarn_obstacle_table(), obstacles, count, TARN_MAX_OBSTACLES,
                                 ours.items, error))
        return TARN_ERROR_INVALID;
    for (int i = 0; i < count; i++) {
        if (ours.items[i].shape != TARN_OBSTACLE_MASK)
            continue;
        if (!ours.items[i].mask)
            return tarn_fail(error, TARN_ERROR_INVALID,
                             "obstacle.shape is mask, but it has no mask");
        if (check_mask(context, ours.items[i].mask))
            return TARN_ERROR_INVALID;
    }
    if (list)
        *list = ours;
    return TARN_OK;
}

bool tarn_obstacles_have_motion(const obstacle_list *list)
{
    for (const tarn_obstacle *item = list->items; item < list->items + list->count; item++) {
        if (item->velocity[0] != 0 || item->velocity[1] != 0 || item->spin_degrees != 0)
            return true;
    }
    return false;
}

bool tarn_obstacles_are_same(const obstacle_list *a, const obstacle_list *b)
{
    bool same = a->count == b->count;
    for (int i = 0; i < a->count && same; i++)
        same = a->items[i].shape != TARN_OBSTACLE_MASK &&
               same_bytes(&a->items[i], &b->items[i], sizeof a->items[i]);
    return same;
}

void tarn_obstacle_extrapolate(tarn_obstacle *obstacle, double seconds)
{
    for (int axis = 0; axis < 2; axis++)
        obstacle->position[axis] += (float)(obstacle->velocity[axis] * seconds);
    obstacle->rotation_degrees =
        (float)fmod(obstacle->rotation_degrees + obstacle->spin_degrees * seconds, 360);
}

void tarn_obstacles_drop_deleted_masks(tarn_context *context, obstacle_list *list)
{
    for (tarn_obstacle *obstacle = list->items; obstacle < list->items + list->count; obstacle++) {
        if (obstacle->shape == TARN_OBSTACLE_MASK &&
            tarn_gpu_report(context, check_mask(context, obstacle->mask)))
            obstacle->mask = 0;
    }
}

solid_map tarn_solid_map_create(gpu_pool *pool, const int32_t grid[2])
{
    solid_map map = {.cells = tarn_gpu_pair(pool, "solid map", grid[0], grid[1], GPU_RGBA16F)};
    map.rasterize =
        tarn_gpu_kernel(pool, "common/obstacles.glsl", "BATCH=" TEXT_OF(BATCH), GPU_RGBA16F);
    return map;
}

typedef struct obstacle_batch {
    int count;
    uint32_t mask;
    float placement[BATCH][4], extent[BATCH][4], motion[BATCH][2];
} obstacle_batch;

/* Takes as many obstacles as one pass can draw: at most BATCH, with one mask among them. */
static void fill_batch(obstacle_batch *batch, const tarn_obstacle *obstacles, int count)
{
    bool has_mask = false;
    batch->mask = 0;
    for (batch->count = 0; batch->count < min_int(count, BATCH); batch->count++) {
        const tarn_obstacle *obstacle = &obstacles[batch->count];
        if (obstacle->shape == TARN_OBSTACLE_MASK) {
            if (has_mask && batch->mask != obstacle->mask)
                return;
            has_mask = true;
            batch->mask = obstacle->mask;
        }
        float angle = to_radians(obstacle->rotation_degrees);
        float half_width =
            obstacle->shape == TARN_OBSTACLE_CIRCLE ? obstacle->radius : obstacle->size[0] / 2;
        float placement[] = {obstacle->position[0], obstacle->position[1], cosf(angle),
                             sinf(angle)};
        float extent[] = {half_width, obstacle->size[1] / 2, (float)obstacle->shape,
                          to_radians(obstacle->spin_degrees)};
        memcpy(batch->placement[batch->count], placement, sizeof placement);
        memcpy(batch->extent[batch->count], extent, sizeof extent);
        memcpy(batch->motion[batch->count], obstacle->velocity, sizeof obstacle->velocity);
    }
}

void tarn_solid_map_draw(solid_map *map, const obstacle_list *list, const float cell_size[2])
{
    obstacle_batch batch;
    int done = 0;
    do { /* an empty list clears the map */
        fill_batch(&batch, list->items + done, list->count - done);
        tarn_gpu_advance(
            map->rasterize, &map->cells,
            GPU_INPUTS(GPU_FIELD("solid", map->cells.now),
                       GPU_TEXTURE("mask", batch.mask, GPU_NEAREST),
                       GPU_ARRAY("cell_size", cell_size, 2), GPU_INTS("first_batch", done == 0),
                       GPU_INTS("keep_history", map->moved), GPU_INTS("count", batch.count),
                       GPU_ARRAY("placement", batch.placement, 4 * batch.count),
                       GPU_ARRAY("extent", batch.extent, 4 * batch.count),
                       GPU_ARRAY("motion", batch.motion, 2 * batch.count)));
        done += batch.count;
    } while (done < list->count);
    map->moved = true;
}

void tarn_obstacles_archive(archive *stream, obstacle_list *list)
{
    stream->part = "the obstacles";
    for (int i = list->count; i < TARN_MAX_OBSTACLES && !stream->is_trusted; i++)
        list->items[i].mask = 0;
    tarn_archive_int(stream, &list->count, 0, TARN_MAX_OBSTACLES);
    for (int i = 0; i < list->count; i++)
        tarn_archive_params(stream, tarn_obstacle_table(), &list->items[i]);
}

void tarn_solid_map_archive(archive *stream, tarn_context *context, solid_map *map)
{
    tarn_archive_expect(stream, "reserve_obstacles", &(int32_t){map->cells.now.texture != 0}, 1);
    tarn_archive_field(stream, context, &map->cells.now);
    tarn_archive_bool(stream, &map->moved);
}
