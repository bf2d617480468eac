/* Sets a program's uniforms and samplers from a list of named inputs. */
#include "gpu/device.h"

#include <stdio.h>
#include <string.h>

void tarn_gpu_create_samplers(tarn_context *context)
{
    const GladGLContext *gl = &context->gl;
    for (int kind = 0; kind < GPU_SAMPLER_COUNT; kind++) {
        GLuint sampler = tarn_gpu_generate(&context->pool, OBJECT_SAMPLER, "sampler", 0);
        if (!sampler)
            return;
        context->samplers[kind] = sampler;

        bool nearest = kind == GPU_NEAREST || (kind == GPU_LINEAR_32F && !context->has.filter_32f);
        bool repeats = kind == GPU_REPEATED || kind == GPU_TILED;
        bool mipmaps = kind == GPU_MIPMAP || repeats;
        GLint filter = nearest ? GL_NEAREST : GL_LINEAR;
        GLint wrap = repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
        gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
        gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                              mipmaps ? GL_LINEAR_MIPMAP_LINEAR : filter);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
        if (kind == GPU_TILED && context->has.anisotropy > 1)
            gl->SamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY, context->has.anisotropy);
        if (kind == GPU_SHADOW)
            gl->SamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
}

static bool is_already_set(gpu_uniform *uniform, const gpu_input *input)
{
    size_t bytes = (size_t)input->count * sizeof(uint32_t);
    if (bytes > sizeof uniform->cached) {
        uniform->cached_count = 0;
        return false;
    }
    bool same =
        uniform->cached_count == input->count && memcmp(uniform->cached, input->values, bytes) == 0;
    uniform->cached_count = input->count;
    memcpy(uniform->cached, input->values, bytes);
    return same;
}

static void set_uniform(tarn_context *context, gpu_uniform *uniform, const gpu_input *input)
{
    const GladGLContext *gl = &context->gl;
    /* An empty array is an error in WebGL. */
    if (input->count == 0 || is_already_set(uniform, input))
        return;
    switch (uniform->type) {
    case GL_FLOAT:
        gl->Uniform1fv(uniform->location, input->count, input->values);
        break;
    case GL_FLOAT_VEC2:
        gl->Uniform2fv(uniform->location, input->count / 2, input->values);
        break;
    case GL_FLOAT_VEC3:
        gl->Uniform3fv(uniform->location, input->count / 3, input->values);
        break;
    case GL_FLOAT_VEC4:
        gl->Uniform4fv(uniform->location, input->count / 4, input->values);
        break;
    case GL_FLOAT_MAT4:
        gl->UniformMatrix4fv(uniform->location, input->count / 16, GL_FALSE, input->values);
        break;
    case GL_INT:
    case GL_BOOL:
        gl->Uniform1iv(uniform->location, input->count, input->values);
        break;
    case GL_INT_VEC2:
    case GL_BOOL_VEC2:
        gl->Uniform2iv(uniform->location, input->count / 2, input->values);
        break;
    case GL_INT_VEC3:
        gl->Uniform3iv(uniform->location, input->count / 3, input->values);
        break;
    default:
        break;
    }
}

static void set_input(tarn_context *context, gpu_uniform *uniform, const gpu_input *input)
{
    GLuint sampler = context->samplers[input->sampler];
    switch (uniform->type) {
    case GL_SHADER_STORAGE_BLOCK:
        tarn_gpu_bind_buffer(context, uniform->unit, input->texture);
        break;
    case GL_SAMPLER_CUBE:
        tarn_gpu_bind_cube(context, uniform->unit, input->texture, sampler);
        break;
    case GL_SAMPLER_2D:
    case GL_SAMPLER_2D_SHADOW:
    case GL_UNSIGNED_INT_SAMPLER_2D:
        tarn_gpu_bind_texture(context, uniform->unit, input->texture, sampler);
        break;
    default:
        set_uniform(context, uniform, input);
    }
}

/* Returns the first of that name, so a pass can override an input of a group that it lists later.
 */
static const gpu_input *find_input(const gpu_input *inputs, const char *name)
{
    for (const gpu_input *input = inputs; input && input->name; input++) {
        if (input->group) {
            const gpu_input *found = find_input(input->group, name);
            if (found)
                return found;
        } else if (input->name[0] == name[0] && strcmp(input->name, name) == 0) {
            return input;
        }
    }
    return NULL;
}

void tarn_gpu_use(const gpu_program *program, const gpu_input *inputs)
{
    tarn_context *context = program->context;
    context->gl.UseProgram(program->object);
    for (int i = 0; i < program->uniform_count; i++) {
        gpu_uniform *uniform = &program->uniforms[i];
        const gpu_input *input = find_input(inputs, uniform->name);
        if (input) {
            set_input(context, uniform, input);
        } else {
            char text[160];
            snprintf(text, sizeof text, "internal: %s got no %s", program->name, uniform->name);
            tarn_gpu_log(context, text);
        }
    }
}
