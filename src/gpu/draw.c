/* Meshes, and drawing them. A draw leaves blending, depth and culling off, as passes expect. */
#include "gpu/raster.h"

static void fill_buffer(gpu_pool *pool, const char *label, GLenum target, const void *data,
                        size_t bytes)
{
    GLuint buffer = tarn_gpu_generate(pool, OBJECT_BUFFER, label, bytes);
    if (!buffer)
        return;
    pool->context->gl.BindBuffer(target, buffer);
    pool->context->gl.BufferData(target, (GLsizeiptr)bytes, data, GL_STATIC_DRAW);
    tarn_gpu_label(pool->context, GL_BUFFER, buffer, label);
}

gpu_mesh tarn_gpu_mesh(gpu_pool *pool, const char *label, const float *vertices, int vertex_count,
                       int attributes, const uint32_t *indices, int index_count)
{
    const GladGLContext *gl = &pool->context->gl;
    gpu_mesh mesh = {tarn_gpu_generate(pool, OBJECT_VERTEX_ARRAY, label, 0), index_count};
    const size_t attribute_bytes = 4 * sizeof(float);
    size_t stride = (size_t)attributes * attribute_bytes;
    if (!mesh.vertex_array) { /* a dry run still counts it */
        tarn_gpu_generate(pool, OBJECT_BUFFER, label,
                          (size_t)index_count * sizeof *indices + (size_t)vertex_count * stride);
        return mesh;
    }

    gl->BindVertexArray(mesh.vertex_array);
    fill_buffer(pool, label, GL_ELEMENT_ARRAY_BUFFER, indices,
                (size_t)index_count * sizeof *indices);
    if (attributes > 0)
        fill_buffer(pool, label, GL_ARRAY_BUFFER, vertices, (size_t)vertex_count * stride);
    for (GLuint i = 0; i < (GLuint)attributes && !pool->error.status; i++) {
        gl->EnableVertexAttribArray(i);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer */
        const void *offset = (const void *)(i * attribute_bytes);
        gl->VertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, (GLsizei)stride, offset);
    }
    gl->BindVertexArray(pool->context->empty_vertex_array);
    return mesh;
}

bool tarn_gpu_has_clip_control(const tarn_context *context)
{
    return context->has.clip_control;
}

bool tarn_gpu_always_encodes(tarn_context *context, uint32_t framebuffer)
{
    if (!context->has.es)
        return false;
    const GladGLContext *gl = &context->gl;
    GLint attachment = GL_NONE;
    GLint type = GL_NONE;
    GLint encoding = GL_LINEAR;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    gl->GetIntegerv(GL_DRAW_BUFFER0, &attachment);
    if (attachment != GL_NONE)
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, (GLenum)attachment,
                                                GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    if (type != GL_NONE)
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, (GLenum)attachment,
                                                GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING,
                                                &encoding);
    return encoding == GL_SRGB;
}

/* Turns on what the draw needs, or turns that off again. */
static void set_switches(const tarn_context *context, const gpu_draw *draw, GLboolean on)
{
    const GladGLContext *gl = &context->gl;
    if (draw->blend != GPU_REPLACE)
        set_switch(gl, GL_BLEND, on);
    if (draw->blend == GPU_MAX)
        gl->BlendEquation(on ? GL_MAX : GL_FUNC_ADD);
    if (draw->depth == GPU_DEPTH_TEST)
        gl->DepthMask(!on);
    if (draw->depth != GPU_NO_DEPTH)
        set_switch(gl, GL_DEPTH_TEST, on);
    if (draw->cull != GPU_BOTH_SIDES)
        set_switch(gl, GL_CULL_FACE, on);
    if (draw->surface.encodes && !context->has.es)
        set_switch(gl, GL_FRAMEBUFFER_SRGB, on);
    if (draw->surface.zero_to_one && context->has.clip_control)
        gl->ClipControl(GL_LOWER_LEFT, on ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}

/* Turns off all but the first draw buffer of the bound framebuffer: a shader with one output leaves
 * undefined values in the others, and WebGL refuses to draw. Returns the number of `buffers` to
 * restore, which is 0 if there were no others. */
static GLsizei disable_other_draw_buffers(const tarn_context *context,
                                          GLenum buffers[MAX_DRAW_BUFFERS])
{
    GLsizei count = 0;
    for (GLsizei i = 0; i < context->has.draw_buffers; i++) {
        GLint buffer = GL_NONE;
        context->gl.GetIntegerv(GL_DRAW_BUFFER0 + (GLenum)i, &buffer);
        buffers[i] = (GLenum)buffer;
        if (i > 0 && buffer != GL_NONE)
            count = i + 1;
    }
    if (count)
        context->gl.DrawBuffers(1, buffers);
    return count;
}

static void draw_ranges(const GladGLContext *gl, const gpu_range *ranges, int count)
{
    for (int i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer */
        const void *offset = (const void *)((size_t)ranges[i].first * sizeof(uint32_t));
        gl->DrawElements(GL_TRIANGLES, ranges[i].count, GL_UNSIGNED_INT, offset);
    }
}

void tarn_gpu_draw(const gpu_draw *draw)
{
    tarn_context *context = draw->program->context;
    const GladGLContext *gl = &context->gl;
    tarn_gpu_flush_images(context);
    tarn_gpu_use(draw->program, draw->inputs);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, draw->surface.framebuffer);
    tarn_raster_set_viewport(context, draw->surface.viewport);
    if (draw->blend == GPU_MULTIPLY)
        gl->BlendFunc(GL_ZERO, GL_SRC_COLOR);
    else
        gl->BlendFunc(GL_ONE, draw->blend == GPU_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    gl->DepthFunc(draw->surface.reversed ? GL_GEQUAL : GL_LEQUAL);
    gl->FrontFace(draw->cull == GPU_CLOCKWISE ? GL_CW : GL_CCW);

    GLenum buffers[MAX_DRAW_BUFFERS];
    /* A canvas has one draw buffer, though Chromium reports GL_BACK for all of them. */
    bool is_canvas = context->has.webgl && draw->surface.framebuffer == 0;
    GLsizei buffer_count =
        draw->surface.is_foreign && !is_canvas ? disable_other_draw_buffers(context, buffers) : 0;
    set_switches(context, draw, GL_TRUE);
    if (draw->mesh) {
        gl->BindVertexArray(draw->mesh->vertex_array);
        if (draw->ranges)
            draw_ranges(gl, draw->ranges, draw->range_count);
        else
            draw_ranges(gl, &(gpu_range){0, draw->mesh->index_count}, 1);
        gl->BindVertexArray(context->empty_vertex_array);
    } else {
        gl->DrawArrays(GL_TRIANGLES, 0, draw->quads ? 6 * draw->quads : 3);
    }
    set_switches(context, draw, GL_FALSE);
    if (buffer_count)
        gl->DrawBuffers(buffer_count, buffers);
    tarn_gpu_profile_mark(draw->program);
}
