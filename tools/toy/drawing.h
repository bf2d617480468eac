/* The walls and the emitters that the player has made, as events for a scene that is saved. */
#ifndef TARN_TOY_DRAWING_H
#define TARN_TOY_DRAWING_H

#include "toy/state.h"

/* Copies those that are posted for the next step. The copies act at the start. */
bool drawing_note_events(struct toy_drawing *drawing, const event_queue *queue, problem *why);

/* Puts back in force what was so when the drawing had that `first` and that `count`. */
bool drawing_return_to(struct toy_drawing *drawing, int first, int count, problem *why);

static inline struct section *const *drawing_events(const struct toy_drawing *drawing)
{
    return drawing->events ? drawing->events + drawing->first : NULL;
}

void drawing_free(struct toy_drawing *drawing);

#endif
