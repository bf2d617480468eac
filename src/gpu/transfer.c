/* Moving texels between the CPU and the GPU. Reads are RGBA, the one layout that GLES promises. */
#include "gpu/device.h"

#include <stdlib.h>
#include <string.h>

static size_t count_texels(const gpu_field *field)
{
    return (size_t)field->width * (size_t)field->height;
}

static float *allocate_floats(tarn_context *context, const gpu_field *field, size_t channels)
{
    float *floats = malloc(count_texels(field) * channels * sizeof *floats);
    if (!floats)
        tarn_fail(&context->error, TARN_ERROR_MEMORY, "no memory for a copy of a %dx%d field",
                  field->width, field->height);
    return floats;
}

static void write_rows(tarn_context *context, const gpu_field *field, const float *texels,
                       int first, int rows)
{
    tarn_gpu_flush_images(context);
    tarn_gpu_bind_texture(context, 0, field->texture, 0);
    context->gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, first, field->width, rows,
                              tarn_gpu_format(context, field->format)->layout, GL_FLOAT, texels);
}

void tarn_gpu_upload_rows(tarn_context *context, const gpu_field *field, const float *rgba,
                          int rows)
{
    write_rows(context, field, rgba, 0, rows);
}

tarn_status tarn_gpu_upload_band(tarn_context *context, const gpu_field *field, const float *rgba,
                                 int first, int rows)
{
    gpu_field band = {.width = field->width, .height = rows};
    const gpu_format_info *format = tarn_gpu_format(context, field->format);
    size_t channels = (size_t)format->channels;
    float *narrow = NULL;
    if (channels < 4) {
        narrow = allocate_floats(context, &band, channels);
        if (!narrow)
            return TARN_ERROR_MEMORY;
        for (size_t i = 0; i < count_texels(&band); i++)
            memcpy(narrow + channels * i, rgba + 4 * i, channels * sizeof *narrow);
    }
    write_rows(context, field, narrow ? narrow : rgba, first, rows);
    free(narrow);
    return TARN_OK;
}

tarn_status tarn_gpu_upload(tarn_context *context, const gpu_field *field, const float *rgba)
{
    return tarn_gpu_upload_band(context, field, rgba, 0, field->height);
}

static void read_pixels(tarn_context *context, const gpu_field *field, void *texels)
{
    tarn_gpu_flush_images(context);
    context->gl.BindFramebuffer(GL_READ_FRAMEBUFFER, field->framebuffer);
    context->gl.ReadPixels(0, 0, field->width, field->height, GL_RGBA,
                           tarn_gpu_format(context, field->format)->type, texels);
}

float *tarn_gpu_download(tarn_context *context, const gpu_field *field)
{
    float *rgba = allocate_floats(context, field, 4);
    if (!rgba)
        return NULL;
    tarn_gpu_wait_for_all(context);
    read_pixels(context, field, rgba);
    return rgba;
}

gpu_readback tarn_gpu_readback(gpu_pool *pool, const char *label, const gpu_field *like)
{
    const GladGLContext *gl = &pool->context->gl;
    size_t bytes = count_texels(like) * (like->format == GPU_RGBA8 ? 4 : 4 * sizeof(float));
    gpu_readback readback = {tarn_gpu_generate(pool, OBJECT_BUFFER, label, bytes), bytes};
    if (readback.buffer) {
        gl->BindBuffer(GL_PIXEL_PACK_BUFFER, readback.buffer);
        /* Chromium copies a READ buffer at every fence, and warns in the console unless that copy
         * is read, and only after the fence. Ours are read a fixed number of steps later. */
        gl->BufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)bytes, NULL,
                       pool->context->has.webgl ? GL_STREAM_COPY : GL_STREAM_READ);
        gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        tarn_gpu_label(pool->context, GL_BUFFER, readback.buffer, label);
        if (!tarn_gpu_fence_create(pool->context, readback.buffer))
            tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for the %s", label);
    }
    return readback;
}

void tarn_gpu_readback_start(tarn_context *context, const gpu_readback *readback,
                             const gpu_field *field)
{
    context->gl.BindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    read_pixels(context, field, NULL);
    tarn_gpu_fence_insert(context, readback->buffer);
    context->gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

/* WebGL cannot map a buffer, and GLES can do nothing else. */
static bool read_pack_buffer(const tarn_context *context, size_t bytes, void *texels)
{
    const GladGLContext *gl = &context->gl;
    if (context->has.webgl) {
        if (gl->GetBufferSubData)
            gl->GetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)bytes, texels);
        return gl->GetBufferSubData != NULL;
    }
    const void *mapped =
        gl->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)bytes, GL_MAP_READ_BIT);
    if (mapped) {
        memcpy(texels, mapped, bytes);
        gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER);
    }
    return mapped != NULL;
}

tarn_status tarn_gpu_readback_collect(tarn_context *context, const gpu_readback *readback,
                                      void *texels)
{
    tarn_gpu_fence_wait(context, readback->buffer);
    context->gl.BindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    bool was_read = read_pack_buffer(context, readback->bytes, texels);
    context->gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    if (was_read)
        return TARN_OK;
    if (context->has.webgl)
        return tarn_fail(
            &context->error, TARN_ERROR_UNSUPPORTED,
            "WebGL reads buffers with glGetBufferSubData, and get_proc did not return it");
    return tarn_fail(&context->error, TARN_ERROR_MEMORY, "%s could not map %zu bytes",
                     context->renderer, readback->bytes);
}
