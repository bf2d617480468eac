/* Agitation, foam and bubbles. */
#ifndef TARN_EFFECTS_BOTTLE_SURFACE_FROTH_H
#define TARN_EFFECTS_BOTTLE_SURFACE_FROTH_H

#include "effects/bottle/surface/slosh.h"

#define BUBBLE_PERIOD 64 /* cells after which the bubbles repeat */
#define BUBBLE_CELL 2.2f /* times the widest bubble */

typedef struct bottle_froth {
    float agitation, turbulence, foam, bubbles; /* from 0 to 1 */
    float poured; /* the fraction of the foam and bubbles that pouring made, which wets no wall */
    double noise_phase, rise_phase[2]; /* in turns: of the turbulence, and each size of bubble */
    float noise_rate, rise_rate[2];    /* in turns a second */
} bottle_froth;

/* `vessel_radius` is that of its bounding sphere. `churn`, from 0 to 1, is the air that pouring
 * drives in. */
void tarn_froth_step(bottle_froth *froth, const tarn_bottle_params *params,
                     const bottle_slosh *slosh, float vessel_radius, float churn, float dt);

/* At the rates of the last step. */
void tarn_froth_advance_phases(bottle_froth *froth, float dt);

#endif
