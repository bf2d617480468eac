/* The tank's motion. */
#ifndef TARN_EFFECTS_SPH_TANK_H
#define TARN_EFFECTS_SPH_TANK_H

#include "effects/sph/state.h"

/* Sets the goal of the coming step, if the tank follows a path. */
void tarn_tank_plan_step(tarn_sph *sph, double dt);

/* From where the tank was at the moment that is shown, to where the simulation has it. */
mat4s tarn_tank_move_since_shown(const tarn_sph *sph);

/* From there to where it is drawn. */
mat4s tarn_tank_draw_offset(const tarn_sph *sph);

#endif
