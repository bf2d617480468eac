/* The context's start and end, and the two GL functions that WebGL does not give as GL does. */
#include "platform/web/web.h"

#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>

#include <malloc.h>
#include <stdlib.h>

struct web web;

static char renderer_name[128];
static GLuint pixel_framebuffer, pixel_renderbuffer;

/* GL_RENDERER is masked. Where a browser gives the true name, software is recognised by it. */
static const GLubyte *get_string(GLenum name)
{
    return name == GL_RENDERER && *renderer_name ? (const GLubyte *)renderer_name
                                                 : glGetString(name);
}

/* A browser's glFinish does not wait. Reading a pixel that was just cleared does. */
static void finish(void)
{
    GLubyte pixel[4];
    glBindFramebuffer(GL_FRAMEBUFFER, pixel_framebuffer);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
}

static void create_pixel(void)
{
    glGenRenderbuffers(1, &pixel_renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, pixel_renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
    glGenFramebuffers(1, &pixel_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, pixel_framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              pixel_renderbuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static tarn_gl_function get_proc(void *user, const char *name)
{
    (void)user;
    if (strcmp(name, "glGetString") == 0)
        return (tarn_gl_function)get_string;
    if (strcmp(name, "glFinish") == 0)
        return finish;
    void *address = emscripten_webgl_get_proc_address(name);
    tarn_gl_function function;
    memcpy(&function, &address, sizeof function);
    return function;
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
    create_pixel();
    /* Nothing else uses this context, and in a browser a query of its state may wait for another
     * process. So the state is saved once, and not in every call. */
    tarn_context_begin(web.context);
    return true;
}

void web_stop(void)
{
    toy_destroy(web.toy);
    toy_scene_close(web.loaded);
    setting_list_free(&web.loaded_settings);
    setting_list_free(&web.shown_settings);
    if (web.context)
        tarn_context_end(web.context);
    glDeleteFramebuffers(1, &pixel_framebuffer);
    glDeleteRenderbuffers(1, &pixel_renderbuffer);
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
    return mallinfo().uordblks;
}
