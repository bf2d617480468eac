/* Implicit diffusion, for viscosity and for dye. */
#ifndef TARN_EFFECTS_FLUID_SOLVER_DIFFUSION_H
#define TARN_EFFECTS_FLUID_SOLVER_DIFFUSION_H

#include "effects/fluid/state.h"

/* The change that one step makes to a system's unknowns. `inputs` are for its right side. */
gpu_field tarn_fluid_solve_diffusion(tarn_fluid *fluid, fluid_system system, float diffusivity,
                                     const gpu_input *inputs);

#endif
