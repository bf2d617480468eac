/* Veils: flat dye redrawn as the sheets of a volume. */
#ifndef TARN_EFFECTS_INK_VEILS_H
#define TARN_EFFECTS_INK_VEILS_H

#include "gpu/gpu.h"

#include <tarn/ink.h>

typedef struct veil_kernels {
    gpu_program *haze, *smooth, *sheets, *sweep, *resolve;
} veil_kernels;

typedef struct ink_veils {
    veil_kernels kernels;
    gpu_pool pool;
    gpu_pair dye;
    gpu_field haze;
} ink_veils;

/* A failure is the pool's error. */
veil_kernels tarn_veils_load(gpu_pool *pool);

/* Replaces `*dye` by a texture of the veils, for a domain that is drawn at that many pixels. It
 * allocates only when their number changes. */
tarn_status tarn_veils_run(ink_veils *veils, const float pixels[2], const tarn_ink_params *params,
                           uint32_t *dye);

#endif
