/* The kernels that a setup needs, compiled for its edges and options. */
#ifndef TARN_EFFECTS_FLUID_KERNELS_H
#define TARN_EFFECTS_FLUID_KERNELS_H

#include "effects/fluid/state.h"

/* A failure is the pool's error. */
fluid_kernels tarn_fluid_load_kernels(gpu_pool *pool, const fluid_setup *setup,
                                      const fluid_layout *layout);

/* Copies another grid's velocity into this layout's. It is needed only when the layout changes. */
gpu_program *tarn_fluid_load_resampler(gpu_pool *pool, const fluid_layout *layout);

/* Turns dye from colour into pigments, or back. */
gpu_program *tarn_fluid_load_converter(gpu_pool *pool, bool to_pigments, gpu_format format);

/* For tarn/fluid_passes.h: see shaders/fluid/centred. */
typedef struct centred_programs {
    gpu_program *stagger, *draw_velocity, *draw_field;
} centred_programs;

centred_programs tarn_fluid_load_centred(gpu_pool *pool, const fluid_layout *layout);

#endif
