/* Fields that are filled once: resampled, copied from a host's texture, or procedural. */
#ifndef TARN_RENDER_TEXTURES_H
#define TARN_RENDER_TEXTURES_H

#include "gpu/gpu.h"

/* Fills `target` from a texture of any size. A shader that fails is the pool's error. */
void tarn_resample(gpu_pool *pool, const gpu_field *target, uint32_t texture);

/* Checks and copies a host's texture into a new mipmapped field of half floats. */
gpu_field tarn_copy_texture(gpu_pool *pool, const char *label, uint32_t texture, int width,
                            int height);

/* A square, mipmapped field of half floats, filled by a kernel that gets its side as `texels`. */
gpu_field tarn_make_texture(gpu_pool *pool, const char *label, const char *file,
                            const char *defines, int texels);

/* A field with a pool of its own, so that it can be replaced alone. */
typedef struct owned_field {
    gpu_pool pool;
    gpu_field field;
} owned_field;

/* Reallocates it, unless it has that size. A failure is the context's error, and changes nothing.
 */
tarn_status tarn_owned_field_resize(tarn_context *context, owned_field *owned, const char *label,
                                    int width, int height, gpu_format format);

/* A procedural texture, which a host may replace. */
typedef struct texture_recipe {
    const char *label, *file;
    int texels;
} texture_recipe;

/* Replaces `target` by a copy of `texture`, or by what the recipe makes if that is 0. It guards the
 * GL state and logs a failure, so a public function need only call it. */
tarn_status tarn_texture_set(tarn_context *context, owned_field *target,
                             const texture_recipe *recipe, uint32_t texture, int width, int height);

#endif
