/* What the pool and the land share: the obstacles, and the light in and under the water. */
#ifndef TARN_RENDERER_SETS_WATERSIDE_H
#define TARN_RENDERER_SETS_WATERSIDE_H

#include "core/color.h"
#include "geometry/aabb.h"
#include "io/image.h"
#include "renderer/pass.h"
#include "renderer/sets/layout.h"

/* They are built again when an obstacle's shape changes. */
typedef struct obstacle_meshes {
    gpu_pool pool;
    gpu_mesh meshes[TARN_MAX_OBSTACLES];
    tarn_obstacle built[TARN_MAX_OBSTACLES];
    int count;
    int64_t mask_version;
} obstacle_meshes;

typedef struct waterside {
    pool_layout layout;
    obstacle_meshes obstacles;
    gpu_program *compute_sunlight; /* NULL with no shadows */
    gpu_program *shade;            /* NULL unless it is baked */

    /* Of the frame that is being drawn. */
    vec3s sunbeam; /* toward the sun, from under the water */
    aabb reshaped; /* where the ground's height is not known */
    linear_color fog;
    int32_t has_caustics, has_high_water;
    gpu_input inputs[14];
} waterside;

struct render_stage;

/* Each is a part of the set's function of that name. */
void waterside_load(struct render_stage *stage);
void waterside_build(struct render_stage *stage);
void waterside_begin_frame(struct render_stage *stage);

void waterside_draw_obstacles(const struct render_stage *stage, const render_pass *pass);

/* obstacles.c: about its centre, in stage units. */
gpu_mesh waterside_build_obstacle(gpu_pool *pool, const pool_layout *layout,
                                  const tarn_obstacle *obstacle, const image *mask);

#endif
