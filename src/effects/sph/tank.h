/* The tank's motion. */
#ifndef TARN_EFFECTS_SPH_TANK_H
#define TARN_EFFECTS_SPH_TANK_H

#include "effects/sph/state.h"

/* Sets the goal of the coming step, if the tank follows a path. */
void tarn_tank_plan_step(tarn_sph *sph, double dt);

/* From where the simulation has the tank to where the host has it, for drawing. */
mat4s tarn_tank_draw_offset(const tarn_sph *sph);

#endif
