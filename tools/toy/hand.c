#include "toy/hand.h"

#include "toy/captions.h"
#include "toy/controls.h"

#define DEGREES_PER_HEIGHT 140.0f /* of orbit, for a drag as long as the window is high */
#define BAR_SECONDS 4.0           /* that it stays after the pointer has moved */
#define SIZE_PER_NOTCH 1.15f
#define PAUSED_POSTS_PER_SECOND 70 /* at most, so that a stroke's speed can be measured */
#define SHORTEST_KEPT_MOVE 0.008f  /* of the window's height, while paused */
#define MOST_KEPT_EVENTS 2700      /* of one kind: within what the water can queue for one step */

#define EACH_FINGER(name, toy) \
    for (struct finger *name = (toy)->fingers; name < (toy)->fingers + TOY_MAX_FINGERS; name++)

static const effect_tool *tool_at(struct toy *toy, int index)
{
    return pointer_tool(toy->shown->world, index, &(struct effect *){0});
}

toy_listing toy_tool(struct toy *toy, int index)
{
    const effect_tool *tool = tool_at(toy, index);
    if (tool)
        return (toy_listing){tool->name, tool->hint};
    const char *hint = NULL;
    EACH_PRESENT_EFFECT (effect, toy->shown->world)
        hint = hint ? hint : effect->type->hint;
    return index == 0 ? (toy_listing){"hand", hint ? hint : "a drag orbits"} : (toy_listing){0};
}

/* An edit may have changed which tools there are. */
int toy_chosen_tool(struct toy *toy)
{
    for (int index = 1; toy->shown->tool && tool_at(toy, index); index++) {
        if (tool_at(toy, index) == toy->shown->tool)
            return index;
    }
    return 0;
}

void toy_choose_tool(struct toy *toy, int index)
{
    toy->shown->tool = tool_at(toy, index);
    toy_listing chosen = toy_tool(toy, toy_chosen_tool(toy));
    if (index == 1 && !toy->shown->tool)
        toy_say(toy, "this scene has no tools");
    else
        toy_say(toy, "%s: %s", chosen.name, chosen.summary);
}

brush_params toy_brush(const struct toy *toy)
{
    return toy->brush;
}

bool toy_set_brush(struct toy *toy, const brush_params *brush, problem *why)
{
    tarn_error error;
    if (tarn_params_check(brush_table(), brush, &error))
        return FAIL_LIBRARY(why, &error);
    toy->brush = *brush;
    return true;
}

bool toy_brush_heeds(struct toy *toy, const char *key)
{
    if (toy_chosen_tool(toy) > 0)
        return key_is_listed(toy->shown->tool->brush_keys, key);
    EACH_PRESENT_EFFECT (effect, toy->shown->world) {
        if (key_is_listed(effect->type->brush_keys, key))
            return true;
    }
    return false;
}

static bool is_on_controls(const struct toy *toy, const toy_event *event)
{
    return toy->host.controls && toy->host.controls->has_pointer(event->position);
}

static void add_to_trail(struct toy *toy, const struct finger *finger, const float to[2])
{
    if (toy->is_paused && finger->pointer.is_down && toy->trail_count < MAX_TRAIL) {
        toy->trail[toy->trail_count++] =
            (touch){.from = {finger->cursor[0], finger->cursor[1]}, .to = {to[0], to[1]}};
        toy->frames_wanted = max_int(toy->frames_wanted, 1);
    }
}

static void press(struct toy *toy, struct finger *finger, const toy_event *event)
{
    if (finger->is_orbiting || finger->pointer.is_down || toy->asking || is_on_controls(toy, event))
        return;
    if (toy->shows_picker) {
        toy->shows_picker = false;
        return;
    }
    finger->button = event->button;
    finger->has_moved = true;
    memcpy(finger->cursor, event->position, sizeof finger->cursor);
    finger->is_orbiting =
        event->button == TOY_MIDDLE || event->shift ||
        !pointer_press(&finger->pointer, toy->shown->world, &toy->view, event->position,
                       event->button == TOY_RIGHT, toy_chosen_tool(toy));
    add_to_trail(toy, finger, event->position);
}

static void move(struct toy *toy, struct finger *finger, const float position[2])
{
    float aspect = (float)toy->view.viewport[2] / (float)max_int(toy->view.viewport[3], 1);
    if (finger->is_orbiting)
        toy_move_camera(toy, DEGREES_PER_HEIGHT * aspect * (finger->cursor[0] - position[0]),
                        DEGREES_PER_HEIGHT * (finger->cursor[1] - position[1]), 0);
    else if (toy->is_paused && finger->pointer.is_down &&
             hypotf(aspect * (finger->cursor[0] - position[0]), finger->cursor[1] - position[1]) <
                 SHORTEST_KEPT_MOVE)
        return;
    finger->has_moved = true;
    add_to_trail(toy, finger, position);
    memcpy(finger->cursor, position, sizeof finger->cursor);
    pointer_move(&finger->pointer, toy->shown->world, &toy->view, position);
}

void toy_zoom(struct toy *toy, float notches, bool prefers_brush)
{
    if (!prefers_brush && toy_has_camera(toy)) {
        toy_move_camera(toy, 0, 0, notches);
    } else if (toy_brush_heeds(toy, "size")) {
        const double *range = tarn_param_find(brush_table(), "size")->slider;
        toy->brush.size = clamp_float(toy->brush.size * powf(SIZE_PER_NOTCH, notches),
                                      (float)range[0], (float)range[1]);
        toy_wake_bar(toy);
    }
}

void toy_handle_pointer(struct toy *toy, const toy_event *event)
{
    if (event->finger < 0 || event->finger >= TOY_MAX_FINGERS)
        return;
    struct finger *finger = &toy->fingers[event->finger];
    if (event->type == TOY_PRESS || event->type == TOY_MOVE)
        finger->pressure = clamp_float(event->pressure, 0, 1);
    if (!finger->pointer.is_down && !finger->is_orbiting)
        toy_wake_bar(toy);
    if (event->type == TOY_PRESS) {
        press(toy, finger, event);
    } else if (event->type == TOY_MOVE) {
        move(toy, finger, event->position);
    } else if (event->type == TOY_SCROLL) {
        if (!pointer_scroll(&finger->pointer, event->notches) && !is_on_controls(toy, event))
            toy_zoom(toy, event->notches, event->shift);
    } else if (event->button == finger->button) {
        finger->is_orbiting = false;
        pointer_release(&finger->pointer);
    }
}

void toy_wake_bar(struct toy *toy)
{
    toy->bar_until = INFINITY; /* its time starts with the next frame */
}

void toy_update_bar(struct toy *toy)
{
    const toy_interface *controls = toy->host.controls;
    if (isinf(toy->bar_until) || (toy->shows_bar && controls->has_pointer(toy->fingers[0].cursor)))
        toy->bar_until = toy->now + BAR_SECONDS;
    bool shows = controls && toy->now < toy->bar_until;
    if (shows != toy->shows_bar)
        toy->frames_wanted = max_int(toy->frames_wanted, 2);
    toy->shows_bar = shows;
}

bool toy_is_orbiting(const struct toy *toy)
{
    bool any = false;
    for (int i = 0; i < TOY_MAX_FINGERS; i++)
        any = any || toy->fingers[i].is_orbiting;
    return any;
}

bool toy_has_gestures(const struct toy *toy)
{
    bool any = false;
    for (int i = 0; i < TOY_MAX_FINGERS; i++)
        any = any || toy->fingers[i].pointer.gesture_count > 0;
    return any;
}

void toy_drop_gestures(struct toy *toy)
{
    EACH_FINGER (finger, toy)
        finger->pointer = (struct pointer){0};
    toy->trail_count = 0;
}

static bool post(struct toy *toy, bool is_paused, problem *why)
{
    double seconds = toy->now - toy->last_posted;
    bool ok = true;
    toy->last_posted = toy->now;
    EACH_FINGER (finger, toy) {
        finger->has_moved = false;
        finger->pointer.brush = toy->brush;
        if (finger->pressure > 0)
            finger->pointer.brush.size *= 0.25f + 1.5f * finger->pressure;
        ok = ok && (is_paused ? pointer_post_strokes : pointer_post_events)(
                       &finger->pointer, toy->shown->world, &toy->view, seconds, why);
    }
    return ok;
}

bool toy_post_gestures(struct toy *toy, problem *why)
{
    toy->trail_count = 0;
    return post(toy, false, why);
}

static bool is_full(const event_queue *events)
{
    int count = 0;
    for (int i = events->performed; i < events->posted_count; i++)
        count += events->posted[i]->kind == events->posted[events->posted_count - 1]->kind;
    return count > MOST_KEPT_EVENTS;
}

bool toy_keep_strokes(struct toy *toy, problem *why)
{
    bool has_moved = false;
    bool is_down = false;
    EACH_FINGER (finger, toy) {
        has_moved = has_moved || finger->has_moved;
        is_down = is_down || finger->pointer.is_down;
    }
    if (is_down && (!has_moved || toy->now - toy->last_posted < 1.0 / PAUSED_POSTS_PER_SECOND))
        return true;
    if (toy_has_gestures(toy) && is_full(&toy->shown->world->events)) {
        EACH_FINGER (finger, toy)
            finger->pointer = (struct pointer){0};
        toy_say(toy, "no more strokes can wait; space resumes");
    }
    return post(toy, true, why);
}
