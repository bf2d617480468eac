/* The pointer and the keys. They only note what is wanted; the main loop does it. */
#include "core/numeric.h"
#include "toy/toy.h"

#include <stdlib.h>
#include <string.h>

#define DEGREES_PER_HEIGHT 140.0f /* of orbit, for a drag as long as the window is high */
#define DEGREES_PER_NOTCH 20.0f   /* of a bottle that is held */
#define DEGREES_PER_KEY 5.0f
#define ZOOM_PER_NOTCH 1.12f
#define BALL_REACH 1.25f /* radii within which a press takes the ball */

const char *const TOY_SCENES[] = {"pond", "classic", "ink",      "marble", "tunnel",
                                  "rain", "potion",  "dambreak", NULL};
const char *const TOY_VIEWS[] = {"the scene",  "dye",  "velocity", "pressure",
                                 "divergence", "curl", NULL};

/* Any input may change what is shown, and the panel takes a few frames to answer it. */
static toy *woken(GLFWwindow *handle)
{
    toy *it = glfwGetWindowUserPointer(handle);
    it->wants.frames = 3;
    return it;
}

tarn_view toy_view(const toy *it)
{
    tarn_view view = tarn_view_defaults();
    glfwGetFramebufferSize(it->window.handle, &view.viewport[2], &view.viewport[3]);
    return view;
}

/* The cursor is in the window's coordinates, which on a HiDPI screen are not its pixels. */
bool toy_cursor(const toy *it, float screen_point[2])
{
    int size[2];
    glfwGetWindowSize(it->window.handle, &size[0], &size[1]);
    screen_point[0] = (float)((it->pointer.cursor[0] + 0.5) / max_int(size[0], 1));
    screen_point[1] = 1 - (float)((it->pointer.cursor[1] + 0.5) / max_int(size[1], 1));
    return size[0] > 0 && size[1] > 0;
}

/* `height` is of the level, above the liquid, that the cursor's ray is met at. */
static bool pick(const toy *it, float height, float position[2])
{
    float screen_point[2];
    tarn_view view = toy_view(it);
    return toy_cursor(it, screen_point) &&
           world_pick(it->shown->running, &view, screen_point, height, position);
}

static float ball_height(const toy *it)
{
    return BALL_LIFT * it->shown->running->floats.items[0].radius;
}

static bool is_over_ball(const toy *it)
{
    const floating_prop *ball = &it->shown->running->floats.items[0];
    float at[2];
    return it->shown->running->floats.has_ball && !it->shown->running->ink &&
           pick(it, ball_height(it), at) &&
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
    camera_params *camera = &it->shown->running->camera;

    camera->yaw = fmodf(camera->yaw + yaw, 360);
    camera->pitch = clamp_float(camera->pitch + pitch, LOWEST_PITCH, 90);
}

static void zoom(toy *it, float notches)
{
    camera_params *camera = &it->shown->running->camera;

    camera->zoom = clamp_float(camera->zoom * powf(ZOOM_PER_NOTCH, notches), LEAST_ZOOM, MOST_ZOOM);
}

static void on_cursor(GLFWwindow *handle, double x, double y)
{
    toy *it = glfwGetWindowUserPointer(handle);
    pointer *hand = &it->pointer;
    if (it->shows_panel || hand->tool == TOOL_ORBIT)
        woken(handle);
    int height = 0;
    glfwGetWindowSize(handle, NULL, &height);
    float scale = DEGREES_PER_HEIGHT / (float)max_int(height, 1);
    if (hand->tool == TOOL_ORBIT)
        orbit(it, (float)(hand->cursor[0] - x) * scale, (float)(y - hand->cursor[1]) * scale);
    hand->cursor[0] = x;
    hand->cursor[1] = y;
    hand->owes_wipe = hand->owes_wipe || hand->tool == TOOL_DYE;
    if (hand->tool != TOOL_NONE && hand->tool < TOOL_ORBIT)
        note_touch(it);
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers)
{
    toy *it = woken(handle);
    pointer *hand = &it->pointer;
    if (action == GLFW_RELEASE && button == hand->button)
        hand->tool = TOOL_NONE;
    if (action != GLFW_PRESS || hand->tool != TOOL_NONE || button > GLFW_MOUSE_BUTTON_MIDDLE ||
        ui_has_pointer())
        return;

    bool is_right = button == GLFW_MOUSE_BUTTON_RIGHT;
    hand->button = button;
    hand->on_liquid = hand->on_glass = false;
    if (button == GLFW_MOUSE_BUTTON_MIDDLE || modifiers & GLFW_MOD_SHIFT) {
        hand->tool = TOOL_ORBIT;
    } else if (scene_has_solids(&it->shown->source)) {
        hand->tool = toy_take_hold(it, is_right);
    } else {
        hand->tool = is_right ? TOOL_STIR : is_over_ball(it) ? TOOL_BALL : TOOL_DYE;
        hand->owes_wipe = hand->tool == TOOL_DYE;
        note_touch(it);
    }
}

static void on_scroll(GLFWwindow *handle, double sideways, double notches)
{
    (void)sideways;
    toy *it = woken(handle);
    if (it->pointer.tool == TOOL_CARRY)
        it->pointer.grasp.degrees -= DEGREES_PER_NOTCH * (float)notches;
    else if (!ui_has_pointer())
        zoom(it, (float)notches);
}

/* Escape puts away what is open before it quits. */
static void escape(toy *it)
{
    if (!it->shows_help && !it->shows_panel && !*it->error)
        glfwSetWindowShouldClose(it->window.handle, GLFW_TRUE);
    it->shows_help = it->shows_panel = false;
    *it->error = '\0';
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    toy *it = woken(handle);
    if (action == GLFW_RELEASE || ui_has_keys())
        return;
    orbit(it, DEGREES_PER_KEY * (float)((key == GLFW_KEY_RIGHT) - (key == GLFW_KEY_LEFT)),
          DEGREES_PER_KEY * (float)((key == GLFW_KEY_UP) - (key == GLFW_KEY_DOWN)));
    if (action != GLFW_PRESS || modifiers & GLFW_MOD_ALT)
        return;
    it->shows_panel ^= key == GLFW_KEY_TAB;
    it->shows_help ^= key == GLFW_KEY_F1;
    if (key == GLFW_KEY_F11)
        window_toggle_full_screen(&it->window);
    if (key == GLFW_KEY_ESCAPE)
        escape(it);
}

/* By character, so that the letters are right on every keyboard layout. */
static void on_character(GLFWwindow *handle, unsigned typed)
{
    toy *it = woken(handle);
    unsigned key = typed >= 'A' && typed <= 'Z' ? typed - 'A' + 'a' : typed;
    if (ui_has_keys())
        return;
    it->paused ^= key == ' ';
    it->shows_panel ^= key == 'p';
    it->shows_help ^= key == 'h' || key == '?';
    it->wants.reset |= key == 'r';
    it->wants.screenshot |= key == 's';
    it->wants.views_on += key == 'v';
    zoom(it, (float)((key == '+' || key == '=') - (key == '-')));
    if (key - '1' < COUNT_OF(TOY_SCENES) - 1)
        it->wants.scene = TOY_SCENES[key - '1'];
    if (key == 'w')
        toy_toggle_rain(it);
    if (key == 'f')
        window_toggle_full_screen(&it->window);
    if (key == 'q')
        glfwSetWindowShouldClose(handle, GLFW_TRUE);
}

static void on_drop(GLFWwindow *handle, int count, const char **paths)
{
    toy *it = woken(handle);
    free(it->wants.dropped);
    it->wants.dropped = count > 0 ? strdup(paths[0]) : NULL;
}

static void on_refresh(GLFWwindow *handle)
{
    woken(handle);
}

static void on_resize(GLFWwindow *handle, int width, int height)
{
    (void)width;
    (void)height;
    woken(handle);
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
    glfwSetDropCallback(handle, on_drop);
    glfwSetFramebufferSizeCallback(handle, on_resize);
    glfwSetWindowRefreshCallback(handle, on_refresh);
}
