#include "toy/drawing.h"

#include "core/dynamic_array.h"

#include <stdlib.h>

/* Such events have no texts. */
static bool add_copy(struct toy_drawing *drawing, const struct section *event, const char *name,
                     problem *why)
{
    if (!ARRAY_RESERVE(drawing->events, drawing->capacity, drawing->count + 1))
        return FAIL_MEMORY(why);
    struct section *copy = section_create(event->kind, name);
    if (!copy)
        return FAIL_MEMORY(why);
    char *own_name = copy->name;
    section_assign(copy, event);
    copy->name = own_name;
    ((event_section *)copy)->span.at = ((event_section *)copy)->span.until = 0;
    drawing->events[drawing->count++] = copy;
    return true;
}

bool drawing_note_events(struct toy_drawing *drawing, const event_queue *queue, problem *why)
{
    bool ok = true;
    for (int i = queue->performed; i < queue->posted_count && ok; i++) {
        if (!queue->posted[i]->kind->is_drawing)
            continue;
        /* As in events_post, no earlier drawing in the scene can have the name. */
        char name[32];
        snprintf(name, sizeof name, "drawn %d",
                 queue->scene->count + drawing->count - drawing->first);
        ok = add_copy(drawing, queue->posted[i], name, why);
    }
    return ok;
}

bool drawing_return_to(struct toy_drawing *drawing, int first, int count, problem *why)
{
    bool ok = true;
    drawing->first = drawing->count;
    for (int i = first; i < count && ok; i++)
        ok = add_copy(drawing, drawing->events[i], drawing->events[i]->name, why);
    return ok;
}

void drawing_free(struct toy_drawing *drawing)
{
    for (int i = 0; i < drawing->count; i++)
        section_destroy(drawing->events[i]);
    free(drawing->events);
}
