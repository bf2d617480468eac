/* Drawing a bottle between two steps. */
#ifndef TARN_EFFECTS_BOTTLE_INTERPOLATE_H
#define TARN_EFFECTS_BOTTLE_INTERPOLATE_H

#include "effects/bottle/state.h"

/* Call at the start of a step. */
void tarn_bottle_save_history(tarn_bottle *bottle, double dt);

/* A copy for drawing, which owns nothing. */
tarn_bottle tarn_bottle_interpolated(const tarn_bottle *bottle);

#endif
