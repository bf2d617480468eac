/* Mipmaps by a box filter. glGenerateMipmap leaves the filter to the driver, and on odd sizes
 * drivers differ enough to shift a small level by half a texel or more. */
#include "gpu/device.h"

static int level_side(int side, int level)
{
    return max_int(side >> level, 1);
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
        gpu_program *filter = tarn_gpu_program(pool, "common/screen.vert", "common/mipmap.frag",
                                               odd ? "ODD=1" : "ODD=0");
        if (!filter)
            return;
        context->mipmap_filters[odd] = filter;
    }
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
    tarn_gpu_bind_texture(context, 0, field->texture, context->samplers[GPU_LINEAR]);
    context->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, first);
    context->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, last);
}

static bool halves_unevenly(int side)
{
    return side > 1 && side % 2;
}

void tarn_gpu_update_mipmaps(tarn_context *context, const gpu_field *field)
{
    int levels = tarn_gpu_count_levels(field->width, field->height);
    for (int level = 1; level < levels; level++) {
        bool odd = halves_unevenly(level_side(field->width, level - 1)) ||
                   halves_unevenly(level_side(field->height, level - 1));
        set_sampled_levels(context, field, level - 1, level - 1);
        attach_level(context, field->texture, level);
        tarn_gpu_draw(
            &(gpu_draw){.program = context->mipmap_filters[odd],
                        .surface = {.framebuffer = context->mipmap_framebuffer,
                                    .viewport = {0, 0, level_side(field->width, level),
                                                 level_side(field->height, level)}},
                        .inputs = GPU_INPUTS(GPU_TEXTURE("finer", field->texture, GPU_LINEAR))});
    }
    attach_level(context, 0, 0);
    set_sampled_levels(context, field, 0, levels - 1);
}
