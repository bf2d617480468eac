/* Drawing the water between two steps. */
#ifndef TARN_EFFECTS_WATER_INTERPOLATE_H
#define TARN_EFFECTS_WATER_INTERPOLATE_H

#include "effects/water/state.h"

/* A failure is the pool's error. */
water_history tarn_history_create(gpu_pool *pool, const tarn_water_params *params);

/* Call just before a step overwrites the surface and the flow. */
void tarn_history_save(tarn_water *water);

#endif
