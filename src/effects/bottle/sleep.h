/* A bottle at rest falls asleep: its steps then only keep its clocks. */
#ifndef TARN_EFFECTS_BOTTLE_SLEEP_H
#define TARN_EFFECTS_BOTTLE_SLEEP_H

#include "effects/bottle/state.h"

static inline void bottle_wake(tarn_bottle *bottle)
{
    bottle->calm_seconds = 0;
    bottle->tracer.photon_key = 0;
}

bool tarn_bottle_is_asleep(const tarn_bottle *bottle);
void tarn_bottle_step_asleep(tarn_bottle *bottle, double dt);

/* Ends every waking step. */
void tarn_bottle_check_rest(tarn_bottle *bottle, double dt);

#endif
