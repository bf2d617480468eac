/* Every read from the GPU waits for a fence first. GL should wait by itself, but with many seconds
 * of work queued, NVIDIA's driver 580 gives back memory that has not been written yet. */
#include "core/dynamic_array.h"
#include "gpu/device.h"

#define WAIT_NANOSECONDS 1000000000

struct gpu_fence {
    GLuint buffer;
    GLsync sync; /* NULL when nothing is in flight */
};

static gpu_fence *find_fence(const tarn_context *context, GLuint buffer)
{
    for (int i = 0; i < context->fence_count; i++) {
        if (context->fences[i].buffer == buffer)
            return &context->fences[i];
    }
    return NULL;
}

static void clear(const tarn_context *context, gpu_fence *fence)
{
    if (fence->sync)
        context->gl.DeleteSync(fence->sync);
    fence->sync = NULL;
}

/* WebGL cannot wait for a fence, and its reads wait by themselves. */
bool tarn_gpu_fence_create(tarn_context *context, GLuint buffer)
{
    if (context->has.webgl)
        return true;
    if (!ARRAY_RESERVE(context->fences, context->fence_capacity, context->fence_count + 1))
        return false;
    context->fences[context->fence_count++] = (gpu_fence){buffer, NULL};
    return true;
}

void tarn_gpu_fence_destroy(tarn_context *context, GLuint buffer)
{
    gpu_fence *fence = find_fence(context, buffer);
    if (!fence)
        return;
    clear(context, fence);
    *fence = context->fences[--context->fence_count];
}

void tarn_gpu_fence_insert(tarn_context *context, GLuint buffer)
{
    gpu_fence *fence = find_fence(context, buffer);
    if (!fence)
        return;
    clear(context, fence);
    fence->sync = context->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

static void wait_and_clear(const tarn_context *context, gpu_fence *fence)
{
    GLenum result = GL_TIMEOUT_EXPIRED;
    while (fence->sync && result == GL_TIMEOUT_EXPIRED)
        result =
            context->gl.ClientWaitSync(fence->sync, GL_SYNC_FLUSH_COMMANDS_BIT, WAIT_NANOSECONDS);
    clear(context, fence);
}

void tarn_gpu_fence_wait(tarn_context *context, GLuint buffer)
{
    gpu_fence *fence = find_fence(context, buffer);
    if (fence)
        wait_and_clear(context, fence);
}

void tarn_gpu_wait_for_all(const tarn_context *context)
{
    if (!context->has.webgl)
        wait_and_clear(context,
                       &(gpu_fence){0, context->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)});
}
