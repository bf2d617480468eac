/* Flow maps for the dye. */
#ifndef TARN_EFFECTS_FLUID_SOLVER_DYE_MAP_H
#define TARN_EFFECTS_FLUID_SOLVER_DYE_MAP_H

#include "effects/fluid/state.h"

/* For fluid/flow_map/mapped_dye.glsl. */
#define DYE_MAP_INPUTS(state)                                                         \
    GPU_FIELD("map", (state)->map.now), GPU_FIELD("unmapped", (state)->unmapped.now), \
        GPU_FIELD("first_dye", (state)->first_dye),                                   \
        GPU_ARRAY("first_fade", &(state)->first_fade, 1)

void tarn_fluid_allocate_dye_map(fluid_storage *storage);

/* Extends the map by a step, and returns the field that holds the dye before that step. The dye's
 * own pair is then free to be written. */
gpu_field tarn_fluid_extend_dye_map(tarn_fluid *fluid);

/* Once the step's dye has been looked up. */
void tarn_fluid_age_dye_map(tarn_fluid *fluid);

#endif
