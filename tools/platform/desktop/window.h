/* A GLFW window, and the library's context on it. */
#ifndef TARN_PLATFORM_DESKTOP_WINDOW_H
#define TARN_PLATFORM_DESKTOP_WINDOW_H

#include "io/problem.h"
#include "platform/gl_request.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

struct window {
    GLFWwindow *handle;
    tarn_context *context;
    bool is_gles;
    int windowed[4]; /* its place and size before it filled the screen */
    int refresh_rate;
};

/* `size` is in screen coordinates, which a HiDPI display scales. */
bool window_open(struct window *window, const gl_request *request, const char *title,
                 const int size[2], problem *why);

/* One that is never shown, for its context. */
bool window_open_hidden(struct window *window, const gl_request *request, problem *why);

void window_toggle_full_screen(struct window *window);

/* In pixels; zeros while it is minimised, or not on the screen for another reason. */
void window_visible_size(const struct window *window, int size[2]);

/* Safe on one that is zeros. */
void window_close(struct window *window);

#endif
