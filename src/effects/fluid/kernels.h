/* The kernels that a setup needs, compiled for its edges and options. */
#ifndef TARN_EFFECTS_FLUID_KERNELS_H
#define TARN_EFFECTS_FLUID_KERNELS_H

#include "effects/fluid/state.h"

/* A failure is the pool's error. */
fluid_kernels tarn_fluid_load_kernels(gpu_pool *pool, const fluid_setup *setup,
                                      const fluid_layout *layout);

/* Copies another grid's velocity into this layout's. It is needed only when the layout changes. */
gpu_program *tarn_fluid_load_resampler(gpu_pool *pool, const fluid_layout *layout);

#endif
