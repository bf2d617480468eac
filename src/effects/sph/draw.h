/* What drawing keeps between frames. */
#ifndef TARN_EFFECTS_SPH_DRAW_H
#define TARN_EFFECTS_SPH_DRAW_H

#include "effects/sph/state.h"

/* A failure is the pool's error. */
sph_thickness tarn_sph_thickness_create(gpu_pool *pool, int width, int height);

#endif
