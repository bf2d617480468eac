/* The passes of a step that change the velocity, before projection. */
#ifndef TARN_EFFECTS_FLUID_SOLVER_VELOCITY_H
#define TARN_EFFECTS_FLUID_SOLVER_VELOCITY_H

#include "effects/fluid/state.h"

void tarn_fluid_advect_velocity(tarn_fluid *fluid);

/* With flow maps, the last pressure is a pass of its own, and is left out of the forces. */
void tarn_fluid_apply_old_pressure(tarn_fluid *fluid);

void tarn_fluid_apply_forces(tarn_fluid *fluid);
void tarn_fluid_diffuse_velocity(tarn_fluid *fluid);

#endif
