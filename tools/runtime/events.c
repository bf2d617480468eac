#include "runtime/events.h"

#include "core/dynamic_array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define POSTED_NAME "played "

int64_t step_index_at(double seconds, double step_length)
{
    return (int64_t)floor(seconds / step_length + 1e-6);
}

static int compare_events(const void *first, const void *second)
{
    const scheduled_event *a = first;
    const scheduled_event *b = second;
    return a->first_step != b->first_step ? (a->first_step > b->first_step ? 1 : -1)
                                          : a->order - b->order;
}

bool events_create(event_queue *queue, const struct scene *scene, double step_length, problem *why)
{
    *queue = (event_queue){.scene = scene,
                           .scheduled = malloc((size_t)scene->count * sizeof(scheduled_event)),
                           .active = malloc((size_t)scene->count * sizeof(const event_section *))};
    if (!queue->scheduled || !queue->active)
        return FAIL_MEMORY(why);
    for (int i = 0; i < scene->count; i++) {
        const event_section *event = (const event_section *)scene->sections[i];
        if (scene->sections[i]->kind->timing)
            queue->scheduled[queue->scheduled_count++] =
                (scheduled_event){step_index_at(event->span.at, step_length), i, event};
    }
    qsort(queue->scheduled, (size_t)queue->scheduled_count, sizeof(scheduled_event),
          compare_events);
    return true;
}

static void drop_posted(event_queue *queue)
{
    while (queue->posted_count > 0)
        section_destroy(queue->posted[--queue->posted_count]);
    queue->performed = 0;
}

void events_reset(event_queue *queue)
{
    drop_posted(queue);
    queue->posted_ever = queue->begun = queue->active_count = 0;
}

void events_free(event_queue *queue)
{
    drop_posted(queue);
    free(queue->posted);
    free(queue->scheduled);
    free(queue->active);
    *queue = (event_queue){0};
}

static bool reserve_posted(event_queue *queue, problem *why)
{
    if (queue->is_recording && queue->scene->count + queue->posted_count >= MAX_SECTIONS)
        return FAIL(why, EXIT_INPUT, "the recording is full: a scene may have at most %d sections",
                    MAX_SECTIONS);
    return ARRAY_RESERVE(queue->posted, queue->posted_capacity, queue->posted_count + 1) ||
           FAIL_MEMORY(why);
}

void *events_post(event_queue *queue, step_time now, const section_kind *kind, const float *to,
                  problem *why)
{
    if (!reserve_posted(queue, why))
        return NULL;
    /* The scene has fewer sections than this, so no earlier recording in it has the name. */
    char name[32];
    snprintf(name, sizeof name, POSTED_NAME "%lld",
             (long long)queue->scene->count + queue->posted_ever++);
    event_section *event = (event_section *)section_create(kind, name);
    if (!event) {
        problem_set_out_of_memory(why);
        return NULL;
    }
    queue->posted[queue->posted_count++] = &event->base;
    event->span.at = event->span.until = (double)now.index * now.length;
    event->span.is_stroke = to != NULL;
    if (to)
        memcpy(event->span.to, to, sizeof event->span.to);
    return event;
}

bool event_name_is_posted(const char *name)
{
    return strncmp(name, POSTED_NAME, strlen(POSTED_NAME)) == 0;
}

void events_stop_recording(event_queue *queue)
{
    for (int i = 0; i < queue->posted_count; i++) {
        if (i < queue->performed)
            section_destroy(queue->posted[i]);
        else
            queue->posted[i - queue->performed] = queue->posted[i];
    }
    queue->posted_count -= queue->performed;
    queue->performed = 0;
    queue->is_recording = false;
}

void events_cancel(event_queue *queue)
{
    section_destroy(queue->posted[--queue->posted_count]);
    queue->posted_ever--;
}

/* How much of the span has gone by after that many steps, from 0 to 1. */
static double progress(const event_span *span, int64_t steps, double step_length)
{
    if (steps <= step_index_at(span->at, step_length))
        return 0;
    double elapsed = (double)steps * step_length - span->at;
    double length = span->until - span->at;
    return elapsed + 1e-6 * step_length >= length ? 1 : elapsed / length;
}

void events_seek(event_queue *queue, step_time now)
{
    events_reset(queue);
    for (; queue->begun < queue->scheduled_count &&
           queue->scheduled[queue->begun].first_step < now.index;
         queue->begun++) {
        const event_section *event = queue->scheduled[queue->begun].event;
        if (progress(&event->span, now.index, now.length) < 1)
            queue->active[queue->active_count++] = event;
    }
}

float event_fraction(const event_span *span, step_time now)
{
    return (float)(progress(span, now.index + 1, now.length) -
                   progress(span, now.index, now.length));
}

void event_path(const event_span *span, step_time now, float position[2], float end[2])
{
    float from = (float)progress(span, now.index, now.length);
    float to = (float)progress(span, now.index + 1, now.length);
    for (int axis = 0; axis < 2; axis++) {
        float target = span->is_stroke ? span->to[axis] : position[axis];
        end[axis] = to == 1 ? target : mix_float(position[axis], target, to);
        position[axis] = mix_float(position[axis], target, from);
    }
}

bool events_run(event_queue *queue, step_time now,
                bool (*perform)(void *user, const event_section *event, problem *why), void *user,
                problem *why)
{
    while (queue->begun < queue->scheduled_count &&
           queue->scheduled[queue->begun].first_step <= now.index)
        queue->active[queue->active_count++] = queue->scheduled[queue->begun++].event;

    int unfinished = 0;
    for (int i = 0; i < queue->active_count; i++) {
        const event_section *event = queue->active[i];
        if (!perform(user, event, why))
            return scene_blame(queue->scene, event->base.place, why);
        if (progress(&event->span, now.index + 1, now.length) < 1)
            queue->active[unfinished++] = event;
    }
    queue->active_count = unfinished;

    bool ok = true;
    while (ok && queue->performed < queue->posted_count)
        ok = perform(user, (const event_section *)queue->posted[queue->performed++], why);
    if (!queue->is_recording)
        drop_posted(queue);
    return ok;
}
