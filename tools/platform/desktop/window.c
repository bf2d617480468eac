#include "platform/desktop/window.h"

#include "platform/os/system.h"

#include <string.h>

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

static void create_window(struct window *window, const gl_request *request, const char *title,
                          const int size[2])
{
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    for (const gl_version *version = NULL;
         !window->handle && (version = next_gl_version(request, version));) {
        bool is_gles = window->is_gles = version->is_gles;
        glfwWindowHint(GLFW_CLIENT_API, is_gles ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
        glfwWindowHint(GLFW_OPENGL_PROFILE,
                       is_gles ? GLFW_OPENGL_ANY_PROFILE : GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, !is_gles);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version->major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version->minor);
        window->handle = glfwCreateWindow(size[0], size[1], title, NULL, NULL);
    }
}

/* Wayland does not tell a window where it is. */
static bool knows_position(void)
{
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() != GLFW_PLATFORM_WAYLAND;
#else
    return !strstr(glfwGetVersionString(), "Wayland");
#endif
}

/* The one that holds the window's middle, or else the first; or NULL. */
static GLFWmonitor *monitor_under(struct window *window)
{
    int *box = window->windowed;
    int count = 0;
    GLFWmonitor **all = glfwGetMonitors(&count);
    glfwGetWindowSize(window->handle, &box[2], &box[3]);
    if (!knows_position())
        return glfwGetPrimaryMonitor();
    glfwGetWindowPos(window->handle, &box[0], &box[1]);
    for (int i = 0; i < count; i++) {
        int area[4];
        glfwGetMonitorWorkarea(all[i], &area[0], &area[1], &area[2], &area[3]);
        const int middle[] = {box[0] + box[2] / 2 - area[0], box[1] + box[3] / 2 - area[1]};
        if (middle[0] >= 0 && middle[0] < area[2] && middle[1] >= 0 && middle[1] < area[3])
            return all[i];
    }
    return glfwGetPrimaryMonitor();
}

void window_toggle_full_screen(struct window *window)
{
    const int *box = window->windowed;
    GLFWmonitor *monitor = glfwGetWindowMonitor(window->handle) ? NULL : monitor_under(window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode)
        glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    else
        glfwSetWindowMonitor(window->handle, NULL, box[0], box[1], box[2], box[3], GLFW_DONT_CARE);
    glfwSwapInterval(1);
}

void window_visible_size(const struct window *window, int size[2])
{
    size[0] = size[1] = 0;
    if (!glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED) &&
        glfwGetWindowAttrib(window->handle, GLFW_VISIBLE))
        glfwGetFramebufferSize(window->handle, &size[0], &size[1]);
}

static bool start_glfw(const gl_request *request)
{
    if (request->device == DEVICE_SOFTWARE) {
        os_set_environment("LIBGL_ALWAYS_SOFTWARE", "1");
        os_set_environment("__GLX_VENDOR_LIBRARY_NAME", "mesa");
        os_set_environment("GALLIUM_DRIVER", "llvmpipe");
    }
    return glfwInit();
}

static bool create_context(struct window *window, const gl_request *request, problem *why)
{
    glfwMakeContextCurrent(window->handle);
    tarn_context_params params = context_params_for(request);
    tarn_error error;
    window->context = tarn_context_create(get_proc, NULL, &params, &error);
    return window->context || FAIL_LIBRARY(why, &error);
}

bool window_open(struct window *window, const gl_request *request, const char *title,
                 const int size[2], problem *why)
{
    *window = (struct window){0};
    if (request->device >= 0)
        return FAIL(why, EXIT_INPUT,
                    "a window is drawn by the display's own device: --device can "
                    "only be software here, and a number with `tarn render`");
    if (!start_glfw(request))
        return FAIL(why, EXIT_MACHINE,
                    "there is no display to open a window on (%s); `tarn render` needs none",
                    last_error());
    create_window(window, request, title, size);
    if (!window->handle)
        return FAIL(why, EXIT_MACHINE,
                    "the display cannot open a window with %s (%s); try `tarn render`",
                    min_gl_version(request), last_error());
    if (!create_context(window, request, why))
        return false;
    glfwSwapInterval(1);
    GLFWmonitor *monitor = monitor_under(window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    window->refresh_rate = mode && mode->refreshRate >= 20 ? mode->refreshRate : 60;
    return true;
}

bool window_open_hidden(struct window *window, const gl_request *request, problem *why)
{
    *window = (struct window){0};
    glfwInitHint(GLFW_COCOA_MENUBAR, GLFW_FALSE);
    if (start_glfw(request)) {
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        create_window(window, request, "Tarn", (const int[]){1, 1});
    }
    if (!window->handle)
        return FAIL(
            why, EXIT_MACHINE,
            "this tarn draws in a hidden window, and cannot open one with %s (%s); it needs "
            "a desktop, and a GPU's driver or Mesa",
            min_gl_version(request), last_error());
    return create_context(window, request, why);
}

void window_close(struct window *window)
{
    tarn_context_destroy(window->context);
    glfwTerminate();
    *window = (struct window){0};
}
