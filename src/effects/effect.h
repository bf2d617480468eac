/* Helpers for an effect's `create` and `precompile`. */
#ifndef TARN_EFFECTS_EFFECT_H
#define TARN_EFFECTS_EFFECT_H

#include "core/error.h"
#include "core/table.h"
#include "gpu/gpu.h"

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
static inline void *effect_fail(const tarn_context *context, tarn_error *error)
{
    if (error)
        *error = *tarn_context_error(context);
    return NULL;
}

/* Imports `theirs` into `ours`, and queues the programs that `allocate` asks for with those. */
static inline tarn_status effect_precompile(tarn_context *context, const tarn_param_table *table,
                                            const void *theirs, void *ours,
                                            void (*allocate)(tarn_context *, const void *),
                                            tarn_error *error)
{
    if (!context)
        return tarn_fail(error, TARN_ERROR_INVALID, "the context is NULL");
    tarn_status status = tarn_params_import(table, theirs, ours, error);
    if (!status)
        tarn_gpu_precompile(context, allocate, ours);
    return status;
}

#endif
