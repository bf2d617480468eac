#include "scene/event.h"

#define PARAMS event_span
static const tarn_param MOMENT_ROWS[] = {
    {PARAM_TIME(at, 0, "The time at which it acts.")},
};
DEFINE_TABLE(event_moment_table, "event", MOMENT_ROWS)

static const tarn_param INTERVAL_ROWS[] = {
    {PARAM_TIME(at, 0, "The time at which it starts.")},
    {PARAM_TIME(until, 0, "The time at which it ends, if it lasts more than a step.")},
};
DEFINE_TABLE(event_interval_table, "event", INTERVAL_ROWS)

static const tarn_param LASTING_ROWS[] = {
    {PARAM_TIME(at, 0, "The time at which it starts.")},
    {PARAM_TIME(until, LATEST_TIME, "The time at which it stops.")},
};
DEFINE_TABLE(event_lasting_table, "event", LASTING_ROWS)

static const tarn_param STROKE_ROWS[] = {
    {PARAM_TIME(at, 0, "The time at which it acts, or starts.")},
    {PARAM_TIME(until, 0, "The time at which it ends, if it lasts.")},
    {PARAM_POINT(to, "Makes it a stroke, from `position` to here.")},
};
DEFINE_TABLE(event_stroke_table, "event", STROKE_ROWS)

bool event_complete(const struct scene *scene, event_section *event, problem *why)
{
    event_span *span = &event->span;
    span->is_stroke = section_gives(&event->base, "to");
    if (!section_gives(&event->base, "until") && event->base.kind->timing == EVENT_BRIEF)
        span->until = span->at;
    return span->until >= span->at ||
           REFUSE(scene, &event->base, "until", why, "until is %g, which is before at, %g",
                  span->until, span->at);
}
