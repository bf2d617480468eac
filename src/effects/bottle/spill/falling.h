/* Liquid in the air: it flies, runs down glass, and ends in a vessel or on the ground. */
#ifndef TARN_EFFECTS_BOTTLE_SPILL_FALLING_H
#define TARN_EFFECTS_BOTTLE_SPILL_FALLING_H

#include "effects/bottle/spill/state.h"

/* Under gravity alone. */
void tarn_particle_integrate(const tarn_spill *spill, particle *point, float dt);

/* With all that it may meet. One that has gone only ages. */
void tarn_particle_step(tarn_spill *spill, particle *point, float dt);

void tarn_add_drop(tarn_spill *spill, particle drop);
void tarn_drops_step(tarn_spill *spill, float dt);

#endif
