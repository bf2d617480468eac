/* A GLFW window, and the library's context on it. */
#ifndef TARN_PLATFORM_WINDOW_H
#define TARN_PLATFORM_WINDOW_H

#include "platform/gl_request.h"
#include "platform/problem.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct window {
    GLFWwindow *handle;
    tarn_context *context;
} window;

/* `size` is in screen coordinates, which a HiDPI display scales. */
bool window_open(window *it, const gl_request *request, const char *title, const int size[2],
                 problem *why);

/* Safe on one that is zeros. */
void window_close(window *it);

#endif
