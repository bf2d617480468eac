/* Arrays in buffers or in textures. In a texture, entries run up the columns of bands that are four
 * texels high, so that the fragments which a GPU shades together are neighbours in the array. */
#include "gpu/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BAND_HEIGHT 4
#define BAND_ENTRIES (BAND_HEIGHT * GPU_ARRAY_WIDTH)
#define ENTRY_BYTES 16

/* The texels that hold the first `count` entries. */
static gpu_field part_for(int count)
{
    return (gpu_field){.width = min_int(divide_up(count, BAND_HEIGHT), GPU_ARRAY_WIDTH),
                       .height = BAND_HEIGHT * divide_up(count, BAND_ENTRIES)};
}

static int column_of(int index)
{
    return index / BAND_HEIGHT % GPU_ARRAY_WIDTH;
}

static int row_of(int index)
{
    return index / BAND_ENTRIES * BAND_HEIGHT + index % BAND_HEIGHT;
}

static size_t offset_of(int index, gpu_field part)
{
    return ENTRY_BYTES * ((size_t)row_of(index) * (size_t)part.width + (size_t)column_of(index));
}

gpu_array tarn_gpu_array(gpu_pool *pool, const char *label, int count, gpu_format format,
                         bool as_buffer)
{
    size_t bytes = (size_t)count * (size_t)tarn_gpu_format(pool->context, format)->bytes;
    gpu_field part = part_for(count);
    return as_buffer
               ? (gpu_array){.buffer = tarn_gpu_buffer(pool, label, bytes)}
               : (gpu_array){.field = tarn_gpu_field(pool, label, part.width, part.height, format)};
}

static void *allocate_part(tarn_context *context, gpu_field part)
{
    char *texels = calloc((size_t)part.width * (size_t)part.height + 1, ENTRY_BYTES);
    if (!texels)
        tarn_fail(&context->error, TARN_ERROR_MEMORY, "no memory for a copy of an array");
    return texels;
}

tarn_status tarn_gpu_array_write(tarn_context *context, gpu_array array, const void *entries,
                                 int count)
{
    if (array.buffer.name || count == 0) {
        tarn_gpu_buffer_write(context, array.buffer, 0, entries, ENTRY_BYTES * (size_t)count);
        return TARN_OK;
    }
    gpu_field part = part_for(count);
    char *texels = allocate_part(context, part);
    if (!texels)
        return TARN_ERROR_MEMORY;
    for (int i = 0; i < count; i++)
        memcpy(texels + offset_of(i, part), (const char *)entries + ENTRY_BYTES * (size_t)i,
               ENTRY_BYTES);
    const gpu_format_info *format = tarn_gpu_format(context, array.field.format);
    tarn_gpu_bind_texture(context, 0, array.field.texture, 0);
    context->gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, part.width, part.height, format->layout,
                              format->type, texels);
    free(texels);
    return TARN_OK;
}

tarn_status tarn_gpu_array_read(tarn_context *context, gpu_array array, void *entries, int count)
{
    if (array.buffer.name || count == 0)
        return tarn_gpu_buffer_read(context, array.buffer, 0, entries, ENTRY_BYTES * (size_t)count);
    gpu_field part = part_for(count);
    char *texels = allocate_part(context, part);
    if (!texels)
        return TARN_ERROR_MEMORY;
    const gpu_format_info *format = tarn_gpu_format(context, array.field.format);
    tarn_gpu_wait_for_all(context);
    context->gl.BindFramebuffer(GL_READ_FRAMEBUFFER, array.field.framebuffer);
    context->gl.ReadPixels(0, 0, part.width, part.height, format->layout, format->type, texels);
    for (int i = 0; i < count; i++)
        memcpy((char *)entries + ENTRY_BYTES * (size_t)i, texels + offset_of(i, part), ENTRY_BYTES);
    free(texels);
    return TARN_OK;
}

tarn_status tarn_gpu_array_write_indices(tarn_context *context, gpu_array array,
                                         const uint32_t *indices, int count)
{
    if (array.buffer.name) {
        tarn_gpu_buffer_write(context, array.buffer, 0, indices, sizeof *indices * (size_t)count);
        return TARN_OK;
    }
    float *texels = allocate_part(context, array.field);
    for (int i = 0; texels && i < count; i++)
        texels[offset_of(i, array.field) / sizeof *texels] = (float)indices[i];
    tarn_status status =
        texels ? tarn_gpu_upload(context, &array.field, texels) : TARN_ERROR_MEMORY;
    free(texels);
    return status;
}

tarn_status tarn_gpu_array_read_indices(tarn_context *context, gpu_array array, uint32_t *indices,
                                        int count)
{
    if (array.buffer.name)
        return tarn_gpu_buffer_read(context, array.buffer, 0, indices,
                                    sizeof *indices * (size_t)count);
    float *texels = tarn_gpu_download(context, &array.field);
    if (!texels)
        return TARN_ERROR_MEMORY;
    for (int i = 0; i < count; i++)
        indices[i] = (uint32_t)texels[offset_of(i, array.field) / sizeof *texels];
    free(texels);
    return TARN_OK;
}

uint32_t tarn_gpu_array_read_index(tarn_context *context, gpu_array array, int index)
{
    uint32_t value = 0;
    if (array.buffer.name) {
        tarn_gpu_buffer_read(context, array.buffer, sizeof value * (size_t)index, &value,
                             sizeof value);
        return value;
    }
    float texel[4] = {0};
    tarn_gpu_wait_for_all(context);
    context->gl.BindFramebuffer(GL_READ_FRAMEBUFFER, array.field.framebuffer);
    context->gl.ReadPixels(column_of(index), row_of(index), 1, 1, GL_RGBA, GL_FLOAT, texel);
    return (uint32_t)texel[0];
}

gpu_program *tarn_gpu_array_pass(gpu_pool *pool, const char *file, const char *defines,
                                 bool on_buffers)
{
    char all[128];
    snprintf(all, sizeof all, "%s BUFFERS=%d", defines ? defines : "", on_buffers);
    return on_buffers ? tarn_gpu_compute(pool, file, all)
                      : tarn_gpu_program(pool, "common/screen.vert", file, all);
}

void tarn_gpu_map(const gpu_program *pass, int count, const gpu_array *const *outputs,
                  const gpu_input *inputs)
{
    if (pass->is_compute || count == 0) {
        tarn_gpu_dispatch(pass, count, inputs);
        return;
    }
    const gpu_field *targets[5] = {0};
    for (int i = 0; i < COUNT_OF(targets) - 1 && outputs[i]; i++)
        targets[i] = &outputs[i]->field;
    gpu_field part = part_for(count);
    tarn_gpu_rasterize(pass, targets, gpu_surface_of(&part).viewport, inputs);
}
