/* The foam's texture: a host's, or the built-in one that a context's bottles share. */
#ifndef TARN_EFFECTS_BOTTLE_SURFACE_FOAM_H
#define TARN_EFFECTS_BOTTLE_SURFACE_FOAM_H

#include "gpu/shared.h"

typedef struct foam_texture {
    gpu_shared shared;
    gpu_field field;
} foam_texture;

/* Copies `texture`, or returns the built-in one for 0. A failure is the context's error, and
 * returns NULL. */
foam_texture *tarn_foam_acquire(tarn_context *context, uint32_t texture, int width, int height);

/* `foam` may be NULL. */
void tarn_foam_release(foam_texture *foam);

/* Asks the pool of a dry run for what the built-in texture needs. */
void tarn_foam_allocate_dry(gpu_pool *pool);

#endif
