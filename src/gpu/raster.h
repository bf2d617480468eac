/* The guarded rasterizer state: blending, masks, viewport, depth and culling. */
#ifndef TARN_GPU_RASTER_H
#define TARN_GPU_RASTER_H

#include "gpu/device.h"

typedef struct draw_buffer_state {
    GLboolean blend, mask[4];
    GLint blending[6]; /* four factors, and two equations */
} draw_buffer_state;

typedef struct raster_state {
    draw_buffer_state buffers[MAX_DRAW_BUFFERS];
    GLfloat viewport[4], depth_range[2];
    GLboolean scissor, depth_test, depth_mask, cull;
    GLint depth_function, cull_mode, front_face;
    GLint polygon_mode[2], clip_origin, clip_depth, clamp_read, clamp_fragment;
} raster_state;

void tarn_raster_save(const tarn_context *context, raster_state *saved);
void tarn_raster_neutralize(const tarn_context *context);
void tarn_raster_restore(const tarn_context *context, const raster_state *saved);

/* Sets the first viewport, and leaves a host's others alone. */
void tarn_raster_set_viewport(const tarn_context *context, const int box[4]);

static inline void set_switch(const GladGLContext *gl, GLenum name, GLint on)
{
    (on ? gl->Enable : gl->Disable)(name);
}

#endif
