/* A scene's timed events, each doing its share of every step that it spans. */
#include "core/numeric.h"
#include "runtime/world.h"

#include <stdlib.h>

static int compare_events(const void *first, const void *second)
{
    const timed_event *a = first;
    const timed_event *b = second;
    return a->first_step != b->first_step ? (a->first_step > b->first_step ? 1 : -1)
                                          : a->order - b->order;
}

bool world_sort_events(world *it, problem *why)
{
    const scene *source = it->scene;
    it->events = malloc((size_t)source->count * sizeof *it->events);
    it->running = malloc((size_t)source->count * sizeof(const section *));
    if (!it->events || !it->running)
        return FAIL_MEMORY(why);
    for (int i = 0; i < source->count; i++) {
        const section *each = source->sections[i];
        const event_span *span = each->parts[1];
        if (section_is_event(each->type))
            it->events[it->event_count++] = (timed_event){world_step_at(it, span->at), i, each};
    }
    qsort(it->events, (size_t)it->event_count, sizeof *it->events, compare_events);
    return true;
}

/* How much of its span has gone by after that many steps, from 0 to 1. */
static double progress(const world *it, const event_span *span, int64_t steps)
{
    if (steps <= world_step_at(it, span->at))
        return 0;
    double elapsed = (double)steps * it->step - span->at;
    double length = span->until - span->at;
    return elapsed + 1e-6 * it->step >= length ? 1 : elapsed / length;
}

/* Moves `position` to where the step's piece of the path starts, and gives where it ends. */
static void cut_path(const world *it, const event_span *span, float position[2], float end[2])
{
    float from = (float)progress(it, span, it->steps);
    float to = (float)progress(it, span, it->steps + 1);
    for (int axis = 0; axis < 2; axis++) {
        float target = span->is_stroke ? span->to[axis] : position[axis];
        end[axis] = to == 1 ? target : mix_float(position[axis], target, to);
        position[axis] = mix_float(position[axis], target, from);
    }
}

static tarn_status add_splat(world *it, tarn_splat splat, const event_span *span, bool pours)
{
    float end[2];
    cut_path(it, span, splat.position, end);
    if (span->is_stroke)
        return tarn_fluid_stroke(it->fluid, &splat, end);
    if (!pours)
        return tarn_fluid_splat(it->fluid, &splat);
    bool starts = it->steps == world_step_at(it, span->at);
    return starts ? tarn_fluid_emit(it->fluid, &splat, span->until - span->at) : TARN_OK;
}

static tarn_status add_drop(world *it, tarn_drop drop, const event_span *span)
{
    float end[2];
    cut_path(it, span, drop.position, end);
    return span->is_stroke ? tarn_water_stroke(it->water, &drop, end)
                           : tarn_water_drop(it->water, &drop);
}

static tarn_status add_wipe(world *it, tarn_wipe wipe, const event_span *span)
{
    float end[2];
    cut_path(it, span, wipe.position, end);
    return tarn_rain_stroke(it->rain, &wipe, end);
}

static tarn_status grab_ball(world *it, grab_params grab, const event_span *span)
{
    cut_path(it, span, grab.position, it->floats.held_at);
    it->floats.is_held = true;
    return TARN_OK;
}

static tarn_status perform(world *it, const section *event)
{
    const void *params = event->parts[0];
    const event_span *span = event->parts[1];
    switch (event->type) {
    case SECTION_GRAB:
        return grab_ball(it, *(const grab_params *)params, span);
    case SECTION_DROP:
        return add_drop(it, *(const tarn_drop *)params, span);
    case SECTION_BLOCK:
        return it->steps > 0 ? tarn_sph_add_block(it->sph, params) : TARN_OK;
    case SECTION_SPOUT:
        return span->until > span->at ? tarn_sph_pour(it->sph, params, it->step) : TARN_OK;
    case SECTION_DRAIN:
        return tarn_sph_drain(it->sph, params);
    case SECTION_PUSH:
        return tarn_sph_push(it->sph, params);
    case SECTION_HOLD:
        bodies_find(&it->bodies, event->target)->grip = *(const placement *)params;
        return TARN_OK;
    case SECTION_WIPE:
        return add_wipe(it, *(const tarn_wipe *)params, span);
    default:
        return add_splat(it, *(const tarn_splat *)params, span,
                         event->type == SECTION_EMITTER || span->until > span->at);
    }
}

static bool act(world *it, const section *event, problem *why)
{
    return succeeded(perform(it, event), it->context, why);
}

bool world_add_first_blocks(world *it, problem *why)
{
    for (const timed_event *each = it->events;
         each < it->events + it->event_count && each->first_step == 0; each++) {
        if (each->event->type == SECTION_BLOCK &&
            !succeeded(tarn_sph_add_block(it->sph, each->event->parts[0]), it->context, why))
            return scene_blame(it->scene, each->event->place, why);
    }
    return true;
}

bool world_run_events(world *it, section *const *extras, int extra_count, problem *why)
{
    while (it->begun < it->event_count && it->events[it->begun].first_step <= it->steps)
        it->running[it->running_count++] = it->events[it->begun++].event;

    int unfinished = 0;
    for (int i = 0; i < it->running_count; i++) {
        const section *event = it->running[i];
        if (!act(it, event, why))
            return scene_blame(it->scene, event->place, why);
        if (progress(it, event->parts[1], it->steps + 1) < 1)
            it->running[unfinished++] = event;
    }
    it->running_count = unfinished;

    for (int i = 0; i < extra_count; i++) {
        if (!act(it, extras[i], why))
            return false;
    }
    return true;
}
