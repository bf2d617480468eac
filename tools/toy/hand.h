/* The mouse and the fingers, with their tool and their brush. */
#ifndef TARN_TOY_HAND_H
#define TARN_TOY_HAND_H

#include "toy/state.h"

/* A press, a move, a release or the wheel. */
void toy_handle_pointer(struct toy *toy, const toy_event *event);

/* With nothing to zoom, it sizes the brush. */
void toy_zoom(struct toy *toy, float notches, bool prefers_brush);

/* The bar shows for a while after the pointer has moved. */
void toy_wake_bar(struct toy *toy);
void toy_update_bar(struct toy *toy);

bool toy_is_orbiting(const struct toy *toy);

/* Whether a press is down, or has not been posted yet. */
bool toy_has_gestures(const struct toy *toy);

/* For when what they may hold has gone. */
void toy_drop_gestures(struct toy *toy);

/* Posts events for the next step. */
bool toy_post_gestures(struct toy *toy, problem *why);

/* Likewise in a frame that is paused. */
bool toy_keep_strokes(struct toy *toy, problem *why);

#endif
