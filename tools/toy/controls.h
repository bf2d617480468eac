/* What the keys and the buttons do. toy_handle_event is defined with these. */
#ifndef TARN_TOY_CONTROLS_H
#define TARN_TOY_CONTROLS_H

#include "toy/state.h"

extern const toy_overlay WEATHER;
void toy_toggle_overlay(struct toy *toy, const toy_overlay *overlay);

/* Says what the pointer does in the scene that is shown. */
void toy_show_hint(struct toy *toy);

/* A letter is in lower case. */
void toy_press_key(struct toy *toy, unsigned key);

/* The ambient mode. */
void toy_set_ambient(struct toy *toy, bool is_on);

/* In degrees, and in notches of the wheel. */
void toy_move_camera(struct toy *toy, float yaw, float pitch, float notches);

#endif
