/* Helpers for an effect's `create`. */
#ifndef TARN_EFFECTS_EFFECT_H
#define TARN_EFFECTS_EFFECT_H

#include "core/error.h"

#include <stdlib.h>

static inline void *effect_allocate(const tarn_context *context, size_t size, tarn_error *error)
{
    void *effect = context ? calloc(1, size) : NULL;
    if (!context)
        tarn_fail(error, TARN_ERROR_INVALID, "the context is NULL");
    else if (!effect)
        tarn_fail(error, TARN_ERROR_MEMORY, "no memory for an effect");
    return effect;
}

/* Copies the context's error to the caller's, and returns NULL. */
static inline void *effect_refuse(const tarn_context *context, tarn_error *error)
{
    if (error)
        *error = *tarn_context_error(context);
    return NULL;
}

#endif
