/* What the sections of events share: when they act, and the tables of the keys that say so. */
#ifndef TARN_SCENE_EVENT_H
#define TARN_SCENE_EVENT_H

#include "core/table.h"
#include "scene/scene.h"

typedef struct event_span {
    uint32_t struct_size;
    float to[2];
    double at, until;
    bool is_stroke; /* `to` was given */
} event_span;

typedef struct event_section {
    struct section base;
    event_span span;
} event_section;

const tarn_param_table *event_moment_table(void);   /* at */
const tarn_param_table *event_interval_table(void); /* at, until */
const tarn_param_table *event_lasting_table(void);  /* likewise, and never ending by default */
const tarn_param_table *event_stroke_table(void);   /* at, until, to */

/* The start of an event's kind. Its struct has the members `event` and `params`. */
#define EVENT_KIND(type, params_table, span_table, event_timing)      \
    .size = sizeof(type), .is_named = true, .timing = (event_timing), \
    .tables = {SECTION_TABLE(type, params, params_table),             \
               SECTION_TABLE(type, event.span, span_table)}

/* Rows for a time, and for a point of the domain. */
#define PARAM_TIME(member, first, help) \
    PARAM(DOUBLE, member), {first}, {0, LATEST_TIME}, {0, 10}, "s", help
#define PARAM_POINT(member, help) \
    PARAM(FLOAT, member), {0, 0}, {-MAX_POSITION, MAX_POSITION}, {0, 2}, "m", help

/* DEFINE_TABLE, for one file alone. */
#define LOCAL_TABLE(function, name, rows)          \
    static const tarn_param_table *function(void); \
    DEFINE_TABLE(function, name, rows)

bool event_complete(const struct scene *scene, event_section *event, problem *why);

#endif
