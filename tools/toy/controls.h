/* What the keys and the buttons do. toy_handle_event and TOY_HELP are defined with these. */
#ifndef TARN_TOY_CONTROLS_H
#define TARN_TOY_CONTROLS_H

#include "toy/state.h"

/* The scenes on the number keys, then NULL. */
extern const char *const TOY_SCENES[];

extern const toy_overlay WEATHER;
void toy_toggle_overlay(struct toy *toy, const toy_overlay *overlay);

/* Says what the pointer does in the scene that is shown. */
void toy_show_hint(struct toy *toy);

/* By the number of pointer_tool. One past the last is the hand again. */
void toy_choose_tool(struct toy *toy, int index);

#endif
