/* The state guard: saves the host's GL state, sets a neutral one, and puts the host's back.
 *
 * Reading state is cheap and setting it is not, so a switch or pixel-store value is set only if it
 * differs, and a texture or image unit is saved only when it is first used. */
#include "gpu/raster.h"

#include <stdlib.h>

/* Of the compatibility profile, which the loader's header does not cover. */
#define GL_ALPHA_TEST 0x0BC0
#define GL_POLYGON_STIPPLE 0x0B42

typedef enum needs {
    ANY,
    DESKTOP,
    COMPATIBILITY,
    SAMPLE_MASK,
    SAMPLE_SHADING,
    FIXED_RESTART
} needs;

typedef struct setting {
    GLenum name;
    needs needs;
    GLint neutral;
} setting;

static const setting SWITCHES[] = {
    {GL_STENCIL_TEST, ANY, 0},
    {GL_DITHER, ANY, 0},
    {GL_RASTERIZER_DISCARD, ANY, 0},
    {GL_POLYGON_OFFSET_FILL, ANY, 0},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, ANY, 0},
    {GL_SAMPLE_COVERAGE, ANY, 0},
    {GL_SAMPLE_MASK, SAMPLE_MASK, 0},
    {GL_SAMPLE_SHADING, SAMPLE_SHADING, 0},
    {GL_PRIMITIVE_RESTART_FIXED_INDEX, FIXED_RESTART, 0},
    {GL_PRIMITIVE_RESTART, DESKTOP, 0},
    {GL_SAMPLE_ALPHA_TO_ONE, DESKTOP, 0},
    {GL_COLOR_LOGIC_OP, DESKTOP, 0},
    {GL_POLYGON_SMOOTH, DESKTOP, 0},
    {GL_DEPTH_CLAMP, DESKTOP, 0},
    {GL_FRAMEBUFFER_SRGB, DESKTOP, 0},
    {GL_MULTISAMPLE, DESKTOP, 1},
    {GL_TEXTURE_CUBE_MAP_SEAMLESS, DESKTOP, 1},
    {GL_ALPHA_TEST, COMPATIBILITY, 0},
    {GL_POLYGON_STIPPLE, COMPATIBILITY, 0},
};

static const setting PIXEL_STORE[] = {
    {GL_PACK_ALIGNMENT, ANY, 4},      {GL_UNPACK_ALIGNMENT, ANY, 4},
    {GL_PACK_ROW_LENGTH, ANY, 0},     {GL_UNPACK_ROW_LENGTH, ANY, 0},
    {GL_PACK_SKIP_ROWS, ANY, 0},      {GL_UNPACK_SKIP_ROWS, ANY, 0},
    {GL_PACK_SKIP_PIXELS, ANY, 0},    {GL_UNPACK_SKIP_PIXELS, ANY, 0},
    {GL_PACK_SWAP_BYTES, DESKTOP, 0}, {GL_UNPACK_SWAP_BYTES, DESKTOP, 0},
};

static const struct {
    GLenum target, binding;
} BUFFERS[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
};

typedef struct image_binding {
    GLint texture, level, layered, layer, access, format;
} image_binding;

typedef struct buffer_binding {
    GLint buffer;
    GLint64 start, size;
} buffer_binding;

struct gpu_guard {
    int depth;
    GLint switches[COUNT_OF(SWITCHES)], pixel_store[COUNT_OF(PIXEL_STORE)];
    uint32_t clip_distances;

    GLint program, vertex_array, draw_framebuffer, read_framebuffer, renderbuffer;
    GLint buffers[COUNT_OF(BUFFERS)];

    raster_state raster;

    GLint active_unit;
    uint32_t saved_units, saved_images, saved_slots;
    GLint textures[TEXTURE_UNITS], cubes[TEXTURE_UNITS], samplers[TEXTURE_UNITS];
    GLuint our_samplers[TEXTURE_UNITS]; /* of the units that are saved */
    image_binding images[IMAGE_UNITS];
    buffer_binding slots[BUFFER_SLOTS];
    GLint storage_buffer; /* binding a slot changes this too */
};

gpu_guard *tarn_gpu_guard_create(void)
{
    return calloc(1, sizeof(gpu_guard));
}

static bool exists(const gpu_features *has, needs what)
{
    switch (what) {
    case DESKTOP:
        return !has->es;
    case COMPATIBILITY:
        return has->compatibility;
    case SAMPLE_MASK:
        return has->version >= 31;
    case SAMPLE_SHADING:
        return has->version >= (has->es ? 32 : 40);
    case FIXED_RESTART: /* always on in WebGL, which has no such switch */
        return (has->es && !has->webgl) || has->version >= 43;
    default:
        return true;
    }
}

static void save_settings(const GladGLContext *gl, const gpu_features *has, gpu_guard *saved)
{
    for (int i = 0; i < COUNT_OF(SWITCHES); i++) {
        const setting *entry = &SWITCHES[i];
        saved->switches[i] =
            exists(has, entry->needs) ? gl->IsEnabled(entry->name) : entry->neutral;
    }
    for (int i = 0; i < COUNT_OF(PIXEL_STORE); i++) {
        saved->pixel_store[i] = PIXEL_STORE[i].neutral;
        if (exists(has, PIXEL_STORE[i].needs))
            gl->GetIntegerv(PIXEL_STORE[i].name, &saved->pixel_store[i]);
    }
    saved->clip_distances = 0;
    for (int i = 0; i < min_int(has->clip_distances, 32); i++)
        saved->clip_distances |= (uint32_t)gl->IsEnabled(GL_CLIP_DISTANCE0 + (GLenum)i) << i;
}

/* Sets each one that differs, to the host's value or to the neutral one. */
static void apply_settings(const GladGLContext *gl, const gpu_guard *saved, bool restore)
{
    for (int i = 0; i < COUNT_OF(SWITCHES); i++) {
        if (saved->switches[i] != SWITCHES[i].neutral)
            set_switch(gl, SWITCHES[i].name, restore ? saved->switches[i] : SWITCHES[i].neutral);
    }
    for (int i = 0; i < COUNT_OF(PIXEL_STORE); i++) {
        const setting *entry = &PIXEL_STORE[i];
        if (saved->pixel_store[i] != entry->neutral)
            gl->PixelStorei(entry->name, restore ? saved->pixel_store[i] : entry->neutral);
    }
    for (GLenum i = 0; i < 32; i++) {
        if (saved->clip_distances >> i & 1)
            set_switch(gl, GL_CLIP_DISTANCE0 + i, restore);
    }
}

static void save_bindings(const GladGLContext *gl, gpu_guard *saved)
{
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &saved->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &saved->vertex_array);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &saved->draw_framebuffer);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &saved->read_framebuffer);
    gl->GetIntegerv(GL_RENDERBUFFER_BINDING, &saved->renderbuffer);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &saved->active_unit);
    for (int i = 0; i < COUNT_OF(BUFFERS); i++) {
        gl->GetIntegerv(BUFFERS[i].binding, &saved->buffers[i]);
        if (saved->buffers[i])
            gl->BindBuffer(BUFFERS[i].target, 0);
    }
    saved->saved_units = saved->saved_images = saved->saved_slots = 0;
}

static void restore_slots(const GladGLContext *gl, const gpu_guard *saved)
{
    for (GLuint slot = 0; slot < BUFFER_SLOTS; slot++) {
        const buffer_binding *binding = &saved->slots[slot];
        if (saved->saved_slots >> slot & 1 && binding->buffer && binding->size > 0)
            gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, slot, (GLuint)binding->buffer,
                                (GLintptr)binding->start, (GLsizeiptr)binding->size);
        else if (saved->saved_slots >> slot & 1)
            gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, (GLuint)binding->buffer);
    }
    if (saved->saved_slots)
        gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, (GLuint)saved->storage_buffer);
}

static void restore_bindings(const GladGLContext *gl, const gpu_guard *saved)
{
    for (GLuint unit = 0; unit < TEXTURE_UNITS; unit++) {
        if (!(saved->saved_units >> unit & 1))
            continue;
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, (GLuint)saved->textures[unit]);
        gl->BindTexture(GL_TEXTURE_CUBE_MAP, (GLuint)saved->cubes[unit]);
        gl->BindSampler(unit, (GLuint)saved->samplers[unit]);
    }
    for (GLuint unit = 0; unit < IMAGE_UNITS; unit++) {
        const image_binding *binding = &saved->images[unit];
        if (saved->saved_images >> unit & 1)
            gl->BindImageTexture(unit, (GLuint)binding->texture, binding->level,
                                 (GLboolean)binding->layered, binding->layer,
                                 (GLenum)binding->access, (GLenum)binding->format);
    }
    gl->ActiveTexture((GLenum)saved->active_unit);
    gl->UseProgram((GLuint)saved->program);
    gl->BindVertexArray((GLuint)saved->vertex_array);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)saved->draw_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)saved->read_framebuffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, (GLuint)saved->renderbuffer);
    for (int i = 0; i < COUNT_OF(BUFFERS); i++)
        gl->BindBuffer(BUFFERS[i].target, (GLuint)saved->buffers[i]);
}

void tarn_context_begin(tarn_context *context)
{
    const GladGLContext *gl = &context->gl;
    gpu_guard *saved = context->guard;
    if (saved->depth++ > 0)
        return;
    save_settings(gl, &context->has, saved);
    save_bindings(gl, saved);
    tarn_raster_save(context, &saved->raster);
    apply_settings(gl, saved, false);
    tarn_raster_neutralize(context);
    gl->BindVertexArray(context->empty_vertex_array);
}

void tarn_context_end(tarn_context *context)
{
    gpu_guard *saved = context->guard;
    if (saved->depth == 0 || --saved->depth > 0)
        return;
    tarn_gpu_flush_images(context);
    apply_settings(&context->gl, saved, true);
    restore_bindings(&context->gl, saved);
    restore_slots(&context->gl, saved);
    tarn_raster_restore(context, &saved->raster);
}

static void bind_to_unit(tarn_context *context, int unit, GLenum target, GLuint texture,
                         GLuint sampler)
{
    const GladGLContext *gl = &context->gl;
    gpu_guard *saved = context->guard;
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    if (!(saved->saved_units >> unit & 1)) {
        saved->saved_units |= 1u << unit;
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &saved->textures[unit]);
        gl->GetIntegerv(GL_TEXTURE_BINDING_CUBE_MAP, &saved->cubes[unit]);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &saved->samplers[unit]);
        saved->our_samplers[unit] = (GLuint)saved->samplers[unit];
    }
    gl->BindTexture(target, texture);
    if (sampler != saved->our_samplers[unit])
        gl->BindSampler((GLuint)unit, sampler);
    saved->our_samplers[unit] = sampler;
}

void tarn_gpu_bind_texture(tarn_context *context, int unit, GLuint texture, GLuint sampler)
{
    bind_to_unit(context, unit, GL_TEXTURE_2D, texture, sampler);
}

void tarn_gpu_bind_cube(tarn_context *context, int unit, GLuint texture, GLuint sampler)
{
    bind_to_unit(context, unit, GL_TEXTURE_CUBE_MAP, texture, sampler);
}

/* The host may have had one of Tarn's objects bound, and a deleted name cannot be bound again. */
static void forget(GLint *name, GLuint deleted)
{
    *name = (GLuint)*name == deleted ? 0 : *name;
}

void tarn_gpu_forget_texture(tarn_context *context, GLuint texture)
{
    gpu_guard *saved = context->guard;
    for (int unit = 0; unit < TEXTURE_UNITS; unit++)
        forget(&saved->textures[unit], texture);
    for (int unit = 0; unit < IMAGE_UNITS; unit++)
        forget(&saved->images[unit].texture, texture);
}

void tarn_gpu_bind_image(tarn_context *context, int unit, const gpu_field *field)
{
    const GladGLContext *gl = &context->gl;
    gpu_guard *saved = context->guard;
    GLuint index = (GLuint)unit;
    if (!(saved->saved_images >> unit & 1)) {
        image_binding *binding = &saved->images[unit];
        saved->saved_images |= 1u << unit;
        gl->GetIntegeri_v(GL_IMAGE_BINDING_NAME, index, &binding->texture);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_LEVEL, index, &binding->level);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_LAYERED, index, &binding->layered);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_LAYER, index, &binding->layer);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_ACCESS, index, &binding->access);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_FORMAT, index, &binding->format);
    }
    gl->BindImageTexture(index, field->texture, field->level, GL_FALSE, 0, GL_WRITE_ONLY,
                         tarn_gpu_format(context, field->format)->internal);
}

void tarn_gpu_bind_buffer(tarn_context *context, int slot, GLuint buffer)
{
    const GladGLContext *gl = &context->gl;
    gpu_guard *saved = context->guard;
    GLuint index = (GLuint)slot;
    if (!saved->saved_slots)
        gl->GetIntegerv(GL_SHADER_STORAGE_BUFFER_BINDING, &saved->storage_buffer);
    if (!(saved->saved_slots >> slot & 1)) {
        buffer_binding *binding = &saved->slots[slot];
        saved->saved_slots |= 1u << slot;
        gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, index, &binding->buffer);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, index, &binding->start);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, index, &binding->size);
    }
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, index, buffer);
}

void tarn_gpu_forget_buffer(tarn_context *context, GLuint buffer)
{
    gpu_guard *saved = context->guard;
    forget(&saved->storage_buffer, buffer);
    for (int i = 0; i < COUNT_OF(BUFFERS); i++)
        forget(&saved->buffers[i], buffer);
    for (int slot = 0; slot < BUFFER_SLOTS; slot++)
        forget(&saved->slots[slot].buffer, buffer);
}

void tarn_gpu_flush_images(tarn_context *context)
{
    if (context->images_written)
        context->gl.MemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    context->images_written = false;
}
