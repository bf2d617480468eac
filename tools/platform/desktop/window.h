/* A GLFW window, and the library's context on it. */
#ifndef TARN_PLATFORM_DESKTOP_WINDOW_H
#define TARN_PLATFORM_DESKTOP_WINDOW_H

#include "io/problem.h"
#include "platform/gl_request.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct window {
    GLFWwindow *handle;
    tarn_context *context;
    int windowed[4]; /* its place and size before it filled the screen */
    int refresh_rate;
} window;

/* `size` is in screen coordinates, which a HiDPI display scales. */
bool window_open(window *it, const gl_request *request, const char *title, const int size[2],
                 problem *why);

void window_toggle_full_screen(window *it);

/* Minimised, or not on the screen for another reason. */
bool window_is_hidden(const window *it);

/* Safe on one that is zeros. */
void window_close(window *it);

#endif
