/* Sorted transparency: the volumes from back to front, each refracting all that is behind it. */
#ifndef TARN_RENDERER_VOLUMES_H
#define TARN_RENDERER_VOLUMES_H

#include "renderer/targets.h"

/* Into the scene, whose view this is. */
tarn_status volumes_draw(tarn_context *context, const render_frame *frame,
                         const render_targets *targets, const tarn_view *view);

/* Blended, with no refraction, and without those that are drawn in screen space. */
tarn_status volumes_draw_reflected(tarn_context *context, const render_frame *frame,
                                   const tarn_view *view);

#endif
