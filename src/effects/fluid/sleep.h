/* A fluid at rest falls asleep: its steps then only fade the dye. */
#ifndef TARN_EFFECTS_FLUID_SLEEP_H
#define TARN_EFFECTS_FLUID_SLEEP_H

#include "effects/fluid/state.h"

void tarn_fluid_allocate_sleep(fluid_storage *storage);

/* For any input that changes the state or the setup. */
void tarn_fluid_wake(tarn_fluid *fluid);

/* Whether the next stage can be skipped. It wakes the fluid if something drives it. */
bool tarn_fluid_stays_asleep(tarn_fluid *fluid);

/* What is left of the projection's stage and of the dye's. They need no tarn_context_begin. */
void tarn_fluid_probe_asleep(tarn_fluid *fluid);
void tarn_fluid_fade_asleep(tarn_fluid *fluid);

/* Applies the pending fade. Every waking stage begins with it. */
void tarn_fluid_apply_pending_fade(tarn_fluid *fluid);

/* Ends every waking step. */
void tarn_fluid_check_rest(tarn_fluid *fluid);

#endif
