/* Storage buffers, and dispatching a shader over them. */
#include "gpu/device.h"

#include <string.h>

#define MAX_GROUPS 32768 /* along one axis */

bool tarn_gpu_has_buffers(const tarn_context *context)
{
    return context->has.buffers;
}

double tarn_gpu_largest_buffer(const gpu_pool *pool)
{
    GLint64 bytes = INT64_MAX;
    if (!pool->error.status)
        pool->context->gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    return (double)bytes;
}

gpu_buffer tarn_gpu_buffer(gpu_pool *pool, const char *label, size_t bytes)
{
    if (pool->error.status) /* a dry run still counts it */
        return (gpu_buffer){tarn_gpu_generate(pool, OBJECT_BUFFER, label, bytes), 0};
    const GladGLContext *gl = &pool->context->gl;
    double largest = tarn_gpu_largest_buffer(pool);
    if ((double)bytes > largest)
        tarn_fail(&pool->error, TARN_ERROR_UNSUPPORTED,
                  "the %s need a buffer of %zu MiB, and %s allows %d", label, bytes >> 20,
                  pool->context->renderer, (int)(largest / (1 << 20)));
    gpu_buffer buffer = {tarn_gpu_generate(pool, OBJECT_BUFFER, label, bytes), bytes};
    if (!buffer.name)
        return buffer;

    /* A failed allocation leaves it with no size, which shows it without glGetError. */
    GLint64 size = 0;
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer.name);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, NULL, GL_STATIC_DRAW);
    gl->GetBufferParameteri64v(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
    tarn_gpu_label(pool->context, GL_BUFFER, buffer.name, label);
    if (size != (GLint64)bytes)
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "%s could not allocate %zu MiB for the %s",
                  pool->context->renderer, bytes >> 20, label);
    static const char ZEROS[1 << 15];
    for (size_t done = 0; done < bytes && !pool->error.status; done += sizeof ZEROS)
        gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)done,
                          (GLsizeiptr)(bytes - done < sizeof ZEROS ? bytes - done : sizeof ZEROS),
                          ZEROS);
    return buffer;
}

/* Uses a staging buffer, since NVIDIA's glBufferSubData can overtake dispatches that are still
 * queued. */
void tarn_gpu_buffer_write(tarn_context *context, gpu_buffer buffer, size_t offset,
                           const void *data, size_t bytes)
{
    if (bytes == 0)
        return;
    const GladGLContext *gl = &context->gl;
    GLuint copy = 0;
    gl->GenBuffers(1, &copy);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, copy);
    gl->BufferData(GL_PIXEL_UNPACK_BUFFER, (GLsizeiptr)bytes, data, GL_STREAM_DRAW);
    gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer.name);
    gl->CopyBufferSubData(GL_PIXEL_UNPACK_BUFFER, GL_ARRAY_BUFFER, 0, (GLintptr)offset,
                          (GLsizeiptr)bytes);
    gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    gl->DeleteBuffers(1, &copy);
}

/* Uses a staging buffer, since a driver may move a buffer that is mapped to memory that is slow for
 * the GPU. */
tarn_status tarn_gpu_buffer_read(tarn_context *context, gpu_buffer buffer, size_t offset,
                                 void *data, size_t bytes)
{
    if (bytes == 0)
        return TARN_OK;
    const GladGLContext *gl = &context->gl;
    gpu_readback copy = {0, bytes};
    gl->GenBuffers(1, &copy.buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, copy.buffer);
    gl->BufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)bytes, NULL, GL_STREAM_READ);
    gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer.name);
    gl->CopyBufferSubData(GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, (GLintptr)offset, 0,
                          (GLsizeiptr)bytes);
    tarn_gpu_wait_for_all(context);
    tarn_status status = tarn_gpu_readback_collect(context, &copy, data);
    gl->DeleteBuffers(1, &copy.buffer);
    return status;
}

void tarn_gpu_dispatch(const gpu_program *program, int threads, const gpu_input *inputs)
{
    if (threads == 0)
        return;
    const GladGLContext *gl = &program->context->gl;
    int groups = divide_up(threads, GPU_GROUP_SIZE);
    int rows = divide_up(groups, MAX_GROUPS);
    tarn_gpu_use(program, inputs);
    gl->DispatchCompute((GLuint)divide_up(groups, rows), (GLuint)rows, 1);
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    tarn_gpu_profile_mark(program);
}
