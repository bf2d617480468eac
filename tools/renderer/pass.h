/* One drawing of what is opaque, from one camera. */
#ifndef TARN_RENDERER_PASS_H
#define TARN_RENDERER_PASS_H

#include "gpu/gpu.h"

#include <string.h>

/* The layers of the scene that a pass draws. */
enum {
    UNDER_WATER = 1,
    OVER_WATER = 2,
    FAR_AWAY = 4, /* it casts no shadows */
    AFLOAT = 8,   /* too thin to be seen in the water's two views */
    ALL_LAYERS = 15
};

/* The set is still. The props and the obstacles move. */
typedef enum scene_parts {
    ALL_PARTS,
    STATIC_PARTS,
    DYNAMIC_PARTS
} scene_parts;

typedef struct render_pass {
    gpu_surface surface;
    int layers;
    scene_parts parts;
    bool is_shadow_pass; /* it draws shadow casters, with no shading */
    bool mirrored;
    gpu_blend blend;
    const gpu_input *inputs;
    const struct cluster_view *deferred; /* for a G-buffer pass, its culling; else NULL */
} render_pass;

/* For an effect to draw linear HDR into the surface. */
static inline tarn_view linear_view(gpu_surface surface)
{
    tarn_view view = tarn_view_defaults();
    view.framebuffer = surface.framebuffer;
    memcpy(view.viewport, surface.viewport, sizeof view.viewport);
    view.encoding = TARN_ENCODING_LINEAR;
    view.tone_map = 0;
    return view;
}

/* The inverse of linear_view. */
static inline gpu_surface linear_surface(const tarn_view *view)
{
    gpu_surface surface = {.framebuffer = view->framebuffer};
    memcpy(surface.viewport, view->viewport, sizeof surface.viewport);
    return surface;
}

/* Keeps a list of inputs in an array. What they point to must be kept too. */
#define KEEP_INPUTS(array, ...)                                                     \
    do {                                                                            \
        const gpu_input kept[sizeof(array) / sizeof *(array)] = {__VA_ARGS__, {0}}; \
        memcpy(array, kept, sizeof kept);                                           \
    } while (0)

#endif
