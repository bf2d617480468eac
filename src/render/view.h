/* A host's view, checked and ready to draw into. */
#ifndef TARN_RENDER_VIEW_H
#define TARN_RENDER_VIEW_H

#include "geometry/matrix.h"
#include "gpu/gpu.h"

tarn_status tarn_view_import(const tarn_view *theirs, tarn_view *ours, tarn_error *error);

/* Likewise for a draw, so it checks the framebuffer too. A failure is the context's error. */
tarn_status tarn_view_import_target(tarn_context *context, const tarn_view *theirs,
                                    tarn_view *ours);

gpu_surface tarn_view_surface(const tarn_view *view);

/* Whether the shader must encode sRGB itself. */
bool tarn_view_needs_encoding(tarn_context *context, const tarn_view *view);

/* World to clip, with the view's flip and its kind of depth. */
mat4s tarn_view_to_clip(const tarn_view *view);

/* Likewise, but with the kind of depth that this context will take it for. */
mat4s tarn_view_to_drawn_clip(const tarn_context *context, const tarn_view *view);

/* z over w on the far plane, with that kind of depth. */
float tarn_view_far_clip(const tarn_context *context, const tarn_view *view);

/* To the world, from clip space with the view's flip and GL's usual depth. */
mat4s tarn_view_from_gl_clip(const tarn_view *view);

typedef struct view_ray {
    vec3s start, direction; /* on the near plane, and of unit length */
} view_ray;

/* The ray under a point of the viewport, from 0 0 at its bottom left to 1 1. Returns false if the
 * view is not valid. */
bool tarn_view_ray(const tarn_view *theirs, const float screen[2], view_ray *ray);

/* From the view's kind of clip depth to GL's usual one, in which near is -1 and far is 1. */
mat4s tarn_view_to_gl_depth(const tarn_view *view);

/* Where the eye is; or toward it, with w = 0, if the projection is parallel. */
vec4s tarn_view_eye(const tarn_view *view);

#endif
