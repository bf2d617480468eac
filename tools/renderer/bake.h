/* Scenery beside water is shaded once for each view of it, and kept until the camera, the light or
 * the ground changes. Each frame then lights that picture again with what moves: the shadows of the
 * props, the caustics, and the water's level. */
#ifndef TARN_RENDERER_BAKE_H
#define TARN_RENDERER_BAKE_H

#include "renderer/renderer.h"

typedef struct baked_view {
    gpu_canvas canvas;  /* alpha is the sun's share of the light; empty if nothing is baked */
    gpu_field occluded; /* the same with ambient occlusion, or empty */
    gpu_program *occlude;

    /* What it was drawn for. */
    int64_t version;
    int layers;
    float view[16], projection[16];
} baked_view;

struct render_stage;

bool frame_is_baked(const render_frame *frame);

baked_view baked_view_create(gpu_pool *pool, const gpu_field *like, int samples, bool occludes);

/* Draws what is opaque into a cleared view of the same size, as stage_draw_view does. */
void baked_view_draw(baked_view *baked, const struct render_stage *stage, const tarn_view *view,
                     int layers);

#endif
