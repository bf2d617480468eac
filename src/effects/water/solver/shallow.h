/* The shallow and the dispersive model. */
#ifndef TARN_EFFECTS_WATER_SOLVER_SHALLOW_H
#define TARN_EFFECTS_WATER_SOLVER_SHALLOW_H

#include "effects/water/state.h"

/* Adds its own part to a grid. A failure is the pool's error. */
void tarn_shallow_create(water_grid *grid, const tarn_water_params *params);

/* By its springs, its rain, or dye that fades. */
bool tarn_shallow_is_driven(const tarn_water *water);

/* `velocity` is a fluid's texture, or 0. */
void tarn_shallow_step(tarn_water *water, uint32_t velocity, float dt);

/* Updates the textures that drawing reads. */
void tarn_shallow_compute_surface(tarn_water *water, uint32_t velocity);

#endif
