/* The probes' pass of a step. */
#ifndef TARN_EFFECTS_FLUID_PROBES_H
#define TARN_EFFECTS_FLUID_PROBES_H

#include "effects/fluid/state.h"

/* Samples the velocity, and starts its readback. */
void tarn_fluid_sample_probes(tarn_fluid *fluid);

#endif
