/* The context's start and end, and the two GL functions that WebGL does not give as GL does. */
#include "platform/web/web.h"

#include <malloc.h>
#include <stdlib.h>

#define GL_RENDERER 0x1F01

typedef const unsigned char *get_string_function(unsigned name);

/* Emscripten's. It is declared here so that the desktop's lint can read this file. */
tarn_gl_function emscripten_webgl_get_proc_address(const char *name);

struct web web;

static char renderer_name[128];
static gpu_pool pool;
static gpu_field pixel;

/* GL_RENDERER is masked. Where a browser gives the true name, software is recognised by it. */
static const unsigned char *get_string(unsigned name)
{
    if (name == GL_RENDERER && *renderer_name)
        return (const unsigned char *)renderer_name;
    return ((get_string_function *)emscripten_webgl_get_proc_address("glGetString"))(name);
}

/* A browser's glFinish does not wait. Reading a pixel that was just cleared does. */
static void finish(void)
{
    tarn_gpu_clear(web.context, &pixel);
    free(tarn_gpu_download(web.context, &pixel));
}

static tarn_gl_function get_proc(void *user, const char *name)
{
    (void)user;
    if (strcmp(name, "glGetString") == 0)
        return (tarn_gl_function)get_string;
    return strcmp(name, "glFinish") == 0 ? finish : emscripten_webgl_get_proc_address(name);
}

bool web_start(const char *renderer, int memory_limit_mb)
{
    tarn_error error;
    tarn_context_params params = tarn_context_defaults();
    params.memory_limit_mb = memory_limit_mb;
    snprintf(renderer_name, sizeof renderer_name, "%s", renderer);
    web.context = tarn_context_create(get_proc, NULL, &params, &error);
    if (!web.context)
        return FAIL_LIBRARY(&web.why, &error);
    /* Nothing else uses this context, and in a browser a query of its state may wait for another
     * process. So the state is saved once, and not in every call. */
    tarn_context_begin(web.context);
    pool = tarn_gpu_pool(web.context);
    pixel = tarn_gpu_field(&pool, "finish", 1, 1, GPU_RGBA8);
    return succeeded(tarn_gpu_pool_check(&pool), web.context, &web.why);
}

void web_stop(void)
{
    toy_destroy(web.toy);
    toy_scene_close(web.loaded);
    setting_list_free(&web.loaded_settings);
    setting_list_free(&web.shown_settings);
    tarn_gpu_pool_release(&pool);
    tarn_context_end(web.context);
    tarn_context_destroy(web.context);
    web = (struct web){0};
}

/* A setting is named by its key here, and not as an option of the command. */
const char *web_problem(void)
{
    bool is_option = strncmp(web.why.text, "--set ", strlen("--set ")) == 0;
    return web.why.text + (is_option ? web.why.place_length : 0);
}

bool web_problem_is_input(void)
{
    return web.why.status == EXIT_INPUT;
}

char *web_hand_over(text_buffer *text)
{
    tarn_text_append(text, "", 0);
    if (!text->failed)
        return text->chars;
    free(text->chars);
    problem_set(&web.why, EXIT_MACHINE, "out of memory");
    return NULL;
}

double web_heap_bytes(void)
{
    return mallinfo().uordblks; /* NOLINT(clang-diagnostic-deprecated-declarations): by glibc */
}
