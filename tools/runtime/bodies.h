/* What poses and holds move: the bottles, the tank and its colliders. */
#ifndef TARN_RUNTIME_BODIES_H
#define TARN_RUNTIME_BODIES_H

#include "geometry/pose.h"
#include "runtime/effects.h"

typedef struct studio_contents {
    vec3s low, high; /* of all that happens. The floor is at the bottom */
    const pose *tank;
    tarn_collider colliders[TARN_SPH_MAX_COLLIDERS];
    int collider_count;
} studio_contents;

typedef struct moving_body {
    const section *source;
    void *effect;          /* NULL for a collider */
    const section **poses; /* in order of time */
    int pose_count;
    vec3s centre, half_size; /* in its own frame */

    placement grip;          /* where a hold wants it in this step; zeros if none does */
    placement offset, speed; /* of the spring */
    pose now;
} moving_body;

typedef struct bodies {
    moving_body *all;
    int count;
    const section **poses;
    studio_contents shown;
} bodies;

/* Destroy them even after a failure. */
bool bodies_create(bodies *it, const scene *source, const live_effect *effects, int effect_count,
                   problem *why);
void bodies_destroy(bodies *it);

/* How far the cork of a built-in shape stands above its glass. */
float cork_height(const tarn_bottle_params *params);

moving_body *bodies_find(const bodies *it, const section *source);

/* These reset and step the bottles and the particle liquid too. `seconds` is at the step's end. */
tarn_status bodies_reset(bodies *it);
tarn_status bodies_step(bodies *it, double seconds, double dt);

#endif
