/* The first sloshing mode: the plane that fits the liquid's surface best. */
#ifndef TARN_EFFECTS_BOTTLE_SURFACE_SLOSH_H
#define TARN_EFFECTS_BOTTLE_SURFACE_SLOSH_H

#include "core/numeric.h"
#include "effects/bottle/surface/motion.h"
#include "geometry/mesh/volume.h"

#include <tarn/bottle.h>

/* What the slosh depends on. */
typedef struct slosh_inputs {
    const tarn_bottle_params *params;
    const volume_tree *tree;
    const bottle_motion *motion;
} slosh_inputs;

typedef struct bottle_slosh {
    /* In the world. */
    vec3s up, up_velocity; /* the plane's normal, and its rate of change */
    vec3s across;          /* a tangent, which turns with the liquid */
    float handedness;      /* -1 if the vessel is mirrored, and else 1 */
    float swirl;           /* rad/s, about `up` */
    float normal_gravity;  /* apparent gravity against `up`; negative while the liquid falls away */
    float lateral_gravity; /* and its size along the plane */

    /* Along the vessel's axes, in metres from its centre. */
    mat3s frame; /* across, up, and their cross product */
    float level;
    float
        vacant; /* the fraction of the capacity that is under the plane, and yet holds no liquid */
    vec3s centroid; /* of the cross-section */

    /* The cross-section's two modes lie along `axis`, in the frame's x and z, and across that. */
    vec2s axis;
    float deviation[2]; /* the cross-section's standard deviation along each */
    float stiffness[2]; /* ω² over g */
    float max_height;   /* of a wave: the mean depth or the headroom, whichever is less */
    float omega;        /* rad/s, of the slower mode under the set gravity */
    float damping;      /* 1/s, of the amplitude */
} bottle_slosh;

/* At rest under the set gravity. */
void tarn_slosh_settle(bottle_slosh *slosh, slosh_inputs inputs);

/* Finds the level and the modes for the present normal, after the setting has changed. */
void tarn_slosh_fit_plane(bottle_slosh *slosh, slosh_inputs inputs);

/* Advances the normal, and leaves the level for tarn_slosh_refit_if_turned. `foam`, from 0 to 1,
 * damps it.
 */
void tarn_slosh_step(bottle_slosh *slosh, slosh_inputs inputs, float foam, float dt);

/* Fits the plane if it has turned in the vessel's frame by `tolerance` radians. */
void tarn_slosh_refit_if_turned(bottle_slosh *slosh, slosh_inputs inputs, float tolerance);

/* The frame's z, in the world. */
static inline vec3s slosh_sideways(const bottle_slosh *slosh)
{
    return glms_vec3_scale(glms_vec3_cross(slosh->across, slosh->up), slosh->handedness);
}

/* From 1 for water to 0 for a liquid too viscous to make a wave. */
static inline float slosh_fluidity(const bottle_slosh *slosh)
{
    return 1 / (1 + square(3 * slosh->damping / slosh->omega));
}

#endif
