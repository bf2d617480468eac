/* The stability limits of the particle liquid. */
#ifndef TARN_EFFECTS_SPH_TUNING_H
#define TARN_EFFECTS_SPH_TUNING_H

#include "effects/sph/state.h"

/* `fastest_collider` is in m/s. */
sph_tuning tarn_sph_tune(const tarn_sph_params *params, float fastest_collider);

#endif
