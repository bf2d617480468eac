/* Opening scenes in the toy, and changing what is shown of the one that is open. */
#ifndef TARN_TOY_OPEN_H
#define TARN_TOY_OPEN_H

#include "toy/state.h"

/* Starts its world, and shows it in place of what was shown. A failure changes nothing. */
bool toy_show(struct toy *toy, struct toy_scene *opened, problem *why);

/* These read a scene, and queue its shaders. They show a failure as an error, and the last good
 * scene runs on. */
void toy_open(struct toy *toy, const char *name, const char *const *overrides);
void toy_open_dropped(struct toy *toy, const char *path);
void toy_reload_if_saved(struct toy *toy);

/* Has the next frame say that it is being opened. */
void toy_announce(struct toy *toy, const char *name);

/* Once a frame: compiles the shaders of the scene that was read, and then shows it. */
void toy_continue_opening(struct toy *toy);
void toy_cancel_opening(struct toy *toy);

/* Adds or removes the overlay, to match what is wanted. */
void toy_update_overlay(struct toy *toy);

void toy_set_view(struct toy *toy, int view);

#endif
