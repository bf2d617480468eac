/* The shape of the surface, which drawing, caustics and probes share. */
#ifndef TARN_EFFECTS_WATER_SURFACE_H
#define TARN_EFFECTS_WATER_SURFACE_H

#include "effects/water/state.h"
#include "render/lighting.h"

/* What water/surface.glsl and water/dye.glsl read, ready for GPU_GROUP. It points into itself, so
 * do not copy it. */
typedef struct surface_inputs {
    float bump_frame[2][4], flow_frame[3];
    float axes[2][3], followed[2], map_frame[4];
    float wind_frames[WIND_CASCADES][4], wind_heading[2];
    light_inputs light;
    float dye_frame[4];
    int32_t has_velocity, has_dye, has_map;
    gpu_input list[32];
} surface_inputs;

/* It makes no GL call. */
void tarn_water_surface_inputs(const tarn_water *water, const tarn_water_inputs *inputs,
                               surface_inputs *shared);

/* Likewise for drawing: it brings the wind's maps up to date, and adds the water's own dye. */
void tarn_water_prepare_surface(tarn_water *water, const tarn_water_inputs *inputs,
                                surface_inputs *shared);

#endif
