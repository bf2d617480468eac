#include "platform/desktop/window.h"

#include <stdlib.h>

static tarn_gl_function get_proc(void *user, const char *name)
{
    (void)user;
    return glfwGetProcAddress(name);
}

static const char *last_error(void)
{
    const char *text = NULL;
    glfwGetError(&text);
    return text ? text : "no reason given";
}

static GLFWwindow *create_window(bool es, const char *title, const int size[2])
{
    glfwWindowHint(GLFW_CLIENT_API, es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_OPENGL_PROFILE, es ? GLFW_OPENGL_ANY_PROFILE : GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, !es);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow *handle = NULL;
    for (const int *version = gl_versions(es); *version && !handle; version++) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, *version / 10);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, *version % 10);
        handle = glfwCreateWindow(size[0], size[1], title, NULL, NULL);
    }
    return handle;
}

/* The one that holds the window's middle, or else the first; or NULL. */
static GLFWmonitor *monitor_under(window *it)
{
    int *box = it->windowed;
    int count = 0;
    GLFWmonitor **all = glfwGetMonitors(&count);
    glfwGetWindowPos(it->handle, &box[0], &box[1]);
    glfwGetWindowSize(it->handle, &box[2], &box[3]);
    for (int i = 0; i < count; i++) {
        int area[4];
        glfwGetMonitorWorkarea(all[i], &area[0], &area[1], &area[2], &area[3]);
        const int middle[] = {box[0] + box[2] / 2 - area[0], box[1] + box[3] / 2 - area[1]};
        if (middle[0] >= 0 && middle[0] < area[2] && middle[1] >= 0 && middle[1] < area[3])
            return all[i];
    }
    return glfwGetPrimaryMonitor();
}

void window_toggle_full_screen(window *it)
{
    const int *box = it->windowed;
    GLFWmonitor *monitor = glfwGetWindowMonitor(it->handle) ? NULL : monitor_under(it);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode)
        glfwSetWindowMonitor(it->handle, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    else
        glfwSetWindowMonitor(it->handle, NULL, box[0], box[1], box[2], box[3], GLFW_DONT_CARE);
    glfwSwapInterval(1);
}

bool window_is_hidden(const window *it)
{
    return glfwGetWindowAttrib(it->handle, GLFW_ICONIFIED) ||
           !glfwGetWindowAttrib(it->handle, GLFW_VISIBLE);
}

bool window_open(window *it, const gl_request *request, const char *title, const int size[2],
                 problem *why)
{
    *it = (window){0};
    if (request->device >= 0)
        return FAIL(why, EXIT_INPUT,
                    "a window is drawn by the display's own device: --device can "
                    "only be software here, and a number with `tarn render`");
    if (request->device == DEVICE_SOFTWARE) {
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
        setenv("__GLX_VENDOR_LIBRARY_NAME", "mesa", 1);
    }
    if (!glfwInit())
        return FAIL(why, EXIT_MACHINE,
                    "there is no display to open a window on (%s); `tarn render` needs none",
                    last_error());
    it->handle = create_window(request->es, title, size);
    if (!it->handle)
        return FAIL(why, EXIT_MACHINE,
                    "the display cannot open a window with %s (%s); try `tarn render`",
                    request->es ? "GLES 3.0" : "GL 3.3", last_error());
    glfwMakeContextCurrent(it->handle);
    glfwSwapInterval(1);
    GLFWmonitor *monitor = monitor_under(it);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    it->refresh_rate = mode && mode->refreshRate >= 20 ? mode->refreshRate : 60;

    tarn_context_params params = context_params_for(request);
    tarn_error error;
    it->context = tarn_context_create(get_proc, NULL, &params, &error);
    return it->context || FAIL_LIBRARY(why, &error);
}

void window_close(window *it)
{
    tarn_context_destroy(it->context);
    glfwTerminate();
    *it = (window){0};
}
