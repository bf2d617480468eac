/* Takes a program from its source to its list of uniforms. Asking the driver how a compile went
 * waits for it, so a driver that compiles in parallel is first given every program in the queue. */
#include "gpu/device.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define POLL_SECONDS 0.004 /* of the processor, after which a poll starts nothing more */

struct gpu_vertex_shader {
    gpu_vertex_shader *next;
    char *source;
    GLuint object;
};

static GLuint start_shader(const GladGLContext *gl, const gpu_stage *stage)
{
    GLuint shader = gl->CreateShader(stage->type);
    gl->ShaderSource(shader, 1, (const GLchar *[]){stage->source}, NULL);
    gl->CompileShader(shader);
    return shader;
}

/* Programs with the same vertex shader share its object, unless there is no memory to note it. */
static void share_vertex_shader(tarn_context *context, gpu_stage *stage)
{
    gpu_vertex_shader *shared = context->vertex_shaders;
    while (shared && strcmp(shared->source, stage->source) != 0)
        shared = shared->next;
    if (!shared && (shared = malloc(sizeof *shared))) {
        *shared = (gpu_vertex_shader){context->vertex_shaders, stage->source,
                                      start_shader(&context->gl, stage)};
        context->vertex_shaders = shared;
        stage->source = NULL;
    }
    stage->is_shared = shared != NULL;
    stage->shader = shared ? shared->object : 0;
}

static void submit(gpu_program *program)
{
    const GladGLContext *gl = &program->context->gl;
    program->object = gl->CreateProgram();
    for (int i = 0; i < COUNT_OF(program->stages) && program->stages[i].type; i++) {
        gpu_stage *stage = &program->stages[i];
        if (stage->type == GL_VERTEX_SHADER)
            share_vertex_shader(program->context, stage);
        if (!stage->is_shared)
            stage->shader = start_shader(gl, stage);
        gl->AttachShader(program->object, stage->shader);
    }
    gl->LinkProgram(program->object);
    program->state = PROGRAM_SUBMITTED;
}

static GLint get_integer(const gpu_program *program, GLenum name)
{
    GLint value = 0;
    program->context->gl.GetProgramiv(program->object, name, &value);
    return value;
}

/* The log of the first shader that failed, or else the linker's. */
static tarn_status report_failure(const gpu_program *program, tarn_error *error)
{
    const GladGLContext *gl = &program->context->gl;
    char log[4096] = "";
    GLint compiled = GL_TRUE;
    for (int i = 0; i < COUNT_OF(program->stages) && program->stages[i].type && compiled; i++) {
        gl->GetShaderiv(program->stages[i].shader, GL_COMPILE_STATUS, &compiled);
        if (!compiled)
            gl->GetShaderInfoLog(program->stages[i].shader, sizeof log, NULL, log);
    }
    if (compiled)
        gl->GetProgramInfoLog(program->object, sizeof log, NULL, log);
    tarn_gpu_log(program->context, log);
    return tarn_fail(error, TARN_ERROR_SHADER, "%s could not compile the shader %s: %.*s",
                     program->context->renderer, program->name, (int)strcspn(log, "\n"), log);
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
            uniform->type == GL_SAMPLER_2D_SHADOW || uniform->type == GL_UNSIGNED_INT_SAMPLER_2D) {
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

static void release_stages(gpu_program *program)
{
    for (int i = 0; i < COUNT_OF(program->stages); i++) {
        gpu_stage *stage = &program->stages[i];
        if (stage->shader && !stage->is_shared && !program->context->is_abandoned)
            program->context->gl.DeleteShader(stage->shader);
        free(stage->source);
        *stage = (gpu_stage){0};
    }
}

tarn_status tarn_gpu_finish_program(gpu_program *program, tarn_error *error)
{
    tarn_context *context = program->context;
    const GladGLContext *gl = &context->gl;
    if (program->state == PROGRAM_QUEUED)
        submit(program);
    for (gpu_program *other = context->programs; other; other = other->next) {
        if (other->state == PROGRAM_QUEUED && context->has.parallel_compile)
            submit(other);
    }
    if (!get_integer(program, GL_LINK_STATUS))
        return report_failure(program, error);

    GLint active = get_integer(program, GL_ACTIVE_UNIFORMS);
    GLint blocks = 0;
    if (program->is_compute)
        gl->GetProgramInterfaceiv(program->object, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES,
                                  &blocks);
    program->uniforms = calloc((size_t)(active + blocks) + 1, sizeof *program->uniforms);
    if (!program->uniforms)
        return tarn_fail(error, TARN_ERROR_MEMORY, "no memory for a program");
    program->has_buffers = blocks > 0;
    list_uniforms(gl, program, active);
    list_buffers(gl, program, blocks);
    tarn_gpu_label(context, GL_PROGRAM, program->object, program->name);
    release_stages(program);
    program->state = PROGRAM_READY;
    return TARN_OK;
}

/* Only a parallel driver can say that it is not done. Even then the status is asked for here, since
 * NVIDIA's generates the program's code in that call. */
static void poll_program(gpu_program *program)
{
    bool is_parallel = program->context->has.parallel_compile;
    if (program->state == PROGRAM_QUEUED)
        submit(program);
    if (!is_parallel || get_integer(program, GL_COMPLETION_STATUS_KHR)) {
        get_integer(program, GL_LINK_STATUS);
        program->state = PROGRAM_COMPILED;
    }
}

int tarn_context_poll_shaders(tarn_context *context)
{
    clock_t start = clock();
    bool has_time = true;
    int pending = 0;
    /* The queued go first, so that a parallel driver has them all to work on. */
    for (gpu_program_state state = PROGRAM_QUEUED; state < PROGRAM_COMPILED; state++) {
        for (gpu_program *program = context->programs; program && has_time;
             program = program->next) {
            if (program->state != state)
                continue;
            poll_program(program);
            has_time = program->state == state ||
                       (double)(clock() - start) < POLL_SECONDS * CLOCKS_PER_SEC;
        }
    }
    for (const gpu_program *program = context->programs; program; program = program->next)
        pending += program->state < PROGRAM_COMPILED;
    return pending;
}

void tarn_gpu_free_program(gpu_program *program)
{
    release_stages(program);
    if (program->object && !program->context->is_abandoned)
        program->context->gl.DeleteProgram(program->object);
    free(program->uniforms);
    free(program->key);
    free(program);
}

void tarn_gpu_release_programs(tarn_context *context)
{
    while (context->programs) {
        gpu_program *program = context->programs;
        context->programs = program->next;
        tarn_gpu_free_program(program);
    }
    while (context->vertex_shaders) {
        gpu_vertex_shader *shared = context->vertex_shaders;
        context->vertex_shaders = shared->next;
        if (!context->is_abandoned)
            context->gl.DeleteShader(shared->object);
        free(shared->source);
        free(shared);
    }
}
