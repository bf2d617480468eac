/* What is on the GPU, in saved state. The bytes are the same for every driver and back end. */
#ifndef TARN_GPU_ARCHIVE_H
#define TARN_GPU_ARCHIVE_H

#include "core/archive.h"
#include "gpu/gpu.h"

/* The bodies of an effect's public `save` and `restore`. */
size_t tarn_gpu_save(tarn_context *context, archived effect, void *data, size_t capacity);
tarn_status tarn_gpu_restore(tarn_context *context, archived effect, const void *data, size_t size);

/* A field of a float format, as floats. One that does not exist takes no bytes. */
void tarn_archive_field(archive *stream, tarn_context *context, const gpu_field *field);

/* The first floats of a readback that has been started. A load leaves them to be collected. */
void tarn_archive_readback(archive *stream, tarn_context *context, gpu_readback readback,
                           size_t floats);

/* The first entries of an array with four channels. */
void tarn_archive_array(archive *stream, tarn_context *context, gpu_array array, int count);

#endif
