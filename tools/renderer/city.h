/* What lies behind the rain when nothing else does: a street at dusk. */
#ifndef TARN_RENDERER_CITY_H
#define TARN_RENDERER_CITY_H

#include "gpu/gpu.h"

/* In linear light, with lamps far brighter than white. */
gpu_field city_paint(gpu_pool *pool, int32_t seed);

#endif
