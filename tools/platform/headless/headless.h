/* A GL context that shows nothing, and the library's context on it. The build has egl.c, which
 * needs no display; or glfw.c, which allows one at a time, on the main thread. */
#ifndef TARN_PLATFORM_HEADLESS_HEADLESS_H
#define TARN_PLATFORM_HEADLESS_HEADLESS_H

#include "io/problem.h"
#include "platform/gl_request.h"

typedef struct headless {
    void *display, *gl_context; /* EGL's; or a window, and nothing */
    tarn_context *context;
} headless;

/* Hardware comes first. */
int headless_device_count(void);

/* Makes it current on this thread. */
bool headless_open(headless *gl, const gl_request *request, problem *why);

/* Safe on one that is zeros. */
void headless_close(headless *gl);

tarn_gl_function headless_get_proc(void *user, const char *name);

#endif
