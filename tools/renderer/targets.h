/* The linear HDR pictures of a frame. Only those that it needs are made. */
#ifndef TARN_RENDERER_TARGETS_H
#define TARN_RENDERER_TARGETS_H

#include "renderer/bake.h"
#include "renderer/lens.h"

typedef struct render_targets {
    gpu_pool pool;
    int width, height, flags; /* the size is the view's, and they may be smaller */

    gpu_canvas scene;
    gpu_canvas reflection, refraction; /* that the water looks into; a table has the first */
    baked_view baked_scene, baked_reflection, baked_refraction;
    gpu_field sunlight;                     /* on the water */
    gpu_field background, background_depth; /* copies of the scene, for the volumes and for water
                                               that has no refraction of its own */
    gpu_field layer; /* the scene through the overlay; or, with no scene, the backdrop */
    render_lens lens;
} render_targets;

/* Makes them again if the frame needs others. */
tarn_status targets_fit(render_targets *targets, tarn_context *context, const render_frame *frame,
                        const tarn_view *view);

static inline bool has_refracting_overlay(const render_frame *frame)
{
    return frame->overlay.draw && !frame->overlay.is_transparent;
}

#endif
