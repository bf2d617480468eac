/* The simulated height field, whatever its model. */
#ifndef TARN_EFFECTS_WATER_SOLVER_GRID_H
#define TARN_EFFECTS_WATER_SOLVER_GRID_H

#include "effects/water/state.h"

static inline bool same_size(const int32_t a[2], const int32_t b[2])
{
    return a[0] == b[0] && a[1] == b[1];
}

/* A failure is its pool's error. */
water_grid tarn_water_grid_create(tarn_context *context, const tarn_water_params *params,
                                  bool has_obstacles);

/* Whether two sets of parameters give the same cells, edges and model. */
bool tarn_water_grid_is_same(const tarn_water_params *a, const tarn_water_params *b);

/* Whether the water's grid will do for new parameters. */
bool tarn_water_grid_fits(const tarn_water *water, const tarn_water_params *params,
                          bool has_obstacles);

/* After a change of parameters. If the grid is new, it takes over the water of `old`. */
void tarn_water_grid_adapt(tarn_water *water, const tarn_water_params *before,
                           const water_grid *old);

/* Brings the high water down to the surface. */
void tarn_water_reset_high_water(tarn_water *water);

void tarn_water_grid_reset(tarn_water *water);

/* Whether anything keeps it awake in a step that gets `velocity`: a fluid's texture, or 0. */
bool tarn_water_is_driven(const tarn_water *water, uint32_t velocity);

void tarn_water_grid_step(tarn_water *water, uint32_t velocity, float dt);

/* Each of these ends by updating the textures that drawing reads. */
void tarn_water_draw_obstacles(tarn_water *water);
void tarn_water_compute_surface(tarn_water *water);

#endif
