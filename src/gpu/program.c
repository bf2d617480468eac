/* Finds a program by its files and defines, or queues it. Each lasts as long as the context. */
#include "gpu/device.h"

#include <stdlib.h>
#include <string.h>

#define SCREEN_VERTEX "common/screen.vert"

typedef struct stage {
    GLenum type; /* 0 for none */
    const char *files[3];
} stage;

typedef struct program_description {
    const char *name;
    const char *defines;
    stage stages[2];
} program_description;

/* The screen's triangle is given no defines, so that all its programs can share it. */
static tarn_status assemble_stages(gpu_program *program, const program_description *requested,
                                   tarn_error *error)
{
    tarn_status status = TARN_OK;
    for (int i = 0; i < COUNT_OF(requested->stages) && requested->stages[i].type && !status; i++) {
        const stage *part = &requested->stages[i];
        const char *defines = strcmp(part->files[0], SCREEN_VERTEX) == 0 ? "" : requested->defines;
        text_buffer source = {0};
        status =
            tarn_gpu_assemble(program->context, part->type, defines, part->files, &source, error);
        program->stages[i] = (gpu_stage){.type = part->type, .source = source.chars};
    }
    return status;
}

/* Returns the link to it in the context's list, which is in order of first use; or NULL. It makes
 * no GL call. */
static gpu_program **find_or_queue(tarn_context *context, const program_description *requested,
                                   tarn_error *error)
{
    text_buffer key = {0};
    tarn_text_format(&key, "%s %s %s", requested->stages[0].files[0], requested->name,
                     requested->defines);
    gpu_program **link = &context->programs;
    while (!key.failed && *link && strcmp((*link)->key, key.chars) != 0)
        link = &(*link)->next;
    if (!key.failed && *link) {
        free(key.chars);
        return link;
    }

    gpu_program *program = key.failed ? NULL : calloc(1, sizeof *program);
    if (!program) {
        free(key.chars);
        tarn_fail(error, TARN_ERROR_MEMORY, "no memory for a program");
        return NULL;
    }
    program->context = context;
    program->key = key.chars;
    program->is_compute = requested->stages[0].type == GL_COMPUTE_SHADER;
    if (assemble_stages(program, requested, error)) {
        tarn_gpu_free_program(program);
        return NULL;
    }
    program->name = tarn_gpu_find_shader(context, requested->name)->name;
    *link = program;
    return link;
}

/* A program that a dry run cannot queue fails again, with its error, when it is really wanted. */
static gpu_program *find_or_build(gpu_pool *pool, const program_description *requested)
{
    tarn_context *real = pool->context->precompiles_for;
    if (real && (real->has.compute || requested->stages[0].type != GL_COMPUTE_SHADER))
        find_or_queue(real, requested, &(tarn_error){0});
    gpu_program **link =
        pool->error.status ? NULL : find_or_queue(pool->context, requested, &pool->error);
    if (!link)
        return NULL;
    gpu_program *program = *link;
    if (program->state == PROGRAM_READY || !tarn_gpu_finish_program(program, &pool->error))
        return program;
    *link = program->next;
    tarn_gpu_free_program(program);
    return NULL;
}

gpu_program *tarn_gpu_program(gpu_pool *pool, const char *vertex_file, const char *fragment_file,
                              const char *defines)
{
    program_description requested = {
        fragment_file,
        defines ? defines : "",
        {{GL_VERTEX_SHADER, {vertex_file}}, {GL_FRAGMENT_SHADER, {fragment_file}}}};
    return find_or_build(pool, &requested);
}

static gpu_program *wrap_kernel(gpu_pool *pool, const char *file, const char *defines,
                                gpu_format first, gpu_format second, bool as_compute)
{
    const tarn_context *context = pool->context;
    text_buffer all = {0};
    tarn_text_format(&all, "%s TARGETS=%d", defines ? defines : "", second ? 2 : 1);

    program_description requested = {.name = file};
    if (as_compute) {
        tarn_text_format(&all, " FIRST_FORMAT=%s SECOND_FORMAT=%s GROUP_WIDTH=%d GROUP_HEIGHT=%d",
                         tarn_gpu_format(context, first)->image,
                         tarn_gpu_format(context, second)->image, WORKGROUP_WIDTH,
                         WORKGROUP_HEIGHT);
        requested.stages[0] = (stage){GL_COMPUTE_SHADER, {file, "common/kernel.comp"}};
    } else {
        requested.stages[0] = (stage){GL_VERTEX_SHADER, {SCREEN_VERTEX}};
        requested.stages[1] = (stage){GL_FRAGMENT_SHADER, {file, "common/kernel.frag"}};
    }
    if (all.failed && !pool->error.status)
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for a program");
    requested.defines = all.chars;
    gpu_program *program = all.failed ? NULL : find_or_build(pool, &requested);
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
    return find_or_build(
        pool, &(program_description){file, defines ? defines : "", {{GL_COMPUTE_SHADER, {file}}}});
}

gpu_program *tarn_gpu_kernel(gpu_pool *pool, const char *file, const char *defines,
                             gpu_format format)
{
    return tarn_gpu_kernel2(pool, file, defines, format, GPU_NO_FORMAT);
}
