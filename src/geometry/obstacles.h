/* Obstacles, and the map of solid cells that they make on a grid: see common/obstacles.glsl. */
#ifndef TARN_GEOMETRY_OBSTACLES_H
#define TARN_GEOMETRY_OBSTACLES_H

#include "gpu/archive.h"

typedef struct obstacle_list {
    int count;
    tarn_obstacle items[TARN_MAX_OBSTACLES];
} obstacle_list;

typedef struct solid_map {
    gpu_pair cells;
    gpu_program *rasterize;
    bool moved; /* since the owner's last step, which clears this */
} solid_map;

/* Checks a host's array, whose stride is its structs' size. `list` may be NULL, to check only. */
tarn_status tarn_obstacles_import(tarn_context *context, const tarn_obstacle *obstacles, int count,
                                  obstacle_list *list);

bool tarn_obstacles_have_motion(const obstacle_list *list);

/* A mask is never the same, since the host may have drawn into it. */
bool tarn_obstacles_are_same(const obstacle_list *a, const obstacle_list *b);

/* Empties each mask that the host has deleted, and logs it. Call it before a kept list is drawn
 * again, and before allocating, since a new texture may take the deleted one's name. */
void tarn_obstacles_drop_deleted_masks(tarn_context *context, obstacle_list *list);

solid_map tarn_solid_map_create(gpu_pool *pool, const int32_t grid[2]);
void tarn_solid_map_draw(solid_map *map, const obstacle_list *list, const float cell_size[2]);

/* A loaded obstacle takes the mask of the one that is in its place, or else has none. */
void tarn_obstacles_archive(archive *stream, obstacle_list *list);
void tarn_solid_map_archive(archive *stream, tarn_context *context, solid_map *map);

#endif
