/* The description of a frame, which each effect adds to and the renderer draws. */
#ifndef TARN_RUNTIME_FRAME_H
#define TARN_RUNTIME_FRAME_H

#include "renderer/renderer.h"

/* The point of the 2D domain under a point of the screen, on a level `height` above it. */
typedef bool (*domain_picker)(void *object, const tarn_view *view, const float screen[2],
                              float height, float position[2]);

typedef struct frame_builder {
    render_frame frame;
    int prop_capacity, volume_capacity;
    bool is_out_of_memory;

    domain_picker pick; /* of the effect that draws the domain; or NULL */
    void *picked_object;
} frame_builder;

/* Empties it, and keeps its memory. */
void frame_begin(frame_builder *builder);
void frame_free(frame_builder *builder);

void frame_request_set(frame_builder *builder, set_kind set);
void frame_add_volume(frame_builder *builder, render_volume volume);

/* `centre` and `scale` place the shape within `parent`. */
void frame_add_prop(frame_builder *builder, prop_shape shape, mat4s parent, vec3s centre,
                    vec3s scale, const float color[3]);

/* An sRGB colour, from its hexadecimal form. */
#define HEX_COLOR(rgb)                                                            \
    {                                                                             \
        ((rgb) >> 16) / 255.0f, ((rgb) >> 8 & 255) / 255.0f, ((rgb)&255) / 255.0f \
    }

#endif
