/* Drawing a spill. */
#ifndef TARN_EFFECTS_BOTTLE_SPILL_DRAW_H
#define TARN_EFFECTS_BOTTLE_SPILL_DRAW_H

#include "effects/bottle/spill/state.h"

/* Its GL objects. A failure is its pool's error. */
spill_drawing tarn_spill_drawing_create(tarn_context *context);

/* Those, and its memory. A failure is the context's error. */
tarn_status tarn_spill_drawing_start(tarn_spill *spill);

#endif
