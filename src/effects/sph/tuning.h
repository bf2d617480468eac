/* The stability limits of the particle liquid. */
#ifndef TARN_EFFECTS_SPH_TUNING_H
#define TARN_EFFECTS_SPH_TUNING_H

#include "effects/sph/state.h"

sph_tuning tarn_sph_tune(const tarn_sph_params *params);

#endif
