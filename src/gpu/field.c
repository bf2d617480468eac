/* Fields: a texture, and a framebuffer that draws into it. */
#include "gpu/device.h"

static void allocate(const tarn_context *context, const gpu_field *field, int levels)
{
    const GladGLContext *gl = &context->gl;
    const gpu_format_info *format = tarn_gpu_format(context, field->format);
    if (context->has.texture_storage) {
        gl->TexStorage2D(GL_TEXTURE_2D, levels, format->internal, field->width, field->height);
    } else {
        for (int level = 0; level < levels; level++)
            gl->TexImage2D(GL_TEXTURE_2D, level, (GLint)format->internal,
                           max_int(field->width >> level, 1), max_int(field->height >> level, 1), 0,
                           format->layout, format->type, NULL);
    }

    /* Passes use sampler objects. These are for a host that binds the texture without one. */
    bool is_32f = format->bytes == 4 * format->channels;
    bool filters = field->format < GPU_RGBA32UI && (!is_32f || context->has.filter_32f);
    GLint filter = filters ? GL_LINEAR : GL_NEAREST;
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, levels - 1);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                      levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

/* A failed allocation leaves the framebuffer incomplete, which shows it without glGetError. */
void tarn_gpu_check_framebuffer(gpu_pool *pool, const char *label, int width, int height)
{
    if (pool->context->gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "%s could not allocate the %s, of %dx%d",
                  pool->context->renderer, label, width, height);
}

static void attach(const GladGLContext *gl, const gpu_field *field)
{
    bool is_depth = field->format == GPU_DEPTH;
    gl->BindFramebuffer(GL_FRAMEBUFFER, field->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                             GL_TEXTURE_2D, field->texture, 0);
    if (is_depth) {
        gl->DrawBuffers(1, (const GLenum[]){GL_NONE});
        gl->ReadBuffer(GL_NONE);
    }
}

static gpu_field create(gpu_pool *pool, const char *label, gpu_field field, int levels)
{
    tarn_context *context = pool->context;
    if (!pool->error.status && max_int(field.width, field.height) > context->has.max_size)
        tarn_fail(&pool->error, TARN_ERROR_UNSUPPORTED,
                  "the %s needs a texture of %dx%d, and %s allows %d a side", label, field.width,
                  field.height, context->renderer, context->has.max_size);

    uint64_t bytes = (uint64_t)field.width * (uint64_t)field.height *
                     (uint64_t)tarn_gpu_format(context, field.format)->bytes;
    field.texture =
        tarn_gpu_generate(pool, OBJECT_TEXTURE, label, levels > 1 ? bytes * 4 / 3 : bytes);
    field.framebuffer = tarn_gpu_generate(pool, OBJECT_FRAMEBUFFER, label, 0);
    if (pool->error.status)
        return field;

    tarn_gpu_bind_texture(context, 0, field.texture, 0);
    allocate(context, &field, levels);
    attach(&context->gl, &field);
    tarn_gpu_label(context, GL_TEXTURE, field.texture, label);
    tarn_gpu_label(context, GL_FRAMEBUFFER, field.framebuffer, label);
    tarn_gpu_check_framebuffer(pool, label, field.width, field.height);
    if (!pool->error.status && field.format == GPU_RGBA32UI)
        context->gl.ClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    else if (!pool->error.status && field.format != GPU_DEPTH)
        tarn_gpu_clear(context, &field);
    return field;
}

gpu_field tarn_gpu_field(gpu_pool *pool, const char *label, int width, int height,
                         gpu_format format)
{
    return create(pool, label, (gpu_field){0, 0, width, height, format, 0}, 1);
}

gpu_field tarn_gpu_mipmapped_field(gpu_pool *pool, const char *label, int width, int height,
                                   gpu_format format)
{
    gpu_field field = create(pool, label, (gpu_field){0, 0, width, height, format, 0},
                             tarn_gpu_count_levels(width, height));
    tarn_gpu_prepare_mipmaps(pool, &field);
    return field;
}

gpu_pair tarn_gpu_pair(gpu_pool *pool, const char *label, int width, int height, gpu_format format)
{
    gpu_pair pair;
    pair.now = tarn_gpu_field(pool, label, width, height, format);
    pair.next = tarn_gpu_field(pool, label, width, height, format);
    return pair;
}

void tarn_gpu_fill(tarn_context *context, const gpu_field *field, const float rgba[4])
{
    tarn_gpu_flush_images(context);
    context->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, field->framebuffer);
    context->gl.ClearBufferfv(GL_COLOR, 0, rgba);
}

void tarn_gpu_clear(tarn_context *context, const gpu_field *field)
{
    tarn_gpu_fill(context, field, (const float[4]){0});
}
