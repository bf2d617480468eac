/* The pressure projection. */
#ifndef TARN_EFFECTS_FLUID_SOLVER_PROJECT_H
#define TARN_EFFECTS_FLUID_SOLVER_PROJECT_H

#include "effects/fluid/state.h"

void tarn_fluid_project(tarn_fluid *fluid);

/* Gives a pressure to the cells that obstacles have uncovered since the last step. */
void tarn_fluid_extrapolate_pressure(tarn_fluid *fluid);

/* The fraction of the last pressure that a step starts from. */
float tarn_fluid_pressure_retention(const tarn_fluid *fluid);

#endif
