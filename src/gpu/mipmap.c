/* Mipmaps by a box filter. glGenerateMipmap leaves the filter to the driver, and on odd sizes
 * drivers differ enough to shift a small level by half a texel or more. */
#include "gpu/device.h"

static gpu_field level_of(const tarn_context *context, const gpu_field *field, int level)
{
    return (gpu_field){.texture = field->texture,
                       .framebuffer = context->mipmap_framebuffer,
                       .width = max_int(field->width >> level, 1),
                       .height = max_int(field->height >> level, 1),
                       .format = field->format,
                       .level = level};
}

int tarn_gpu_count_levels(int width, int height)
{
    int levels = 1;
    while (max_int(width, height) >> levels)
        levels++;
    return levels;
}

/* Attaches a level to the context's spare framebuffer; a texture of 0 detaches it. */
static void attach_level(const tarn_context *context, GLuint texture, int level)
{
    context->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, context->mipmap_framebuffer);
    context->gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                     texture, level);
}

void tarn_gpu_prepare_mipmaps(gpu_pool *pool, const gpu_field *field)
{
    tarn_context *context = pool->context;
    for (int odd = 0; odd < 2; odd++) {
        gpu_program *filter =
            tarn_gpu_kernel(pool, "common/mipmap.glsl", odd ? "ODD=1" : "ODD=0", field->format);
        if (filter)
            context->mipmap_filters[field->format][odd] = filter;
    }
    if (pool->error.status)
        return;
    tarn_gpu_flush_images(context);
    for (int level = 1; level < tarn_gpu_count_levels(field->width, field->height); level++) {
        attach_level(context, field->texture, level);
        context->gl.ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    }
    attach_level(context, 0, 0);
}

/* Drawing into one level while sampling another is a feedback loop unless the first is outside this
 * range. */
static void set_sampled_levels(tarn_context *context, const gpu_field *field, int first, int last)
{
    tarn_gpu_bind_texture(context, 0, field->texture, context->samplers[GPU_MIPMAP]);
    context->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, first);
    context->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, last);
}

static bool halves_unevenly(int side)
{
    return side > 1 && side % 2;
}

void tarn_gpu_update_mipmaps(tarn_context *context, const gpu_field *field)
{
    bool draws = context->backend != TARN_BACKEND_COMPUTE;
    int levels = tarn_gpu_count_levels(field->width, field->height);
    for (int level = 1; level < levels; level++) {
        gpu_field finer = level_of(context, field, level - 1);
        gpu_field target = level_of(context, field, level);
        if (draws) {
            set_sampled_levels(context, field, finer.level, finer.level);
            attach_level(context, field->texture, level);
        }
        bool odd = halves_unevenly(finer.width) || halves_unevenly(finer.height);
        tarn_gpu_run(context->mipmap_filters[field->format][odd], &target,
                     GPU_INPUTS(GPU_TEXTURE("source", field->texture, GPU_MIPMAP),
                                GPU_FLOATS("size", (float)finer.width, (float)finer.height),
                                GPU_FLOATS("lod", draws ? 0 : (float)finer.level)));
    }
    if (draws) {
        attach_level(context, 0, 0);
        set_sampled_levels(context, field, 0, levels - 1);
    }
}
