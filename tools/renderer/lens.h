/* From the linear picture to the screen: depth of field, bloom, and the tone curve. */
#ifndef TARN_RENDERER_LENS_H
#define TARN_RENDERER_LENS_H

#include "renderer/renderer.h"

/* A transparent frame is drawn over black, and again over this grey. */
#define LENS_MATTE 0.5f

typedef struct render_lens {
    gpu_field half;      /* the picture at half its size, and in alpha its circle of confusion */
    gpu_field defocused; /* of that size; empty with no depth of field */
    gpu_field bloom;     /* at an eighth; empty with none */
    gpu_program *downsample, *defocus, *blur_bloom, *tone_map;
    bool fxaa_enabled;
} render_lens;

bool lens_blooms(const render_frame *frame);
bool lens_defocuses(const render_frame *frame);

/* For a picture of that size. */
render_lens lens_create(gpu_pool *pool, int width, int height, bool blooms, bool defocuses);

/* `depth` goes with `view`, and is read only for depth of field. `focus` is in metres. */
void lens_draw(const render_lens *lens, tarn_context *context, const render_frame *frame,
               const gpu_field *picture, const gpu_field *depth, const gpu_field *over_matte,
               const tarn_view *view, float focus, const tarn_view *target);

#endif
