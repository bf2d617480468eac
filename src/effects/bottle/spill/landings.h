/* The liquid that the ground has taken in this step, for the host. */
#ifndef TARN_EFFECTS_BOTTLE_SPILL_LANDINGS_H
#define TARN_EFFECTS_BOTTLE_SPILL_LANDINGS_H

#include "effects/bottle/spill/state.h"

/* Hands liquid over to the ground, as one of this step's landings. */
void tarn_spill_land(tarn_spill *spill, const liquid_parcel *body);

#endif
