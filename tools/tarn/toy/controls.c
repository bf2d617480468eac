/* The pointer and the keys. They only note what is wanted; the main loop does it. */
#include "core/numeric.h"
#include "tarn/toy/toy.h"

#define DEGREES_PER_HEIGHT 140.0f /* of orbit, for a drag as long as the window is high */
#define DEGREES_PER_KEY 5.0f
#define ZOOM_PER_NOTCH 1.12f
#define BALL_REACH 1.25f /* radii within which a press takes the ball */

tarn_view toy_view(const toy *it)
{
    tarn_view view = tarn_view_defaults();
    glfwGetFramebufferSize(it->window.handle, &view.viewport[2], &view.viewport[3]);
    return view;
}

/* The cursor is in the window's coordinates, which on a HiDPI screen are not its pixels. */
static bool cursor_on_screen(const toy *it, float screen[2])
{
    int size[2];
    glfwGetWindowSize(it->window.handle, &size[0], &size[1]);
    screen[0] = (float)((it->pointer.cursor[0] + 0.5) / max_int(size[0], 1));
    screen[1] = 1 - (float)((it->pointer.cursor[1] + 0.5) / max_int(size[1], 1));
    return size[0] > 0 && size[1] > 0;
}

/* `height` is of the level, above the liquid, that the cursor's ray is met at. */
static bool pick(const toy *it, float height, float position[2])
{
    float screen[2];
    tarn_view view = toy_view(it);
    return cursor_on_screen(it, screen) && world_pick(it->world, &view, screen, height, position);
}

static float ball_height(const toy *it)
{
    return STAGE_BALL_LIFT * it->world->floats.items[0].radius;
}

static bool is_over_ball(const toy *it)
{
    const stage_float *ball = &it->world->floats.items[0];
    float at[2];
    return it->world->floats.has_ball && !it->world->ink && pick(it, ball_height(it), at) &&
           hypotf(at[0] - ball->position[0], at[1] - ball->position[1]) < BALL_REACH * ball->radius;
}

static void note_touch(toy *it)
{
    pointer *hand = &it->pointer;
    touch now = {.tool = hand->tool, .lands = !hand->on_liquid};
    hand->on_liquid =
        !it->paused && pick(it, hand->tool == TOOL_BALL ? ball_height(it) : 0, now.position);
    if (hand->on_liquid && hand->touch_count < MAX_TOUCHES)
        hand->touches[hand->touch_count++] = now;
}

static void orbit(toy *it, float yaw, float pitch)
{
    stage_camera *camera = &it->world->camera;
    it->wants_redraw = true;
    camera->yaw = fmodf(camera->yaw + yaw, 360);
    camera->pitch = clamp_float(camera->pitch + pitch, LOWEST_PITCH, 90);
}

static void zoom(toy *it, float notches)
{
    stage_camera *camera = &it->world->camera;
    it->wants_redraw = true;
    camera->zoom = clamp_float(camera->zoom * powf(ZOOM_PER_NOTCH, notches), LEAST_ZOOM, MOST_ZOOM);
}

static void on_cursor(GLFWwindow *handle, double x, double y)
{
    toy *it = glfwGetWindowUserPointer(handle);
    pointer *hand = &it->pointer;
    int height = 0;
    glfwGetWindowSize(handle, NULL, &height);
    float scale = DEGREES_PER_HEIGHT / (float)max_int(height, 1);
    if (hand->tool == TOOL_ORBIT)
        orbit(it, (float)(hand->cursor[0] - x) * scale, (float)(y - hand->cursor[1]) * scale);
    hand->cursor[0] = x;
    hand->cursor[1] = y;
    if (hand->tool != TOOL_NONE && hand->tool != TOOL_ORBIT)
        note_touch(it);
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers)
{
    toy *it = glfwGetWindowUserPointer(handle);
    pointer *hand = &it->pointer;
    if (action == GLFW_RELEASE && button == hand->button)
        hand->tool = TOOL_NONE;
    if (action != GLFW_PRESS || hand->tool != TOOL_NONE || button > GLFW_MOUSE_BUTTON_MIDDLE)
        return;

    hand->button = button;
    hand->on_liquid = false;
    if (button == GLFW_MOUSE_BUTTON_MIDDLE || modifiers & GLFW_MOD_SHIFT) {
        hand->tool = TOOL_ORBIT;
        return;
    }
    hand->tool = button == GLFW_MOUSE_BUTTON_RIGHT ? TOOL_STIR
                 : is_over_ball(it)                ? TOOL_BALL
                                                   : TOOL_DYE;
    note_touch(it);
}

static void on_scroll(GLFWwindow *handle, double sideways, double notches)
{
    (void)sideways;
    zoom(glfwGetWindowUserPointer(handle), (float)notches);
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    (void)modifiers;
    toy *it = glfwGetWindowUserPointer(handle);
    if (action == GLFW_RELEASE)
        return;
    orbit(it, DEGREES_PER_KEY * (float)((key == GLFW_KEY_RIGHT) - (key == GLFW_KEY_LEFT)),
          DEGREES_PER_KEY * (float)((key == GLFW_KEY_UP) - (key == GLFW_KEY_DOWN)));
    if (key == GLFW_KEY_ESCAPE)
        glfwSetWindowShouldClose(handle, GLFW_TRUE);
}

/* By character, so that the letters are right on every keyboard layout. */
static void on_character(GLFWwindow *handle, unsigned character)
{
    toy *it = glfwGetWindowUserPointer(handle);
    it->wants_redraw = true;
    switch (character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character) {
    case ' ':
        it->paused = !it->paused;
        break;
    case 'r':
        it->wants_reset = true;
        break;
    case 's':
        it->wants_screenshot = true;
        break;
    case '+':
    case '=':
        zoom(it, 1);
        break;
    case '-':
        zoom(it, -1);
        break;
    case 'q':
        glfwSetWindowShouldClose(handle, GLFW_TRUE);
        break;
    default:
        break;
    }
}

static void on_refresh(GLFWwindow *handle)
{
    ((toy *)glfwGetWindowUserPointer(handle))->wants_redraw = true;
}

void toy_listen(toy *it)
{
    GLFWwindow *handle = it->window.handle;
    glfwSetWindowUserPointer(handle, it);
    glfwGetCursorPos(handle, &it->pointer.cursor[0], &it->pointer.cursor[1]);
    glfwSetCursorPosCallback(handle, on_cursor);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_scroll);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_character);
    glfwSetWindowRefreshCallback(handle, on_refresh);
}
