/* Operations on whole fields: resampling, and copying to and from a host's textures and arrays. */
#ifndef TARN_EFFECTS_FIELDS_H
#define TARN_EFFECTS_FIELDS_H

#include "gpu/gpu.h"

/* Fills `target` from a texture of any size. A shader that fails is the pool's error. */
void tarn_resample(gpu_pool *pool, const gpu_field *target, uint32_t texture);

/* Checks and copies a host's texture into a new mipmapped field of half floats. */
gpu_field tarn_copy_texture(gpu_pool *pool, const char *label, uint32_t texture, int width,
                            int height);

/* A square, mipmapped field of half floats, filled by a kernel that gets its side as `texels`. */
gpu_field tarn_make_texture(gpu_pool *pool, const char *label, const char *file,
                            const char *defines, int texels);

/* A procedural texture, which a host may replace. */
typedef struct pattern {
    gpu_pool pool;
    gpu_field field;
} pattern;

typedef struct pattern_recipe {
    const char *label, *file;
    int texels;
} pattern_recipe;

/* Replaces `target` by a copy of `texture`, or by what the recipe makes if that is 0. It guards the
 * GL state and logs a failure, so a public function need only call it. */
tarn_status tarn_pattern_set(tarn_context *context, pattern *target, const pattern_recipe *recipe,
                             uint32_t texture, int width, int height);

size_t tarn_shape_count(tarn_shape shape);

/* Checks that a host's array has the shape's size. A shape of no channels is an unknown field. */
tarn_status tarn_check_array(const char *name, tarn_shape shape, const float *values, size_t count,
                             tarn_error *error);

/* Checks that no value is NaN, or larger in magnitude than `limit`, which is 0 for a field that
 * cannot be written. */
tarn_status tarn_check_values(const char *name, tarn_shape shape, const float *values, float limit,
                              tarn_error *error);

/* Checks a host's points, each of `floats` numbers. */
tarn_status tarn_check_probes(const float *points, int count, int most, size_t floats,
                              tarn_error *error);

/* Copy between an array of `shape` and the channels of `field` from `first_channel` on. The array
 * covers the field's bottom left; a write repeats its last row and column over the rest. */
tarn_status tarn_read_channels(tarn_context *context, const gpu_field *field, int first_channel,
                               tarn_shape shape, float *values);
tarn_status tarn_write_channels(tarn_context *context, const gpu_field *field, int first_channel,
                                tarn_shape shape, const float *values);

#endif
