/* The higher sloshing modes: a small height field over the slosh's plane. */
#ifndef TARN_EFFECTS_BOTTLE_SURFACE_WAVES_H
#define TARN_EFFECTS_BOTTLE_SURFACE_WAVES_H

#include "core/random.h"
#include "effects/bottle/surface/slosh.h"

#define WAVE_SIDE 16
#define WAVE_STRIDE (WAVE_SIDE + 2)
#define WAVE_SPAN 2.1f /* half the grid's width, in the cross-section's standard deviations */

/* Heights are in those standard deviations too. The border repeats the edge. */
typedef struct bottle_waves {
    float height[WAVE_STRIDE * WAVE_STRIDE], velocity[WAVE_STRIDE * WAVE_STRIDE];
    float activity; /* 0 once they are flat */
} bottle_waves;

/* `agitation` is from 0 to 1. */
void tarn_waves_step(bottle_waves *waves, const bottle_slosh *slosh, float agitation,
                     random_stream *random, float dt);

/* Each texel gets the height in metres, times `gain`, and its slopes along x and z. */
void tarn_waves_height_map(const bottle_waves *waves, const bottle_slosh *slosh, float gain,
                           float texels[WAVE_SIDE * WAVE_SIDE][4]);

#endif
