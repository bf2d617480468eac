/* The vessel's acceleration and angular velocity, estimated from the poses that a host gives. */
#ifndef TARN_EFFECTS_BOTTLE_SURFACE_MOTION_H
#define TARN_EFFECTS_BOTTLE_SURFACE_MOTION_H

#include "geometry/trajectory.h"

#include <stdbool.h>

#define MIN_SCALE 1e-4f
#define MAX_SCALE 1e4f

/* All in the world. */
typedef struct bottle_motion {
    pose now, stepped; /* the latest pose, and the one at the last step; they may mirror */
    float scale;       /* metres for each unit of the vessel's frame */
    trajectory path;   /* from tarn_bottle_follow */
    bool is_placed;
    bool has_teleported; /* since the last step */
    vec3s measured[2];   /* the velocity over each of the last two steps */
    vec3s velocity[2];   /* after one low-pass filter, and after two */
    vec3s acceleration, angular_velocity;
} bottle_motion;

/* Splits a transform into `now` and `scale`. A failure changes nothing. */
tarn_status tarn_motion_set_transform(bottle_motion *motion, const float transform[16],
                                      tarn_error *error);

/* -1 if the pose mirrors, and else 1. */
static inline float handedness(const bottle_motion *motion)
{
    return copysignf(1, glms_mat3_det(motion->now.rotation));
}

/* `centre` is the point of the vessel whose acceleration is wanted. */
void tarn_motion_step(bottle_motion *motion, vec3s centre, float dt);

#endif
