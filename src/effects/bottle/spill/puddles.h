/* Puddles: discs on the ground, which spread to a fixed depth and join. */
#ifndef TARN_EFFECTS_BOTTLE_SPILL_PUDDLES_H
#define TARN_EFFECTS_BOTTLE_SPILL_PUDDLES_H

#include "effects/bottle/spill/state.h"

/* Metres: 2 sqrt(tension / g) sin(angle / 2), for water at a contact angle of 40 degrees. */
#define PUDDLE_DEPTH 0.00185f

/* Its position is on the ground. */
void tarn_puddles_add(tarn_spill *spill, const liquid_parcel *landed);
void tarn_puddles_step(tarn_spill *spill, float dt);

static inline bool puddles_are_level(const puddle *a, const puddle *b)
{
    return fabsf(a->centre.y - b->centre.y) < 2 * PUDDLE_DEPTH;
}

#endif
