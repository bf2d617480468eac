/* The public tarn_context. */
#include "core/table.h"
#include "gpu/device.h"

#include <stdlib.h>

#define PARAMS tarn_context_params
static const char *const BACKENDS[] = {"auto", "fragment", "compute", NULL};
/* clang-format off */
static const tarn_param ROWS[] = {
    {PARAM_CHOICE(backend, TARN_BACKEND_AUTO, BACKENDS,
        "Which shaders run the passes; auto is compute on hardware that has it.")},
    {PARAM(INT, memory_limit_mb), {16384}, {1, 1 << 20}, {256, 16384}, "MiB",
        "The most GPU memory that the context's effects may hold together."},
    {PARAM_BOOL(debug_groups, 1, "Names each stage for frame debuggers.")},
};
/* clang-format on */
DEFINE_TABLE(tarn_context_table, "context", ROWS)

static tarn_status choose_backend(tarn_context *context, tarn_backend requested, tarn_error *error)
{
    if (requested == TARN_BACKEND_COMPUTE && !context->has.compute)
        return tarn_fail(error, TARN_ERROR_UNSUPPORTED,
                         "the compute back end needs GL 4.3 or GLES 3.1, and this context is %s",
                         context->gl_version);
    context->wanted_backend = requested;
    if (requested == TARN_BACKEND_AUTO) {
        bool compute = context->has.compute && !context->has.software;
        requested = compute ? TARN_BACKEND_COMPUTE : TARN_BACKEND_FRAGMENT;
    }
    context->backend = requested;
    return TARN_OK;
}

static tarn_status create_shared_objects(tarn_context *context, tarn_error *error)
{
    context->pool = tarn_gpu_pool(context);
    context->empty_vertex_array = tarn_gpu_generate(&context->pool, OBJECT_VERTEX_ARRAY, "", 0);
    context->mipmap_framebuffer = tarn_gpu_generate(&context->pool, OBJECT_FRAMEBUFFER, "", 0);
    tarn_gpu_create_samplers(context);
    tarn_status status = tarn_gpu_pool_check(&context->pool);
    if (status && error)
        *error = context->error;
    return status;
}

tarn_context *tarn_context_create(tarn_get_proc get_proc, void *user,
                                  const tarn_context_params *params, tarn_error *error)
{
    tarn_context_params ours;
    if (tarn_params_import(tarn_context_table(), params, &ours, error))
        return NULL;

    tarn_context *context = calloc(1, sizeof *context);
    gpu_guard *guard = tarn_gpu_guard_create();
    if (!context || !guard) {
        tarn_fail(error, TARN_ERROR_MEMORY, "no memory for a context");
    } else {
        context->guard = guard;
        context->shaders[0] = tarn_shader_files;
        context->byte_limit = (uint64_t)ours.memory_limit_mb << 20;
        if (!tarn_gpu_load(context, get_proc, user, error) &&
            !choose_backend(context, (tarn_backend)ours.backend, error) &&
            !create_shared_objects(context, error)) {
            context->marks_groups = ours.debug_groups && context->has.debug;
            return context;
        }
    }
    free(guard);
    free(context);
    return NULL;
}

void tarn_context_destroy(tarn_context *context)
{
    if (!context)
        return;
    tarn_gpu_profile_stop(context, NULL, 0);
    tarn_gpu_release_programs(context);
    tarn_gpu_pool_release(&context->pool);
    free(context->fences);
    free(context->guard);
    free(context->light);
    free(context);
}

struct shared_light **tarn_gpu_shared_light(tarn_context *context)
{
    return &context->light;
}

void tarn_context_abandon(tarn_context *context)
{
    context->is_abandoned = true;
}

const tarn_error *tarn_context_error(const tarn_context *context)
{
    return &context->error;
}

void tarn_context_set_log(tarn_context *context, tarn_log_function log, void *user)
{
    context->log = log;
    context->log_user = user;
}

tarn_backend tarn_context_backend(const tarn_context *context)
{
    return context->backend;
}

tarn_backend tarn_gpu_wanted_backend(const tarn_context *context)
{
    return context->wanted_backend;
}

const char *tarn_context_renderer(const tarn_context *context)
{
    return context->renderer;
}

const char *tarn_context_gl_version(const tarn_context *context)
{
    return context->gl_version;
}

uint64_t tarn_context_memory(const tarn_context *context)
{
    return context->bytes;
}

void tarn_gpu_enter(tarn_context *context, const char *name)
{
    tarn_context_begin(context);
    if (context->marks_groups)
        context->gl.PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, name);
}

void tarn_gpu_leave(tarn_context *context)
{
    if (context->marks_groups)
        context->gl.PopDebugGroup();
    tarn_context_end(context);
}

bool tarn_gpu_is_software(const tarn_context *context)
{
    return context->has.software;
}

void tarn_gpu_finish(tarn_context *context)
{
    context->gl.Finish();
}
