/* The sunlight that the surface refracts onto the floor. */
#ifndef TARN_EFFECTS_WATER_CAUSTICS_H
#define TARN_EFFECTS_WATER_CAUSTICS_H

#include "effects/water/state.h"

/* A failure is its pool's error. */
water_caustics tarn_caustics_create(tarn_context *context, const tarn_water_params *params);

#endif
