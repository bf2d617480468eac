/* The stage's geometry. */
#ifndef TARN_RENDERER_SET_H
#define TARN_RENDERER_SET_H

#include "core/random.h"
#include "renderer/builder.h"
#include "renderer/stage.h"

/* As in stage/make_material.glsl. */
typedef enum stage_material {
    MATERIAL_TILE,
    MATERIAL_PAVING,
    MATERIAL_STONE,
    MATERIAL_FOLIAGE,
    MATERIAL_PLAIN,
    MATERIAL_COUNT,
    MATERIAL_CLOUDS = MATERIAL_COUNT,
    MATERIAL_WOOD
} stage_material;

/* What never moves, as one mesh for each material and each side of the water's surface. */
typedef enum set_piece {
    PIECE_TILES,
    PIECE_SUNKEN,
    PIECE_COPING,
    PIECE_PAVING,
    PIECE_POTS,
    PIECE_LEAVES,
    PIECE_GARDEN,
    PIECE_COUNT
} set_piece;

/* stage.c */
gpu_field set_make_material(gpu_pool *pool, stage_material material, int texels);

/* pool.c and garden.c add to an array of PIECE_COUNT builders, in stage units. */
void set_build_pool(builder *pieces, const stage_layout *layout, bool glaze_tiles);
void set_build_garden(builder *pieces, const stage_layout *layout, bool plants);

/* props.c: an obstacle about its centre, in stage units, and what floats, with a radius of 1. */
gpu_mesh set_build_obstacle(gpu_pool *pool, const stage_layout *layout,
                            const tarn_obstacle *obstacle, const image *mask);
gpu_mesh set_build_float(gpu_pool *pool, stage_float_kind kind);

static inline mat4s placed_at(vec3s position, float yaw, vec3s scale)
{
    return glms_scale(glms_rotate_y(glms_translate_make(position), yaw), scale);
}

#endif
