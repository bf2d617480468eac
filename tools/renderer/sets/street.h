/* A flat set for behind a wet pane: a street at dusk. */
#ifndef TARN_RENDERER_SETS_STREET_H
#define TARN_RENDERER_SETS_STREET_H

#include "gpu/gpu.h"

typedef struct street_plan {
    int32_t seed, is_busy;
} street_plan;

/* Linear HDR, with lamps far brighter than white. */
gpu_field street_paint(gpu_pool *pool, street_plan plan);

#endif
