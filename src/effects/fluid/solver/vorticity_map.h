/* Flow maps for the velocity. The passes do nothing with any other advection. */
#ifndef TARN_EFFECTS_FLUID_SOLVER_VORTICITY_MAP_H
#define TARN_EFFECTS_FLUID_SOLVER_VORTICITY_MAP_H

#include "effects/fluid/state.h"

void tarn_fluid_allocate_vorticity_map(fluid_storage *storage);

/* Takes the place of tarn_fluid_advect_velocity. */
void tarn_fluid_predict_velocity(tarn_fluid *fluid);

/* After projection: corrects the prediction's vorticity to the map's. It adds no divergence. */
void tarn_fluid_correct_vorticity(tarn_fluid *fluid);

#endif
