/* The calls that every effect has, behind one set of pointers, so that the scene can loop. */
#ifndef TARN_RUNTIME_EFFECTS_H
#define TARN_RUNTIME_EFFECTS_H

#include "scene/scene.h"

typedef struct effect_calls {
    void *(*create)(tarn_context *context, const void *params, tarn_error *error);
    void (*destroy)(void *effect);
    tarn_status (*set_params)(void *effect, const void *params);
    tarn_status (*get_params)(const void *effect, void *params);

    /* NULL for an effect with no fields. */
    tarn_shape (*shape)(void *effect, int field);
    tarn_status (*read)(void *effect, int field, float *values, size_t count);
    tarn_status (*write)(void *effect, int field, const float *values, size_t count);
} effect_calls;

/* NULL for a section that is not an effect. */
const effect_calls *effect_calls_of(section_type type);

typedef struct live_effect {
    const section *source;
    const effect_calls *calls;
    void *object;
} live_effect;

#endif
