/* The stability limits of the particle liquid. */
#ifndef TARN_EFFECTS_SPH_TUNING_H
#define TARN_EFFECTS_SPH_TUNING_H

#include "effects/sph/state.h"

/* From the parameters and the colliders. */
sph_tuning tarn_sph_tune(const tarn_sph *sph);

#endif
