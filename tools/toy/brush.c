/* What a touch does. It becomes events like a scene file's, so a recording needs no other path. */
#include "core/numeric.h"
#include "toy/toy.h"

#include <stdio.h>
#include <string.h>

/* Lengths are shares of the domain's shorter side. */
#define BRUSH_RADIUS 0.035f
#define FINGER_RADIUS 0.022f
#define FINGER_DEPTH 0.0022f
#define TAP_DEPTH 0.007f
#define FASTEST 3.0f /* a second */

#define DRAG 0.8f /* the share of the pointer's speed that the liquid takes */
#define DYE_AMOUNT 1.5f
#define HUE_PER_PRESS 0.2
#define HUE_PER_LENGTH 0.04
#define SHORTEST_GESTURE (1.0 / 240) /* seconds */

typedef struct brush {
    toy *toy;
    float scale, speed;
    problem *why;
} brush;

section *toy_add_event(toy *it, section_type type, const float *to, problem *why)
{
    /* The scene has fewer sections than this, so no earlier recording in it has the name. */
    char name[32];
    snprintf(name, sizeof name, "played %d", it->shown->source.count);
    section *event = scene_add(&it->shown->source, type, name, why);
    if (!event)
        return NULL;
    event_span *span = event->parts[1];
    span->at = span->until = (double)it->shown->running->steps * it->shown->running->step;
    span->is_stroke = to != NULL;
    if (to)
        memcpy(span->to, to, sizeof span->to);
    return event;
}

/* Returns its first struct, or NULL. */
static void *add_event(const brush *it, section_type type, const float *to)
{
    section *event = toy_add_event(it->toy, type, to, it->why);
    return event ? event->parts[0] : NULL;
}

static bool add_splat(const brush *it, const touch *now, const float from[2])
{
    const tarn_fluid_params *fluid = scene_params(&it->toy->shown->source, SECTION_FLUID);
    if (!fluid || (now->lands && now->tool == TOOL_STIR))
        return true;
    tarn_splat *splat = add_event(it, SECTION_SPLAT, now->lands ? NULL : now->position);
    if (!splat)
        return false;

    float path[2] = {now->position[0] - from[0], now->position[1] - from[1]};
    float length = hypotf(path[0], path[1]);
    for (int axis = 0; axis < 2; axis++) {
        splat->position[axis] = from[axis];
        splat->velocity[axis] = length > 0 ? DRAG * it->speed * path[axis] / length : 0;
    }
    splat->radius = fmaxf(BRUSH_RADIUS * it->scale, 1e-6f);
    splat->amount = now->tool == TOOL_DYE ? DYE_AMOUNT : 0;
    if (now->tool == TOOL_DYE)
        it->toy->pointer.hue += now->lands ? HUE_PER_PRESS : HUE_PER_LENGTH * length / it->scale;
    tarn_palette_color((tarn_palette)fluid->palette, it->toy->pointer.hue, splat->color);
    return true;
}

static bool add_drop(const brush *it, const touch *now, const float from[2])
{
    if (!it->toy->shown->running->water)
        return true;
    tarn_drop *drop = add_event(it, SECTION_DROP, now->lands ? NULL : now->position);
    if (!drop)
        return false;
    memcpy(drop->position, from, sizeof drop->position);
    drop->radius = fmaxf(FINGER_RADIUS * it->scale, 1e-6f);
    drop->depth = fminf((now->lands ? TAP_DEPTH : FINGER_DEPTH) * it->scale, 100);
    return true;
}

static bool hold_ball(const brush *it, const float position[2])
{
    grab_params *grab = add_event(it, SECTION_GRAB, NULL);
    if (grab)
        memcpy(grab->position, position, sizeof grab->position);
    return grab != NULL;
}

static bool wipe_glass(const brush *it)
{
    pointer *hand = &it->toy->pointer;
    const tarn_rain *rain = it->toy->shown->running->rain;
    tarn_view view = toy_view(it->toy);
    float cursor[2];
    float to[2];
    bool was_on = hand->on_glass;
    hand->on_glass = rain && (hand->tool == TOOL_DYE || hand->owes_wipe) &&
                     toy_cursor(it->toy, cursor) && tarn_rain_pick(rain, &view, cursor, to);
    hand->owes_wipe = false;
    if (!hand->on_glass)
        return true;
    tarn_wipe *wipe = add_event(it, SECTION_WIPE, to);
    if (wipe)
        memcpy(wipe->position, was_on ? hand->wiped_to : to, sizeof wipe->position);
    memcpy(hand->wiped_to, to, sizeof to);
    return wipe != NULL;
}

/* The window system gives no times, so all the touches of one step share their mean speed. */
static float measure_speed(const pointer *hand, double seconds)
{
    float length = 0;
    for (int i = 0; i < hand->touch_count; i++) {
        const float *from = i > 0 ? hand->touches[i - 1].position : hand->last.position;
        const touch *now = &hand->touches[i];
        length += now->lands ? 0 : hypotf(now->position[0] - from[0], now->position[1] - from[1]);
    }
    return length / (float)fmax(seconds, SHORTEST_GESTURE);
}

bool toy_add_touches(toy *it, problem *why)
{
    pointer *hand = &it->pointer;
    float size[2];
    scene_domain(&it->shown->source, size);
    brush tool = {.toy = it, .scale = fminf(size[0], size[1]), .why = why};
    double now = glfwGetTime();
    tool.speed = fminf(measure_speed(hand, now - hand->since), fminf(FASTEST * tool.scale, 1000));
    hand->since = now;

    bool holds = hand->tool == TOOL_BALL && hand->on_liquid;
    bool ok = wipe_glass(&tool);
    for (const touch *each = hand->touches; each < hand->touches + hand->touch_count && ok;
         each++) {
        const float *from = each->lands ? each->position : hand->last.position;
        holds = holds || each->tool == TOOL_BALL;
        ok = each->tool == TOOL_BALL ||
             (add_splat(&tool, each, from) && add_drop(&tool, each, from));
        hand->last = *each;
    }
    hand->touch_count = 0;
    return ok && (!holds || hand->last.tool != TOOL_BALL || hold_ball(&tool, hand->last.position));
}
