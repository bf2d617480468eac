#include "gpu/archive.h"

#include "gpu/device.h"

#include <stdlib.h>

#define TEXEL_BYTES (4 * sizeof(float))

size_t tarn_gpu_save(tarn_context *context, archived effect, void *data, size_t capacity)
{
    tarn_gpu_enter(context, "tarn: save");
    size_t size = tarn_archive_save(effect, data, capacity, &context->error);
    tarn_gpu_leave(context);
    tarn_gpu_report(context, size > 0 ? TARN_OK : context->error.status);
    return size;
}

tarn_status tarn_gpu_restore(tarn_context *context, archived effect, const void *data, size_t size)
{
    tarn_gpu_enter(context, "tarn: restore");
    tarn_status status = tarn_archive_restore(effect, data, size, &context->error);
    tarn_gpu_leave(context);
    return tarn_gpu_report(context, status);
}

/* An archive's bytes may have any alignment, and GL's may not. */
static void *allocate_staging(archive *stream, size_t bytes)
{
    void *staging = calloc(bytes + 1, 1);
    if (!staging)
        tarn_fail(&stream->error, TARN_ERROR_MEMORY, "no memory for a copy of %s", stream->part);
    return staging;
}

void tarn_archive_field(archive *stream, tarn_context *context, const gpu_field *field)
{
    size_t count = field->texture ? (size_t)field->width * (size_t)field->height : 0;
    size_t stride = (size_t)tarn_gpu_channels(field->format) * sizeof(float);
    archive_span span = tarn_archive_span(stream, count * stride);
    if (count == 0 || (!span.input && !span.output))
        return;
    float *texels = span.output ? tarn_gpu_download(context, field)
                                : allocate_staging(stream, count * TEXEL_BYTES);
    if (!texels) {
        tarn_archive_check(stream, TARN_ERROR_MEMORY, &context->error);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (span.output)
            memcpy(span.output + i * stride, texels + 4 * i, stride);
        else
            memcpy(texels + 4 * i, span.input + i * stride, stride);
    }
    if (span.input)
        tarn_archive_check(stream, tarn_gpu_upload(context, field, texels), &context->error);
    free(texels);
}

void tarn_archive_readback(archive *stream, tarn_context *context, gpu_readback readback,
                           size_t floats)
{
    float *values = floats > 0 ? allocate_staging(stream, floats * sizeof *values) : NULL;
    if (!values)
        return;
    readback.bytes = floats * sizeof *values;
    if (stream->output)
        tarn_archive_check(stream, tarn_gpu_readback_collect(context, &readback, values),
                           &context->error);
    tarn_archive_floats(stream, values, floats, FLT_MAX);
    if (archive_is_loading(stream)) {
        context->gl.BindBuffer(GL_PIXEL_PACK_BUFFER, readback.buffer);
        context->gl.BufferSubData(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)readback.bytes, values);
        context->gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    }
    free(values);
}

void tarn_archive_array(archive *stream, tarn_context *context, gpu_array array, int count)
{
    size_t bytes = TEXEL_BYTES * (size_t)count;
    archive_span span = tarn_archive_span(stream, bytes);
    void *entries = span.input || span.output ? allocate_staging(stream, bytes) : NULL;
    if (entries && span.output &&
        tarn_archive_check(stream, tarn_gpu_array_read(context, array, entries, count),
                           &context->error))
        memcpy(span.output, entries, bytes);
    if (entries && span.input)
        tarn_archive_check(
            stream, tarn_gpu_array_write(context, array, memcpy(entries, span.input, bytes), count),
            &context->error);
    free(entries);
}
