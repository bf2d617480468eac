/* Keeping a moment of the scene in memory, and going back to it. The panel's edits stay as they
 * are.
 */
#ifndef TARN_TOY_MOMENT_H
#define TARN_TOY_MOMENT_H

#include "toy/state.h"

/* A failure is shown as an error, and changes nothing. */
void toy_keep_moment(struct toy *toy);
void toy_return_to_moment(struct toy *toy);

#endif
