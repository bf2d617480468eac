/* The simulated height field. */
#ifndef TARN_EFFECTS_WATER_RIPPLES_H
#define TARN_EFFECTS_WATER_RIPPLES_H

#include "effects/water/state.h"

/* It takes over the state of `old`, resampled. A failure is its pool's error. */
water_ripples tarn_ripples_create(tarn_context *context, const tarn_water_params *params,
                                  bool has_obstacles, const water_ripples *old);

/* `velocity` is a fluid's texture, or 0. */
/* Whether anything keeps them awake in a step that gets `velocity`. */
bool tarn_ripples_are_driven(const tarn_water *water, uint32_t velocity);

void tarn_ripples_step(tarn_water *water, uint32_t velocity, float dt);
void tarn_ripples_draw_obstacles(tarn_water *water);

/* Updates the texture that drawing reads. */
void tarn_ripples_compute_slopes(tarn_water *water);

#endif
