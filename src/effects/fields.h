/* Checks a host's arrays, and copies them to and from fields. */
#ifndef TARN_EFFECTS_FIELDS_H
#define TARN_EFFECTS_FIELDS_H

#include "gpu/gpu.h"

size_t tarn_shape_count(tarn_shape shape);

/* Checks that a host's array has the shape's size. A shape of no channels is an unknown field. */
tarn_status tarn_check_array(const char *name, tarn_shape shape, const float *values, size_t count,
                             tarn_error *error);

/* Checks that no value is NaN, or larger in magnitude than `limit`, which is 0 for a field that
 * cannot be written. */
tarn_status tarn_check_values(const char *name, tarn_shape shape, const float *values, float limit,
                              tarn_error *error);

/* Checks a host's points, each of `floats` numbers. */
tarn_status tarn_check_probes(const float *points, int count, int maximum, size_t floats,
                              tarn_error *error);

/* Copy between an array of `shape` and the channels of `field` from `first_channel` on. The array
 * covers the field's bottom left; a write repeats its last row and column over the rest. */
tarn_status tarn_read_channels(tarn_context *context, const gpu_field *field, int first_channel,
                               tarn_shape shape, float *values);
tarn_status tarn_write_channels(tarn_context *context, const gpu_field *field, int first_channel,
                                tarn_shape shape, const float *values);

#endif
