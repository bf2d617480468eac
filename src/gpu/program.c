/* Compiles programs, lists their uniforms, and keeps each for the life of the context. */
#include "gpu/device.h"

#include <stdlib.h>
#include <string.h>

typedef struct stage {
    GLenum type; /* 0 for none */
    const char *files[3];
} stage;

typedef struct recipe {
    const char *name;
    const char *defines;
    stage stages[2];
} recipe;

static void report_compile_error(gpu_pool *pool, const char *name, const char *log)
{
    tarn_gpu_log(pool->context, log);
    tarn_fail(&pool->error, TARN_ERROR_SHADER, "%s could not compile the shader %s: %.*s",
              pool->context->renderer, name, (int)strcspn(log, "\n"), log);
}

static void attach_shader(gpu_pool *pool, GLuint object, const recipe *wanted, const stage *part)
{
    const GladGLContext *gl = &pool->context->gl;
    text_buffer source = {0};
    if (!tarn_gpu_assemble(pool->context, part->type, wanted->defines, part->files, &source,
                           &pool->error)) {
        GLuint shader = gl->CreateShader(part->type);
        GLint compiled = GL_FALSE;
        gl->ShaderSource(shader, 1, (const GLchar *[]){source.chars}, NULL);
        gl->CompileShader(shader);
        gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            char log[4096] = "";
            gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
            report_compile_error(pool, wanted->name, log);
        }
        gl->AttachShader(object, shader);
        gl->DeleteShader(shader);
    }
    free(source.chars);
}

static void compile_and_link(gpu_pool *pool, GLuint object, const recipe *wanted)
{
    const GladGLContext *gl = &pool->context->gl;
    for (int i = 0; i < COUNT_OF(wanted->stages) && !pool->error.status; i++) {
        if (wanted->stages[i].type)
            attach_shader(pool, object, wanted, &wanted->stages[i]);
    }
    if (pool->error.status)
        return;

    GLint linked = GL_FALSE;
    gl->LinkProgram(object);
    gl->GetProgramiv(object, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[4096] = "";
        gl->GetProgramInfoLog(object, sizeof log, NULL, log);
        report_compile_error(pool, wanted->name, log);
    }
}

/* Each sampler gets a texture unit of its own, once. */
static void list_uniforms(const GladGLContext *gl, gpu_program *program, GLint active)
{
    int units = 0;
    gl->UseProgram(program->object);
    for (GLuint i = 0; i < (GLuint)active; i++) {
        gpu_uniform *uniform = &program->uniforms[program->uniform_count];
        GLint length = 0;
        gl->GetActiveUniform(program->object, i, sizeof uniform->name, NULL, &length,
                             &uniform->type, uniform->name);
        uniform->location = gl->GetUniformLocation(program->object, uniform->name);
        if (uniform->location < 0 || uniform->type == GL_IMAGE_2D)
            continue;
        uniform->name[strcspn(uniform->name, "[")] = '\0';
        if (uniform->type == GL_SAMPLER_2D || uniform->type == GL_SAMPLER_CUBE ||
            uniform->type == GL_SAMPLER_2D_SHADOW) {
            uniform->unit = units++;
            gl->Uniform1i(uniform->location, uniform->unit);
        }
        program->uniform_count++;
    }
}

/* A buffer is listed as a uniform, under its block's name without the ending "_block". */
static void list_buffers(const GladGLContext *gl, gpu_program *program, GLint active)
{
    for (GLuint i = 0; i < (GLuint)active; i++) {
        gpu_uniform *block = &program->uniforms[program->uniform_count++];
        GLsizei length = 0;
        block->type = GL_SHADER_STORAGE_BLOCK;
        gl->GetProgramResourceName(program->object, block->type, i, sizeof block->name, &length,
                                   block->name);
        gl->GetProgramResourceiv(program->object, block->type, i, 1,
                                 (const GLenum[]){GL_BUFFER_BINDING}, 1, NULL, &block->unit);
        block->name[max_int(length - (int)strlen("_block"), 0)] = '\0';
    }
}

static gpu_program *build(gpu_pool *pool, const recipe *wanted)
{
    tarn_context *context = pool->context;
    const GladGLContext *gl = &context->gl;
    GLuint object = gl->CreateProgram();
    compile_and_link(pool, object, wanted);

    bool is_compute = wanted->stages[0].type == GL_COMPUTE_SHADER;
    GLint active = 0;
    GLint blocks = 0;
    gpu_program *program = NULL;
    if (!pool->error.status) {
        gl->GetProgramiv(object, GL_ACTIVE_UNIFORMS, &active);
        if (is_compute)
            gl->GetProgramInterfaceiv(object, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES,
                                      &blocks);
        program = calloc(1, sizeof *program + (size_t)(active + blocks) * sizeof(gpu_uniform));
        if (!program)
            tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for a program");
    }
    if (!program) {
        gl->DeleteProgram(object);
        return NULL;
    }
    program->uniforms = (gpu_uniform *)(program + 1);
    program->context = context;
    program->name = tarn_gpu_find_shader(context, wanted->name)->name;
    program->object = object;
    program->is_compute = is_compute;
    program->has_buffers = blocks > 0;
    list_uniforms(gl, program, active);
    list_buffers(gl, program, blocks);
    tarn_gpu_label(context, GL_PROGRAM, object, wanted->name);
    return program;
}

static gpu_program *find_or_build(gpu_pool *pool, const recipe *wanted)
{
    if (pool->error.status)
        return NULL;
    text_buffer key = {0};
    tarn_text_format(&key, "%s %s %s", wanted->stages[0].files[0], wanted->name, wanted->defines);
    if (key.failed) {
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for a program");
        return NULL;
    }

    gpu_program *program = pool->context->programs;
    while (program && strcmp(program->key, key.chars) != 0)
        program = program->next;
    if (!program) {
        program = build(pool, wanted);
        if (program) {
            program->key = key.chars;
            program->next = pool->context->programs;
            pool->context->programs = program;
            return program;
        }
    }
    free(key.chars);
    return program;
}

gpu_program *tarn_gpu_program(gpu_pool *pool, const char *vertex_file, const char *fragment_file,
                              const char *defines)
{
    recipe wanted = {fragment_file,
                     defines ? defines : "",
                     {{GL_VERTEX_SHADER, {vertex_file}}, {GL_FRAGMENT_SHADER, {fragment_file}}}};
    return find_or_build(pool, &wanted);
}

static gpu_program *wrap_kernel(gpu_pool *pool, const char *file, const char *defines,
                                gpu_format first, gpu_format second, bool as_compute)
{
    if (pool->error.status)
        return NULL;
    const tarn_context *context = pool->context;
    text_buffer all = {0};
    tarn_text_format(&all, "%s TARGETS=%d", defines ? defines : "", second ? 2 : 1);

    recipe wanted = {.name = file};
    if (as_compute) {
        tarn_text_format(&all, " FIRST_FORMAT=%s SECOND_FORMAT=%s GROUP_WIDTH=%d GROUP_HEIGHT=%d",
                         tarn_gpu_format(context, first)->image,
                         tarn_gpu_format(context, second)->image, WORKGROUP_WIDTH,
                         WORKGROUP_HEIGHT);
        wanted.stages[0] = (stage){GL_COMPUTE_SHADER, {file, "common/kernel.comp"}};
    } else {
        wanted.stages[0] = (stage){GL_VERTEX_SHADER, {"common/screen.vert"}};
        wanted.stages[1] = (stage){GL_FRAGMENT_SHADER, {file, "common/kernel.frag"}};
    }
    if (all.failed)
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for a program");
    wanted.defines = all.chars;
    gpu_program *program = find_or_build(pool, &wanted);
    free(all.chars);
    return program;
}

gpu_program *tarn_gpu_kernel2(gpu_pool *pool, const char *file, const char *defines,
                              gpu_format first, gpu_format second)
{
    return wrap_kernel(pool, file, defines, first, second,
                       pool->context->backend == TARN_BACKEND_COMPUTE);
}

gpu_program *tarn_gpu_compute_kernel(gpu_pool *pool, const char *file, const char *defines,
                                     gpu_format first, gpu_format second)
{
    return wrap_kernel(pool, file, defines, first, second, true);
}

gpu_program *tarn_gpu_compute(gpu_pool *pool, const char *file, const char *defines)
{
    return find_or_build(pool,
                         &(recipe){file, defines ? defines : "", {{GL_COMPUTE_SHADER, {file}}}});
}

gpu_program *tarn_gpu_kernel(gpu_pool *pool, const char *file, const char *defines,
                             gpu_format format)
{
    return tarn_gpu_kernel2(pool, file, defines, format, GPU_NO_FORMAT);
}

void tarn_gpu_release_programs(tarn_context *context)
{
    while (context->programs) {
        gpu_program *program = context->programs;
        context->programs = program->next;
        if (!context->is_abandoned)
            context->gl.DeleteProgram(program->object);
        free(program->key);
        free(program);
    }
}
