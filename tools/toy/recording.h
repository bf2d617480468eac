/* Recordings: the scene with an event for all that the pointer did. That of --record runs from the
 * start. A take runs from any moment, and has the state of that moment beside it.
 * toy_save_recording is defined with these. */
#ifndef TARN_TOY_RECORDING_H
#define TARN_TOY_RECORDING_H

#include "toy/state.h"

/* Writes the scene and its present state, to be played on from later. */
void toy_save_moment(struct toy *toy);

/* Starts a take, or saves it. A failure is shown as an error, and a take then goes on. */
void toy_toggle_take(struct toy *toy);

#endif
