/* Runs a kernel over a field: as a dispatch, or as one triangle that covers it. */
#include "gpu/raster.h"

static void dispatch(const gpu_program *kernel, const gpu_field *first, const gpu_field *second)
{
 tarn_context *context = kernel->context;
    const GladGLContext *gl = &context->gl;
    tarn_gpu_bind_image(context, 0, first);
    if (second)
        tarn_gpu_bind_image(context, 1, second);
    gl->DispatchCompute((GLuint)divide_up(first->width, WORKGROUP_WIDTH),
                        (GLuint)divide_up(first->height, WORKGROUP_HEIGHT), 1);
    gl->MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | (kernel->has_buffers ? GL_SHADER_STORAGE_BARRIER_BIT : 0));
    context->images_written = true;
}

static void set_second_target(const GladGLContext *gl, GLuint texture)
{
    static const GLenum BOTH[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, BOTH[1], GL_TEXTURE_2D, texture, 0);
    gl->DrawBuffers(texture ? 2 : 1, BOTH);
}

static void rasterize(const tarn_context *context, const gpu_field *first, const gpu_field *second)
{
    const GladGLContext *gl = &context->gl;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, first->framebuffer);
    tarn_raster_set_viewport(context, gpu_surface_of(first).viewport);
    if (second)
        set_second_target(gl, second->texture);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    if (second)
        set_second_target(gl, 0);
}

void tarn_gpu_run2(const gpu_program *kernel, const gpu_field *first, const gpu_field *second,
                   const gpu_input *inputs)
{
    tarn_gpu_use(kernel, inputs);
    if (kernel->is_compute)
        dispatch(kernel, first, second);
    else
        rasterize(kernel->context, first, second);
    tarn_gpu_profile_mark(kernel);
}

void tarn_gpu_run(const gpu_program *kernel, const gpu_field *target, const gpu_input *inputs)
{
    tarn_gpu_run2(kernel, target, NULL, inputs);
}

void tarn_gpu_advance(const gpu_program *kernel, gpu_pair *pair, const gpu_input *inputs)
{
    tarn_gpu_run(kernel, &pair->next, inputs);
    gpu_swap(pair);
}
