/* Jets: chains of nodes that leave a lip at a steady rate, and break into drops. */
#ifndef TARN_EFFECTS_BOTTLE_SPILL_JETS_H
#define TARN_EFFECTS_BOTTLE_SPILL_JETS_H

#include "effects/bottle/spill/state.h"

/* Takes the bottles' outflow for a step of `dt`. */
void tarn_jets_begin_step(tarn_spill *spill, float dt);

/* Advances by `dt`, over the fractions of that step from `from` to `to`. */
void tarn_jets_step(tarn_spill *spill, float from, float to, float dt);

#endif
