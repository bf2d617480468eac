/* The fluid's obstacles. */
#ifndef TARN_EFFECTS_FLUID_SOLVER_SOLIDS_H
#define TARN_EFFECTS_FLUID_SOLVER_SOLIDS_H

#include "effects/fluid/state.h"

/* Redraws the solid map, and the solvers' weights from it. */
void tarn_fluid_update_solids(tarn_fluid *fluid);

/* The weights alone. It must have a map. */
void tarn_fluid_update_solver_weights(tarn_fluid *fluid);

#endif
