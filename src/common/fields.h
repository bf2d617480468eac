/* What effects do with whole fields: resample them, and trade them with a host's arrays. */
#ifndef TARN_COMMON_FIELDS_H
#define TARN_COMMON_FIELDS_H

#include "gpu/gpu.h"

/* Fills `target` from a texture of that size. A shader that fails is the pool's error. */
void tarn_resample(gpu_pool *pool, const gpu_field *target, uint32_t texture, int width,
                   int height);

/* Copies a host's texture into a new mipmapped field of half floats. */
gpu_field tarn_copy_texture(gpu_pool *pool, const char *label, uint32_t texture, int width,
                            int height);

size_t tarn_shape_count(tarn_shape shape);

/* Checks that a host's array has the shape's size. A shape of no size is an unknown field. */
tarn_status tarn_check_array(const char *name, tarn_shape shape, const float *values, size_t count,
                             tarn_error *error);

/* Checks that no value is NaN, or larger in size than `limit`, which is 0 for a field that cannot
 * be written. */
tarn_status tarn_check_values(const char *name, tarn_shape shape, const float *values, float limit,
                              tarn_error *error);

/* Copy between an array of `shape` and the channels of `field` from `first_channel` on. The array
 * covers the field's bottom left; a write repeats its last row and column over the rest. */
tarn_status tarn_read_channels(tarn_context *context, const gpu_field *field, int first_channel,
                               tarn_shape shape, float *values);
tarn_status tarn_write_channels(tarn_context *context, const gpu_field *field, int first_channel,
                                tarn_shape shape, const float *values);

#endif
