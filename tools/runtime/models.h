/* A scene's meshes with their materials, on the GPU. Sections that name the same share them. */
#ifndef TARN_RUNTIME_MODELS_H
#define TARN_RUNTIME_MODELS_H

#include "runtime/world.h"

typedef struct model_source {
    const section_text *mesh, *object;
    bool has_materials;
} model_source;

/* It starts as zeros. */
typedef struct cached_model {
    model_source source;
    render_model model;
    gpu_field *pictures;
    model_look look; /* it may point into an earlier one */
} cached_model;

/* Fills in `all[index]`, with what it can borrow from those before it. */
bool models_upload(struct effect *effect, cached_model *all, int index, model_source source,
                   problem *why);

void models_free(cached_model *all, int count);

void frame_add_model(frame_builder *builder, mat4s model, const float color[3], model_look look);

static inline bool is_same_object(const section_text *a, const section_text *b)
{
    return a->text && b->text ? strcmp(a->text, b->text) == 0 : a->text == b->text;
}

#endif
