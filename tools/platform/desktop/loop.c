#include "platform/desktop/loop.h"

#include "platform/desktop/ui.h"
#include "platform/os/process.h"

#include <stdatomic.h>

/* Between two frames of the progress, each of which waits for vsync. */
#define PROGRESS_SECONDS 0.1

static void send(GLFWwindow *handle, toy_event event)
{
    struct toy *toy = glfwGetWindowUserPointer(handle);
    if (toy)
        toy_handle_event(toy, &event);
}

/* The cursor is in the window's coordinates, which on a HiDPI screen are not its pixels. */
static toy_event pointer_event(GLFWwindow *handle, toy_event_type type, double x, double y)
{
    int size[2];
    glfwGetWindowSize(handle, &size[0], &size[1]);
    return (toy_event){.type = type,
                       .position = {(float)((x + 0.5) / max_int(size[0], 1)),
                                    1 - (float)((y + 0.5) / max_int(size[1], 1))}};
}

/* Where the latest event put it. GLFW would give where it is now, which may be further on. */
static double cursor[2];

static void on_cursor(GLFWwindow *handle, double x, double y)
{
    cursor[0] = x;
    cursor[1] = y;
    send(handle, pointer_event(handle, TOY_MOVE, x, y));
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers)
{
    static const toy_button BUTTONS[] = {[GLFW_MOUSE_BUTTON_LEFT] = TOY_LEFT,
                                         [GLFW_MOUSE_BUTTON_RIGHT] = TOY_RIGHT,
                                         [GLFW_MOUSE_BUTTON_MIDDLE] = TOY_MIDDLE};
    if (button >= COUNT_OF(BUTTONS))
        return;
    toy_event event =
        pointer_event(handle, action == GLFW_PRESS ? TOY_PRESS : TOY_RELEASE, cursor[0], cursor[1]);
    event.button = BUTTONS[button];
    event.shift = modifiers & GLFW_MOD_SHIFT;
    send(handle, event);
}

static void on_scroll(GLFWwindow *handle, double sideways, double notches)
{
    toy_event event = pointer_event(handle, TOY_SCROLL, cursor[0], cursor[1]);
    event.shift =
        glfwGetKey(handle, GLFW_KEY_LEFT_SHIFT) || glfwGetKey(handle, GLFW_KEY_RIGHT_SHIFT);
    event.notches = (float)(event.shift && notches == 0 ? sideways : notches); /* as macOS has it */
    send(handle, event);
}

/* Any other key still asks for a frame, since the panel may want it. */
static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers)
{
    static const struct {
        int theirs;
        unsigned ours;
        bool repeats;
    } KEYS[] = {
        {GLFW_KEY_LEFT, TOY_KEY_LEFT, true},    {GLFW_KEY_RIGHT, TOY_KEY_RIGHT, true},
        {GLFW_KEY_UP, TOY_KEY_UP, true},        {GLFW_KEY_DOWN, TOY_KEY_DOWN, true},
        {GLFW_KEY_TAB, TOY_KEY_TAB, false},     {GLFW_KEY_ESCAPE, TOY_KEY_ESCAPE, false},
        {GLFW_KEY_F1, TOY_KEY_F1, false},       {GLFW_KEY_F11, TOY_KEY_F11, false},
        {GLFW_KEY_ENTER, TOY_KEY_ENTER, false},
    };
    (void)scancode;
    toy_event event = {.type = TOY_REDRAW};
    for (int i = 0; i < COUNT_OF(KEYS) && !(modifiers & GLFW_MOD_ALT); i++) {
        if (key == KEYS[i].theirs &&
            (action == GLFW_PRESS || (action == GLFW_REPEAT && KEYS[i].repeats)))
            event = (toy_event){.type = TOY_KEY, .key = KEYS[i].ours};
    }
    send(handle, event);
}

/* Letters come as characters, so that they are right on every keyboard layout. */
static void on_character(GLFWwindow *handle, unsigned typed)
{
    send(handle, (toy_event){.type = TOY_KEY, .key = typed});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths)
{
    if (count > 0)
        send(handle, (toy_event){.type = TOY_DROP, .path = paths[0]});
}

static void on_refresh(GLFWwindow *handle)
{
    send(handle, (toy_event){.type = TOY_REDRAW});
}

/* The toy may want to ask something first. */
static void on_close(GLFWwindow *handle)
{
    glfwSetWindowShouldClose(handle, !glfwGetWindowUserPointer(handle));
    send(handle, (toy_event){.type = TOY_CLOSE});
}

void desktop_begin(struct window *window)
{
    GLFWwindow *handle = window->handle;
    glfwGetCursorPos(handle, &cursor[0], &cursor[1]);
    glfwSetCursorPosCallback(handle, on_cursor);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_scroll);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_character);
    glfwSetDropCallback(handle, on_drop);
    glfwSetWindowRefreshCallback(handle, on_refresh);
    glfwSetWindowCloseCallback(handle, on_close);
    ui_open(handle, window->is_gles);
}

/* Events are left in the queue, for the toy. */
void desktop_compile_shaders(struct window *window)
{
    int total = tarn_context_poll_shaders(window->context);
    int left = total;
    for (;;) {
        char caption[64];
        snprintf(caption, sizeof caption, "compiling shaders: %d of %d", total - left, total);
        tarn_context_begin(window->context);
        tarn_gpu_clear(window->context, &(gpu_field){0});
        tarn_context_end(window->context);
        ui_begin_frame();
        ui_caption(UI_BOTTOM, left > 0 ? caption : "starting", 1);
        ui_end_frame();
        glfwSwapBuffers(window->handle);
        if (left == 0)
            return;
        for (double until = glfwGetTime() + PROGRESS_SECONDS; left > 0 && glfwGetTime() < until;)
            left = tarn_context_poll_shaders(window->context);
    }
}

void desktop_end(void)
{
    ui_close();
}

static atomic_bool interrupted;

/* Ctrl-C only ends the loop, so a recording is not lost. */
static void note_interrupt(void)
{
    interrupted = true;
}

static void follow_size(const struct window *window, int size[2])
{
    toy_event event = {.type = TOY_RESIZE};
    window_visible_size(window, event.size);
    if (memcmp(size, event.size, sizeof event.size) != 0)
        send(window->handle, event);
    memcpy(size, event.size, sizeof event.size);
}

static void wait_for_next_frame(const frame_result *frame)
{
    glfwPollEvents();
    for (double left; (left = frame->wake_at - glfwGetTime()) > 1e-4 && !interrupted;) {
        glfwWaitEventsTimeout(left);
        if (frame->is_idle)
            break;
    }
}

bool desktop_run(struct window *window, struct toy *toy, problem *why)
{
    os_on_interrupt(note_interrupt, OS_THEN_CONTINUE);
    glfwSetWindowUserPointer(window->handle, toy);
    int size[2] = {0};
    bool ok = true;
    while (!glfwWindowShouldClose(window->handle) && !interrupted) {
        frame_result frame;
        follow_size(window, size);
        ok = toy_frame(toy, glfwGetTime(), &frame, why);
        if (!ok || frame.is_done)
            break;
        int mode = frame.hides_cursor ? GLFW_CURSOR_HIDDEN : GLFW_CURSOR_NORMAL;
        if (mode != glfwGetInputMode(window->handle, GLFW_CURSOR))
            glfwSetInputMode(window->handle, GLFW_CURSOR, mode);
        if (frame.drew)
            glfwSwapBuffers(window->handle);
        wait_for_next_frame(&frame);
    }
    glfwSetWindowUserPointer(window->handle, NULL);
    return ok;
}
