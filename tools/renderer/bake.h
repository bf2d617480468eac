/* Scenery beside water is shaded once for each view of it, and kept until the camera, the light or
 * the ground changes. Each frame then lights that picture again with what moves: the shadows of the
 * props, the caustics, and the water's level.
 *
 * A moving camera bakes in every frame, so the shading is deferred: the meshes write only their
 * surfaces, and one pass then lights each pixel once. */
#ifndef TARN_RENDERER_BAKE_H
#define TARN_RENDERER_BAKE_H

#include "renderer/renderer.h"

typedef struct baked_view {
    gpu_canvas surfaces; /* the G-buffer: see renderer/deferred.glsl; empty if nothing is baked */
    gpu_canvas lit;      /* alpha is the sun's fraction of the light */
    gpu_field distances, ambient_visibility; /* for ambient occlusion, at half the size; or empty */
    gpu_field mean;                          /* of several samples in each pixel; or empty */
    gpu_program *linearize_depth, *ssao, *accumulate;

    /* What it was drawn for. */
    int64_t version;
    int layers;
    float view[16], projection[16];
    bool skipped_underwater; /* what the water hid was not shaded */
} baked_view;

struct render_stage;

bool frame_is_baked(const render_frame *frame);

baked_view baked_view_create(gpu_pool *pool, const gpu_field *like, bool supersamples,
                             bool has_ssao);

/* Draws what is opaque into a cleared view of the same size, as stage_draw_view does. With
 * `is_covered`, the water's surface hides all that is under it, so that need not be lit. */
void baked_view_draw(baked_view *baked, const struct render_stage *stage, const tarn_view *view,
                     int layers, bool is_covered);

#endif
