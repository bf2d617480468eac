/* The light of a frame: the library's environment, made from a picture, a sky or a room. */
#ifndef TARN_RENDERER_SURROUNDINGS_H
#define TARN_RENDERER_SURROUNDINGS_H

#include "render/lighting.h"
#include "renderer/renderer.h"

/* What a panorama is made from. */
typedef struct panorama_source {
    const void *pixels;
    sky_kind painted; /* a room, a garden, or 0 */
    daylight outside;
} panorama_source;

typedef struct surroundings {
    tarn_environment *environment; /* NULL under a plain sky */
    panorama_source source;
} surroundings;

/* Brings it up to date, and makes it and the frame's lamps the context's light. */
tarn_status surroundings_begin_frame(surroundings *self, tarn_context *context,
                                     const render_frame *frame);

/* Takes all light off the context, which other renderers may share. */
void surroundings_end_frame(tarn_context *context);

void surroundings_release(surroundings *self);

#endif
