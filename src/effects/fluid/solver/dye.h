/* The passes of a step that change the dye. */
#ifndef TARN_EFFECTS_FLUID_SOLVER_DYE_H
#define TARN_EFFECTS_FLUID_SOLVER_DYE_H

#include "effects/fluid/state.h"

void tarn_fluid_advect_dye(tarn_fluid *fluid);
void tarn_fluid_add_dye(tarn_fluid *fluid);
void tarn_fluid_diffuse_dye(tarn_fluid *fluid);

#endif
