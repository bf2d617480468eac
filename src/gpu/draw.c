/* Meshes, and drawing them. A draw leaves blending, depth and culling off, as passes expect. */
#include "gpu/device.h"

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
    if (!mesh.vertex_array)
        return mesh;

    const size_t attribute_bytes = 4 * sizeof(float);
    size_t stride = (size_t)attributes * attribute_bytes;
    gl->BindVertexArray(mesh.vertex_array);
    fill_buffer(pool, label, GL_ELEMENT_ARRAY_BUFFER, indices, (size_t)index_count * sizeof *indices);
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

static void set_switches(const gpu_draw *draw, PFNGLENABLEPROC set)
{
    if (draw->blend != GPU_REPLACE)
        set(GL_BLEND);
    if (draw->depth != GPU_NO_DEPTH)
        set(GL_DEPTH_TEST);
    if (draw->cull != GPU_BOTH_SIDES)
        set(GL_CULL_FACE);
}

void tarn_gpu_draw(const gpu_draw *draw)
{
    tarn_context *context = draw->program->context;
    const GladGLContext *gl = &context->gl;
    const int *viewport = draw->surface.viewport;
    tarn_gpu_flush_images(context);
    tarn_gpu_use(draw->program, draw->inputs);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, draw->surface.framebuffer);
    gl->Viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    gl->BlendFunc(GL_ONE, draw->blend == GPU_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    gl->DepthFunc(GL_LEQUAL);
    gl->FrontFace(draw->cull == GPU_CLOCKWISE ? GL_CW : GL_CCW);

    set_switches(draw, gl->Enable);
    if (draw->mesh) {
        gl->BindVertexArray(draw->mesh->vertex_array);
        gl->DrawElements(GL_TRIANGLES, draw->mesh->index_count, GL_UNSIGNED_INT, NULL);
        gl->BindVertexArray(context->empty_vertex_array);
    } else {
        gl->DrawArrays(GL_TRIANGLES, 0, 3);
    }
    set_switches(draw, gl->Disable);
    tarn_gpu_profile_mark(draw->program);
}
