/* The way out of a vessel: along its neck, and over its lip. */
#ifndef TARN_EFFECTS_BOTTLE_POURING_OUTFLOW_H
#define TARN_EFFECTS_BOTTLE_POURING_OUTFLOW_H

#include "effects/bottle/pouring/liquid.h"
#include "effects/bottle/surface/slosh.h"
#include "effects/bottle/vessel/mouth.h"

/* Lengths are in metres from the vessel's centre, along the mouth's axis. */
typedef struct bottle_neck {
    float front; /* as far as the liquid has run */
    float speed;
    bool is_ahead; /* the plane or its waves reach past that */

    /* Past a sill the liquid runs down the neck as a stream, whose surface falls by `descent` in
     * each metre. */
    float sill, descent;
} bottle_neck;

/* Where the liquid leaves, in the world. */
typedef struct outlet {
    vec3s position, velocity;
    vec3s direction, across; /* of the flow in the vessel, and of its width */
    float speed, width;
    float inset;     /* from the inner edge of the lip to `position` */
    float roughness; /* from 0 to 1: it glugs */
} outlet;

typedef struct bottle_outflow {
    outlet latest;
    liquid material;
    double pending_volume; /* m³ */
    float flow;            /* m³/s */
    float head;            /* over the lip */
    float glug;            /* from 0 to 1: how far the incoming air limits the flow */
    double glug_phase;
} bottle_outflow;

/* Lets the front run for `dt`, which may be infinite. `spray` is the height of the waves. */
void tarn_neck_step(bottle_neck *neck, const vessel_mouth *mouth, const bottle_slosh *slosh,
                    slosh_inputs inputs, float spray, float dt);

/* Returns the volume that leaves an open bottle in `dt`, and records its outlet. */
double tarn_outflow_step(tarn_bottle *bottle, float dt);

#endif
