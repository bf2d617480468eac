/* Colour and depth targets for drawing a scene, multisampled or not. */
#include "gpu/device.h"

static void attach_samples(gpu_pool *pool, const char *label, const gpu_field *like, int samples)
{
    const GladGLContext *gl = &pool->context->gl;
    const gpu_format_info *format = tarn_gpu_format(pool->context, like->format);
    uint64_t bytes = (uint64_t)like->width * (uint64_t)like->height * (uint64_t)format->bytes;
    GLuint buffer = tarn_gpu_generate(pool, OBJECT_RENDERBUFFER, label, bytes * (uint64_t)samples);
    if (!buffer)
        return;
    gl->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format->internal, like->width,
                                       like->height);
    gl->FramebufferRenderbuffer(
        GL_FRAMEBUFFER, like->format == GPU_DEPTH ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
        GL_RENDERBUFFER, buffer);
}

static void add_samples(gpu_pool *pool, const char *label, gpu_canvas *canvas, int samples)
{
    GLuint framebuffer = tarn_gpu_generate(pool, OBJECT_FRAMEBUFFER, label, 0);
    if (!framebuffer)
        return;
    pool->context->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_samples(pool, label, &canvas->color, samples);
    attach_samples(pool, label, &canvas->depth, samples);
    if (!pool->error.status)
        tarn_gpu_check_framebuffer(pool, label, canvas->color.width, canvas->color.height);
    canvas->resolved_framebuffer = canvas->surface.framebuffer;
    canvas->surface.framebuffer = framebuffer;
}

gpu_canvas tarn_gpu_canvas(gpu_pool *pool, const char *label, int width, int height,
                           gpu_format format, int samples)
{
    const GladGLContext *gl = &pool->context->gl;
    gpu_canvas canvas = {.depth = tarn_gpu_field(pool, label, width, height, GPU_DEPTH)};
    canvas.surface = gpu_surface_of(&canvas.depth);
    if (format == GPU_NO_FORMAT)
        return canvas;

    canvas.color = tarn_gpu_field(pool, label, width, height, format);
    canvas.surface = gpu_surface_of(&canvas.color);
    if (pool->error.status)
        return canvas;
    gl->BindFramebuffer(GL_FRAMEBUFFER, canvas.color.framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                             canvas.depth.texture, 0);
    samples = min_int(samples, pool->context->has.max_samples);
    if (samples > 1)
        add_samples(pool, label, &canvas, samples);
    return canvas;
}

void tarn_gpu_canvas_clear(tarn_context *context, const gpu_canvas *canvas)
{
    const GladGLContext *gl = &context->gl;
    tarn_gpu_flush_images(context);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->surface.framebuffer);
    if (canvas->color.texture)
        gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    gl->ClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});
}

static void blit(tarn_context *context, const gpu_canvas *canvas, GLuint framebuffer,
                 GLbitfield buffers)
{
    const GladGLContext *gl = &context->gl;
    int width = canvas->color.width;
    int height = canvas->color.height;
    tarn_gpu_flush_images(context);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, canvas->surface.framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, buffers, GL_NEAREST);
}

void tarn_gpu_canvas_resolve(tarn_context *context, const gpu_canvas *canvas, bool with_depth)
{
    if (canvas->resolved_framebuffer)
        blit(context, canvas, canvas->resolved_framebuffer,
             GL_COLOR_BUFFER_BIT | (with_depth ? GL_DEPTH_BUFFER_BIT : 0));
}

void tarn_gpu_canvas_copy(tarn_context *context, const gpu_canvas *canvas, const gpu_field *target)
{
    blit(context, canvas, target->framebuffer,
         target->format == GPU_DEPTH ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT);
}
