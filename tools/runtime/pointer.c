#include "runtime/pointer.h"

#include "runtime/view.h"

#define MAX_TOUCH_SPEED 3.0f            /* of the domain's shorter side, in a second */
#define MIN_GESTURE_SECONDS (1.0 / 240) /* seconds */

static bool update_gesture_ray(struct gesture *gesture, struct world *world, const tarn_view *view)
{
    gesture->view = *view;
    if (view->viewport[2] < 1 || view->viewport[3] < 1)
        return false;
    world_aim(world, &gesture->view);
    return tarn_view_ray(&gesture->view, gesture->now, &gesture->ray);
}

/* Returns whether anything responds to the gesture. */
static bool find_grabbed_effect(struct gesture *gesture, struct world *world)
{
    bool has_brush = false;
    EACH_PRESENT_EFFECT (effect, world) {
        struct grip grip = {0};
        has_brush = has_brush || effect->type->brush;
        if (effect->type->grab && effect->type->grab(effect, gesture, &grip) &&
            (!gesture->holder || grip.distance < gesture->grip.distance)) {
            gesture->holder = effect;
            gesture->grip = grip;
        }
    }
    return gesture->holder || has_brush;
}

const effect_tool *pointer_tool(struct world *world, int index, struct effect **owner)
{
    EACH_PRESENT_EFFECT (effect, world) {
        for (const effect_tool *tool = effect->type->tools; tool && tool->name; tool++) {
            if ((!tool->is_offered || tool->is_offered(effect)) && --index == 0) {
                *owner = effect;
                return tool;
            }
        }
    }
    return NULL;
}

bool pointer_press(struct pointer *pointer, struct world *world, const tarn_view *view,
                   const float screen[2], bool is_secondary, int tool)
{
    struct gesture gesture = {.is_secondary = is_secondary,
                              .is_new = true,
                              .start = {screen[0], screen[1]},
                              .before = {screen[0], screen[1]},
                              .now = {screen[0], screen[1]}};
    gesture.tool = pointer_tool(world, tool, &gesture.holder);
    if (!update_gesture_ray(&gesture, world, view) ||
        (!gesture.tool && !find_grabbed_effect(&gesture, world)))
        return false;
    gesture.forward =
        glms_vec3_normalize(point3(-gesture.view.view[2], 0, -gesture.view.view[10] + 1e-6f));
    pointer->is_down = pointer->gesture_count < MAX_GESTURES;
    pointer->is_on_domain = false;
    if (pointer->is_down)
        pointer->gestures[pointer->gesture_count++] = gesture;
    pointer_move(pointer, world, view, screen);
    return true;
}

void pointer_move(struct pointer *pointer, struct world *world, const tarn_view *view,
                  const float screen[2])
{
    if (!pointer->is_down)
        return;
    struct gesture *gesture = &pointer->gestures[pointer->gesture_count - 1];
    memcpy(gesture->now, screen, sizeof gesture->now);
    if ((gesture->holder && !gesture->tool) || pointer->touch_count == MAX_TOUCHES)
        return;

    touch added = {.is_start = !pointer->is_on_domain};
    pointer->is_on_domain = world_pick(world, view, screen, 0, added.to);
    if (!pointer->is_on_domain)
        return;
    memcpy(added.from, added.is_start ? added.to : pointer->last_touch, sizeof added.from);
    memcpy(pointer->last_touch, added.to, sizeof added.to);
    pointer->touches[pointer->touch_count++] = added;
    gesture->touch_count++;
}

void pointer_release(struct pointer *pointer)
{
    pointer->is_down = false;
}

bool pointer_scroll(struct pointer *pointer, float notches)
{
    if (!pointer->is_down || !pointer->gestures[pointer->gesture_count - 1].grip.takes_wheel)
        return false;
    pointer->gestures[pointer->gesture_count - 1].wheel += notches;
    return true;
}

/* Window systems give no times, so all the touches of one step share their mean speed. */
static float touch_speed(const struct pointer *pointer, float side, double seconds)
{
    float length = 0;
    for (const touch *piece = pointer->touches; piece < pointer->touches + pointer->touch_count;
         piece++)
        length += hypotf(piece->to[0] - piece->from[0], piece->to[1] - piece->from[1]);
    return fminf(length / (float)fmax(seconds, MIN_GESTURE_SECONDS),
                 fminf(MAX_TOUCH_SPEED * side, 1000));
}

static bool deliver(struct gesture *gesture, struct world *world, problem *why)
{
    if (gesture->tool)
        return gesture->tool->use(gesture->holder, gesture, why);
    bool ok = !gesture->holder || gesture->holder->type->drag(gesture->holder, gesture, why);
    EACH_PRESENT_EFFECT (effect, world) {
        if (ok && effect->type->brush && (!gesture->holder || effect->type->is_in_front))
            ok = effect->type->brush(effect, gesture, why);
    }
    return ok;
}

static bool is_stroke(const struct gesture *gesture)
{
    return gesture->tool ? gesture->tool->is_stroke : !gesture->holder;
}

static bool has_moved(const struct gesture *gesture)
{
    return gesture->is_new || gesture->touch_count > 0 || gesture->before[0] != gesture->now[0] ||
           gesture->before[1] != gesture->now[1];
}

static bool post(struct pointer *pointer, struct world *world, const tarn_view *view,
                 double seconds, bool is_paused, problem *why)
{
    float speed = touch_speed(pointer, scene_shorter_side(&world->live), seconds);
    const touch *touches = pointer->touches;
    int kept = 0;
    bool ok = true;
    for (int i = 0; i < pointer->gesture_count; i++) {
        struct gesture *gesture = &pointer->gestures[i];
        bool waits = is_paused && !is_stroke(gesture);
        gesture->touches = touches;
        gesture->speed = speed;
        gesture->brush = pointer->brush;
        if (ok && !waits && (!is_paused || has_moved(gesture))) {
            ok = !update_gesture_ray(gesture, world, view) || deliver(gesture, world, why);
            gesture->is_new = false;
            memcpy(gesture->before, gesture->now, sizeof gesture->now);
        }
        touches += gesture->touch_count;
        gesture->touch_count = 0;
        if (waits || (pointer->is_down && i == pointer->gesture_count - 1))
            pointer->gestures[kept++] = *gesture;
    }
    pointer->gesture_count = kept;
    pointer->touch_count = 0;
    return ok;
}

bool pointer_post_events(struct pointer *pointer, struct world *world, const tarn_view *view,
                         double seconds, problem *why)
{
    return post(pointer, world, view, seconds, false, why);
}

bool pointer_post_strokes(struct pointer *pointer, struct world *world, const tarn_view *view,
                          double seconds, problem *why)
{
    return post(pointer, world, view, seconds, true, why);
}
