/* The uniforms by which pouring shapes a bottle's liquid: see bottle/surface.glsl. */
#ifndef TARN_EFFECTS_BOTTLE_POURING_INPUTS_H
#define TARN_EFFECTS_BOTTLE_POURING_INPUTS_H

#include "effects/bottle/state.h"

#define AIR_POCKET_COUNT 3

/* Ready for GPU_GROUP. It points into itself, so do not copy it. */
typedef struct pouring_inputs {
    vec3s neck, lid;
    vec4s brink, plunge, air_pockets[AIR_POCKET_COUNT];
    float plunge_phase, deepest_dent, ring_height;
    int32_t is_pouring;
    gpu_input list[10];
} pouring_inputs;

void tarn_pouring_gather(const tarn_bottle *bottle, pouring_inputs *inputs);

#endif
