/* The stage's insides, shared by its files. */
#ifndef TARN_RENDERER_STATE_H
#define TARN_RENDERER_STATE_H

#include "core/color.h"
#include "renderer/set.h"

#define LIT_MARGIN 1.1f /* stage units beyond the water that shadows and occlusion cover */

/* The parts of the set that a view draws. */
enum {
    UNDER_WATER = 1,
    OVER_WATER = 2,
    FAR_AWAY = 4,
    AFLOAT = 8 /* too thin to be seen in the water's two views */
};

typedef struct stage_canvases {
    gpu_pool pool;
    int size[2];
    gpu_canvas main, reflection, refraction;
} stage_canvases;

struct stage {
    tarn_context *context;
    gpu_pool pool;
    stage_params params;
    stage_layout layout;

    gpu_mesh pieces[PIECE_COUNT], floats[STAGE_FLOAT_KINDS], obstacles[TARN_MAX_OBSTACLES];
    int obstacle_count;
    gpu_field materials[MATERIAL_COUNT], clouds;

    gpu_canvas shadow_map;
    gpu_field occlusion, sunlight;
    stage_canvases canvases;

    gpu_program *lit_above, *lit_anywhere, *depth, *sky, *find_sunlight, *present;
};

/* One drawing of the set. */
typedef struct set_pass {
    gpu_surface surface;
    int parts;
    bool depth_only, mirrored;
    const gpu_input *inputs;
} set_pass;

/* pieces.c. `frame` may be NULL, for only what never moves. */
void stage_draw_set(const stage *it, const stage_frame *frame, const set_pass *pass);

/* The world's x and z that shadows and occlusion cover: the middle, and half the extent. */
static inline vec4s lit_area(const stage_layout *layout)
{
    return (vec4s){{layout->centre.x, layout->centre.z,
                    (layout->half_x + LIT_MARGIN) * layout->unit,
                    (layout->half_z + LIT_MARGIN) * layout->unit}};
}

#endif
