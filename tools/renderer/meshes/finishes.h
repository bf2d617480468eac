/* Models of simple shapes and of bare meshes, in a material that is made and not loaded. */
#ifndef TARN_RENDERER_MESHES_FINISHES_H
#define TARN_RENDERER_MESHES_FINISHES_H

#include "renderer/meshes/model.h"

/* As in renderer/make_finish.glsl. */
typedef enum finish_kind {
    FINISH_PAINT,
    FINISH_STONE,
    FINISH_WOOD,
    FINISH_METAL,
    FINISH_TILES,
    FINISH_PEEL,
    FINISH_COUNT
} finish_kind;

/* Each one's colour map and normal map, made when first wanted. It starts as zeros. */
typedef struct finish_maps {
    gpu_field of[FINISH_COUNT][2];
} finish_maps;

typedef struct surface_finish {
    finish_kind kind;
    float texture_size; /* metres, of one repeat */
} surface_finish;

/* A failure of these is the pool's. */
model_look finish_look(finish_maps *maps, gpu_pool *pool, finish_kind kind,
                       const render_model *model);

/* It is smooth but for its creases. The arrays must have been checked. */
render_model finish_mesh(gpu_pool *pool, mesh_arrays arrays, surface_finish surface);

/* About the origin. It is rounded outward, so a sphere has a `half_size` of zeros. */
render_model finish_rounded_box(gpu_pool *pool, vec3s half_size, float rounding,
                                surface_finish surface);

/* The block of that size, with heights from 0 to 1 as its top: see tarn_sph_set_height_map. */
render_model finish_height_map(gpu_pool *pool, const float *heights, int columns, int rows,
                               vec3s size, surface_finish surface);

#endif
