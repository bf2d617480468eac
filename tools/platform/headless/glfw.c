/* The context of a window that is never shown, for a system with no EGL. It has one device. */
#include "platform/desktop/window.h"
#include "platform/headless/headless.h"

#include "gpu/gpu.h"

#include <stdlib.h>

tarn_gl_function headless_get_proc(void *user, const char *name)
{
    (void)user;
    return glfwGetProcAddress(name);
}

int headless_device_count(void)
{
    return 1;
}

static bool open_window(headless *gl, const gl_request *request, problem *why)
{
    if (request->device > 0)
        return FAIL(why, EXIT_INPUT, "there is no device %d; `tarn info` lists only 0",
                    request->device);
    struct window *window = gl->display = calloc(1, sizeof *window);
    if (!window)
        return FAIL_MEMORY(why);
    if (!window_open_hidden(window, request, why))
        return false;
    gl->context = window->context;
    /* Stored pictures may depend on it. */
    return request->device != DEVICE_SOFTWARE || tarn_gpu_is_software(gl->context) ||
           FAIL(why, EXIT_MACHINE,
                "--device software needs Mesa, and the system gives only %s; on Windows, put "
                "Mesa's opengl32.dll and the DLLs that it needs beside tarn.exe",
                tarn_context_renderer(gl->context));
}

bool headless_open(headless *gl, const gl_request *request, problem *why)
{
    *gl = (headless){0};
    bool ok = open_window(gl, request, why);
    if (!ok)
        headless_close(gl);
    return ok;
}

void headless_close(headless *gl)
{
    if (gl->display)
        window_close(gl->display);
    free(gl->display);
    *gl = (headless){0};
}
