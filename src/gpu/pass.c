/* Runs a kernel over a field: as a dispatch, or as one triangle that covers it. */
#include "gpu/raster.h"

bool tarn_gpu_has_tiles(const tarn_context *context)
{
    return context->backend == TARN_BACKEND_COMPUTE && !context->has.es;
}

void tarn_gpu_run_tiles(const gpu_program *program, const gpu_field *const *targets, int tile_width,
                        int tile_height, const gpu_input *inputs)
{
    const gpu_field *first = targets[0];
    tarn_context *context = program->context;
    const GladGLContext *gl = &context->gl;
    tarn_gpu_use(program, inputs);
    tarn_gpu_bind_image(context, 0, first);
    for (int unit = 1; targets[unit]; unit++)
        tarn_gpu_bind_image(context, unit, targets[unit]);
    gl->DispatchCompute((GLuint)divide_up(first->width, tile_width),
                        (GLuint)divide_up(first->height, tile_height), 1);
    gl->MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                      (program->has_buffers ? GL_SHADER_STORAGE_BARRIER_BIT : 0));
    context->images_written = true;
    tarn_gpu_profile_mark(program);
}

/* Attaches the targets after the first to its framebuffer, or takes them off again. */
static void set_other_targets(const GladGLContext *gl, const gpu_field *const *targets, bool on)
{
    static const GLenum ALL[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2,
                                 GL_COLOR_ATTACHMENT3};
    GLsizei count = 1;
    for (; count < COUNT_OF(ALL) && targets[count]; count++)
        gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, ALL[count], GL_TEXTURE_2D,
                                 on ? targets[count]->texture : 0, 0);
    if (count > 1)
        gl->DrawBuffers(on ? count : 1, ALL);
}

void tarn_gpu_rasterize(const gpu_program *program, const gpu_field *const *targets,
                        const int part[4], const gpu_input *inputs)
{
    const GladGLContext *gl = &program->context->gl;
    tarn_gpu_flush_images(program->context);
    tarn_gpu_use(program, inputs);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, targets[0]->framebuffer);
    tarn_raster_set_viewport(program->context, part);
    set_other_targets(gl, targets, true);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    set_other_targets(gl, targets, false);
    tarn_gpu_profile_mark(program);
}

void tarn_gpu_run2(const gpu_program *kernel, const gpu_field *first, const gpu_field *second,
                   const gpu_input *inputs)
{
    if (kernel->is_compute)
        tarn_gpu_run_tiles(kernel, GPU_TARGETS(first, second), WORKGROUP_WIDTH, WORKGROUP_HEIGHT,
                           inputs);
    else
        tarn_gpu_rasterize(kernel, GPU_TARGETS(first, second), gpu_surface_of(first).viewport,
                           inputs);
}

void tarn_gpu_run(const gpu_program *kernel, const gpu_field *target, const gpu_input *inputs)
{
    tarn_gpu_run2(kernel, target, NULL, inputs);
}

void tarn_gpu_run_sized(const gpu_program *kernel, const gpu_field *target, const gpu_input *inputs)
{
    tarn_gpu_run(kernel, target,
                 GPU_INPUTS(GPU_FLOATS("target_size", (float)target->width, (float)target->height),
                            GPU_GROUP(inputs)));
}

/* Splitting helps only a software renderer: a GPU skips the branches that it does not take. */
void tarn_gpu_run_split(const gpu_program *fast, const gpu_program *general,
                        const gpu_field *target, const int part[4], const gpu_input *inputs)
{
    double fraction = (double)part[2] * part[3] / target->width / target->height;
    bool splits =
        fraction == 0 || (fraction < 0.5 && !fast->is_compute && fast->context->has.software);
    tarn_gpu_run(splits ? fast : general, target, inputs);
    if (splits && fraction > 0)
        tarn_gpu_rasterize(general, GPU_TARGETS(target), part, inputs);
}

void tarn_gpu_advance(const gpu_program *kernel, gpu_pair *pair, const gpu_input *inputs)
{
    tarn_gpu_run(kernel, &pair->next, inputs);
    gpu_swap(pair);
}
