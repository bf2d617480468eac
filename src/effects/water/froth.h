/* The flecks and puffs over white water. They are only drawn, from the flow as it is, so they have
 * no state: see water/throw_froth.glsl. */
#ifndef TARN_EFFECTS_WATER_FROTH_H
#define TARN_EFFECTS_WATER_FROTH_H

#include "effects/water/state.h"

typedef struct water_froth {
    gpu_field flecks, motions;
    gpu_program *throw_flecks, *program;
} water_froth;

water_froth tarn_froth_create(gpu_pool *pool);

/* `streaks` is the spray's draw, with the inputs of water/streak.glsl. */
void tarn_froth_draw(const water_froth *froth, const tarn_water *water, gpu_draw streaks);

#endif
