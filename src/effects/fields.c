#include "effects/fields.h"

#include "core/error.h"
#include "core/numeric.h"

#include <stdlib.h>
#include <string.h>

size_t tarn_shape_count(tarn_shape shape)
{
    return (size_t)shape.rows * (size_t)shape.columns * (size_t)shape.channels;
}

tarn_status tarn_check_array(const char *name, tarn_shape shape, const float *values, size_t count,
                             tarn_error *error)
{
    if (shape.channels == 0)
        return tarn_fail(error, TARN_ERROR_INVALID, "there is no such field");
    if ((!values && count > 0) || count != tarn_shape_count(shape))
        return tarn_fail(
            error, TARN_ERROR_INVALID,
            "%s has %zu values (%d rows, %d columns, %d channels), and the array has %zu", name,
            tarn_shape_count(shape), shape.rows, shape.columns, shape.channels, values ? count : 0);
    return TARN_OK;
}

tarn_status tarn_check_values(const char *name, tarn_shape shape, const float *values, float limit,
                              tarn_error *error)
{
    if (limit == 0)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "%s is derived from other fields, and cannot be written", name);
    size_t bad = first_out_of_range(values, tarn_shape_count(shape), limit);
    if (bad == tarn_shape_count(shape))
        return TARN_OK;
    size_t cell = bad / (size_t)shape.channels;
    return tarn_fail(error, TARN_ERROR_INVALID,
                     "%s holds %g at row %zu, column %zu; allowed is %g to %g", name, values[bad],
                     cell / (size_t)shape.columns, cell % (size_t)shape.columns, -limit, limit);
}

static size_t index_of(int row, int column, int columns, int channels)
{
    return ((size_t)row * (size_t)columns + (size_t)column) * (size_t)channels;
}

tarn_status tarn_check_probes(const float *points, int count, int maximum, size_t floats,
                              tarn_error *error)
{
    if (count < 0 || count > maximum || (count > 0 && !points))
        return tarn_fail(error, TARN_ERROR_INVALID, "there are %d probes%s; allowed is 0 to %d",
                         count, points ? "" : " in a NULL array", maximum);
    size_t bad = first_out_of_range(points, floats * (size_t)count, MAX_POSITION);
    if (bad < floats * (size_t)count)
        return tarn_fail(error, TARN_ERROR_INVALID, "probe %zu holds %g; allowed is %g to %g m",
                         bad / floats, points[bad], -MAX_POSITION, MAX_POSITION);
    return TARN_OK;
}

tarn_status tarn_read_channels(tarn_context *context, const gpu_field *field, int first_channel,
                               tarn_shape shape, float *values)
{
    float *texels = tarn_gpu_download(context, field);
    if (!texels)
        return TARN_ERROR_MEMORY;
    for (int row = 0; row < shape.rows; row++) {
        for (int column = 0; column < shape.columns; column++)
            memcpy(values + index_of(row, column, shape.columns, shape.channels),
                   texels + index_of(row, column, field->width, 4) + first_channel,
                   (size_t)shape.channels * sizeof *values);
    }
    free(texels);
    return TARN_OK;
}

tarn_status tarn_write_channels(tarn_context *context, const gpu_field *field, int first_channel,
                                tarn_shape shape, const float *values)
{
    float *texels = tarn_gpu_download(context, field);
    if (!texels)
        return TARN_ERROR_MEMORY;
    for (int row = 0; row < field->height; row++) {
        for (int column = 0; column < field->width; column++)
            memcpy(texels + index_of(row, column, field->width, 4) + first_channel,
                   values + index_of(min_int(row, shape.rows - 1),
                                     min_int(column, shape.columns - 1), shape.columns,
                                     shape.channels),
                   (size_t)shape.channels * sizeof *values);
    }
    tarn_status status = tarn_gpu_upload(context, field, texels);
    free(texels);
    return status;
}
