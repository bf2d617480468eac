/* Ownership and accounting of GL objects. */
#include "core/dynamic_array.h"
#include "gpu/device.h"

#include <stdio.h>
#include <stdlib.h>

struct gpu_object {
    gpu_kind kind;
    GLuint name;
};

typedef struct object_functions {
    PFNGLGENTEXTURESPROC generate;
    PFNGLDELETETEXTURESPROC destroy;
} object_functions;

static object_functions functions_for(const GladGLContext *gl, gpu_kind kind)
{
    const object_functions all[] = {
        [OBJECT_TEXTURE] = {gl->GenTextures, gl->DeleteTextures},
        [OBJECT_FRAMEBUFFER] = {gl->GenFramebuffers, gl->DeleteFramebuffers},
        [OBJECT_RENDERBUFFER] = {gl->GenRenderbuffers, gl->DeleteRenderbuffers},
        [OBJECT_BUFFER] = {gl->GenBuffers, gl->DeleteBuffers},
        [OBJECT_VERTEX_ARRAY] = {gl->GenVertexArrays, gl->DeleteVertexArrays},
        [OBJECT_SAMPLER] = {gl->GenSamplers, gl->DeleteSamplers},
    };
    return all[kind];
}

gpu_pool tarn_gpu_pool(tarn_context *context)
{
    return (gpu_pool){.context = context,
                      .error.status = context->is_dry_run ? TARN_ERROR_UNSUPPORTED : TARN_OK};
}

uint64_t tarn_gpu_dry_run(void (*allocate)(tarn_context *context, const void *user),
                          const void *user)
{
    tarn_context context = {.backend = TARN_BACKEND_FRAGMENT, .is_dry_run = true};
    allocate(&context, user);
    return context.bytes;
}

void tarn_gpu_precompile(tarn_context *context,
                         void (*allocate)(tarn_context *context, const void *user),
                         const void *user)
{
    tarn_context dry = {.has = context->has,
                        .backend = context->backend,
                        .is_dry_run = true,
                        .precompiles_for = context};
    allocate(&dry, user);
}

static bool reserve(gpu_pool *pool, const char *label, uint64_t bytes)
{
    const tarn_context *context = pool->context;
    if (context->bytes + bytes > context->byte_limit) {
        tarn_fail(&pool->error, TARN_ERROR_MEMORY,
                  "the %s would take GPU memory past the limit of %u MiB", label,
                  (unsigned)(context->byte_limit >> 20));
        return false;
    }
    if (!ARRAY_RESERVE(pool->objects, pool->capacity, pool->count + 1)) {
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for the %s", label);
        return false;
    }
    return true;
}

GLuint tarn_gpu_generate(gpu_pool *pool, gpu_kind kind, const char *label, uint64_t bytes)
{
    if (pool->context->is_dry_run)
        pool->context->bytes += bytes;
    if (pool->error.status || !reserve(pool, label, bytes))
        return 0;
    GLuint name = 0;
    functions_for(&pool->context->gl, kind).generate(1, &name);
    pool->objects[pool->count++] = (gpu_object){kind, name};
    pool->bytes += bytes;
    pool->context->bytes += bytes;
    return name;
}

void tarn_gpu_label(const tarn_context *context, GLenum identifier, GLuint name, const char *label)
{
    if (!context->has.debug)
        return;
    char text[96];
    snprintf(text, sizeof text, "tarn: %s", label);
    context->gl.ObjectLabel(identifier, name, -1, text);
}

void tarn_gpu_pool_release(gpu_pool *pool)
{
    if (!pool->context)
        return;
    for (int i = pool->count - 1; i >= 0 && !pool->context->is_abandoned; i--) {
        const gpu_object *object = &pool->objects[i];
        if (object->kind == OBJECT_TEXTURE)
            tarn_gpu_forget_texture(pool->context, object->name);
        if (object->kind == OBJECT_BUFFER) {
            tarn_gpu_forget_buffer(pool->context, object->name);
            tarn_gpu_fence_destroy(pool->context, object->name);
        }
        functions_for(&pool->context->gl, object->kind).destroy(1, &object->name);
    }
    pool->context->bytes -= pool->bytes;
    free(pool->objects);
    *pool = tarn_gpu_pool(pool->context);
}

tarn_status tarn_gpu_pool_check(gpu_pool *pool)
{
    tarn_status status = pool->error.status;
    if (status) {
        pool->context->error = pool->error;
        tarn_gpu_pool_release(pool);
    }
    return status;
}

tarn_status tarn_gpu_pools_check(tarn_context *context, gpu_pool *const *pools, int count)
{
    for (int i = 0; i < count; i++) {
        if (pools[i]->error.status) {
            context->error = pools[i]->error;
            return context->error.status;
        }
    }
    return TARN_OK;
}
