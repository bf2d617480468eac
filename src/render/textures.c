#include "render/textures.h"

#include "core/error.h"

void tarn_resample(gpu_pool *pool, const gpu_field *target, uint32_t texture)
{
    gpu_program *kernel = tarn_gpu_kernel(pool, "common/resample.glsl", NULL, target->format);
    if (kernel)
        tarn_gpu_run(kernel, target,
                     GPU_INPUTS(GPU_TEXTURE("source", texture, GPU_NEAREST),
                                GPU_INTS("target_size", target->width, target->height)));
}

gpu_field tarn_copy_texture(gpu_pool *pool, const char *label, uint32_t texture, int width,
                            int height)
{
    if (!pool->error.status && (width < 1 || height < 1))
        tarn_fail(&pool->error, TARN_ERROR_INVALID, "the %s is %dx%d; it needs at least one pixel",
                  label, width, height);
    if (pool->error.status || tarn_gpu_check_texture(pool->context, label, texture,
                                                     (const int[]){width, height}, &pool->error))
        return (gpu_field){0};

    gpu_field copy = tarn_gpu_mipmapped_field(pool, label, width, height, GPU_RGBA16F);
    tarn_resample(pool, &copy, texture);
    if (!pool->error.status)
        tarn_gpu_update_mipmaps(pool->context, &copy);
    return copy;
}

gpu_field tarn_make_texture(gpu_pool *pool, const char *label, const char *file,
                            const char *defines, int texels)
{
    gpu_field field = tarn_gpu_mipmapped_field(pool, label, texels, texels, GPU_RGBA16F);
    gpu_program *kernel = tarn_gpu_kernel(pool, file, defines, GPU_RGBA16F);
    if (kernel) {
        tarn_gpu_run(kernel, &field, GPU_INPUTS(GPU_FLOATS("texels", (float)texels)));
        tarn_gpu_update_mipmaps(pool->context, &field);
    }
    return field;
}

tarn_status tarn_texture_set(tarn_context *context, owned_field *target,
                             const texture_recipe *recipe, uint32_t texture, int width, int height)
{
    tarn_context_begin(context);
    owned_field created = {.pool = tarn_gpu_pool(context)};
    created.field =
        texture
            ? tarn_copy_texture(&created.pool, recipe->label, texture, width, height)
            : tarn_make_texture(&created.pool, recipe->label, recipe->file, NULL, recipe->texels);
    tarn_status status = tarn_gpu_pool_check(&created.pool);
    if (!status) {
        tarn_gpu_pool_release(&target->pool);
        *target = created;
    }
    tarn_context_end(context);
    return tarn_gpu_report(context, status);
}

tarn_status tarn_owned_field_resize(tarn_context *context, owned_field *owned, const char *label,
                                    int width, int height, gpu_format format)
{
    if (owned->field.width == width && owned->field.height == height)
        return TARN_OK;
    owned_field resized = {.pool = tarn_gpu_pool(context)};
    resized.field = tarn_gpu_field(&resized.pool, label, width, height, format);
    tarn_status status = tarn_gpu_pool_check(&resized.pool);
    if (!status) {
        tarn_gpu_pool_release(&owned->pool);
        *owned = resized;
    }
    return status;
}
