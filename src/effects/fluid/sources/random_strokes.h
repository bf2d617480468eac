/* The seeded random strokes that `stir` asks for. */
#ifndef TARN_EFFECTS_FLUID_SOURCES_RANDOM_STROKES_H
#define TARN_EFFECTS_FLUID_SOURCES_RANDOM_STROKES_H

#include "core/color_list.h"

#include <tarn/fluid.h>

#define MAX_STROKE_SEGMENTS 64 /* in a step */

typedef struct stroke_segment {
    tarn_splat splat;
    float end[2];
    float taper; /* multiplies the splat's velocity and amount */
} stroke_segment;

/* Writes the segments that a step covers, and returns their count. `phase` counts the strokes
 * since time zero, and is advanced. */
int tarn_random_strokes(const tarn_fluid_params *params, const color_list *colors, double *phase,
                        double dt, stroke_segment segments[MAX_STROKE_SEGMENTS]);

#endif
