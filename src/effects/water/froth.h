/* What a height field cannot hold of white water: the strands of a fall, and the splashes, drops
 * and bubbles at its foot. They are only drawn, from the flow as it is, so they have no state: see
 * water/whitewater/froth.glsl. */
#ifndef TARN_EFFECTS_WATER_FROTH_H
#define TARN_EFFECTS_WATER_FROTH_H

#include "effects/water/state.h"

/* A kernel that writes two fields, and a program that draws quads from them. */
typedef struct froth_layer {
    gpu_field places, states;
    gpu_program *kernel, *program;
    int quads;
} froth_layer;

typedef struct water_froth {
    froth_layer strands, pieces;
    gpu_field film;
} water_froth;

water_froth tarn_froth_create(gpu_pool *pool);

/* `streaks` is the spray's draw, with the inputs of water/whitewater/streak.glsl. */
void tarn_froth_draw(const water_froth *froth, const tarn_water *water, gpu_draw streaks);

#endif
