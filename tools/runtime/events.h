/* A world's event queue: the scene's timed events, and those that input posts for the next step. */
#ifndef TARN_RUNTIME_EVENTS_H
#define TARN_RUNTIME_EVENTS_H

#include "scene/event.h"

typedef struct scheduled_event {
    int64_t first_step;
    int order; /* in the scene */
    const event_section *event;
} scheduled_event;

typedef struct event_queue {
    const struct scene *scene;

    /* Sorted by first step. Those before `begun` have begun, and `active` lists those not over. */
    scheduled_event *scheduled;
    const event_section **active;
    int scheduled_count, begun, active_count;

    /* Owned. Those before `performed` have acted, and are kept only while recording. */
    struct section **posted;
    int posted_count, posted_capacity, performed;
    int64_t posted_ever; /* since the reset, for their names */
    bool is_recording;
} event_queue;

/* One step of a run. */
typedef struct step_time {
    int64_t index;
    double length;
} step_time;

/* The step in which an event at that time acts. */
int64_t step_index_at(double seconds, double step_length);

/* Free the queue even after a failure. */
bool events_create(event_queue *queue, const struct scene *scene, double step_length, problem *why);
void events_free(event_queue *queue);

/* Back to the start, with nothing posted or recorded. */
void events_reset(event_queue *queue);

/* To just before step `now`, as if the scene's events had acted until then. */
void events_seek(event_queue *queue, step_time now);

/* Adds an event, with its defaults, that acts in step `now` just as it would at the end of the
 * scene's file. `to` is NULL unless it is a stroke. Returns its struct, or NULL. */
void *events_post(event_queue *queue, step_time now, const section_kind *kind, const float *to,
                  problem *why);

/* Whether it is of the form that events_post gives. */
bool event_name_is_posted(const char *name);

/* Forgets the events that have acted. */
void events_stop_recording(event_queue *queue);

/* Takes back the event that was just posted. */
void events_cancel(event_queue *queue);

/* Calls `perform` for each event that acts in the step, in order. */
bool events_run(event_queue *queue, step_time now,
                bool (*perform)(void *user, const event_section *event, problem *why), void *user,
                problem *why);

/* The share of an event's time that lies in the step. */
float event_fraction(const event_span *span, step_time now);

/* The step's piece of an event's path: moves `position` to where that starts, and gives its end. */
void event_path(const event_span *span, step_time now, float position[2], float end[2]);

#endif
