/* The shape of the surface, which drawing and caustics share. */
#ifndef TARN_EFFECTS_WATER_SURFACE_H
#define TARN_EFFECTS_WATER_SURFACE_H

#include "effects/water/state.h"

/* What water/surface.glsl reads, ready for GPU_GROUP. It points into itself, so do not copy it. */
typedef struct surface_inputs {
    float bump_frame[2][4];
    float axes[2][3], followed[2];
    float flow_phase, sun_direction[3];
    int32_t has_velocity, has_dye;
    gpu_input list[22];
} surface_inputs;

/* A grid over the unit square. */
gpu_mesh tarn_water_grid_mesh(gpu_pool *pool, int columns, int rows);
void tarn_water_surface_inputs(const tarn_water *water, const tarn_water_inputs *inputs,
                               surface_inputs *shared);

#endif
