/* The ripples model. */
#ifndef TARN_EFFECTS_WATER_SOLVER_RIPPLES_H
#define TARN_EFFECTS_WATER_SOLVER_RIPPLES_H

#include "effects/water/state.h"

/* Adds its own part to a grid. A failure is the pool's error. */
void tarn_ripples_create(water_grid *grid, const tarn_water_params *params, bool has_obstacles);

/* `velocity` is a fluid's texture, or 0. */
void tarn_ripples_step(tarn_water *water, uint32_t velocity, float dt);

/* Call it after the solid map is drawn. */
void tarn_ripples_find_openings(tarn_water *water);

/* Updates the texture that drawing reads. */
void tarn_ripples_compute_surface(tarn_water *water);

#endif
