/* The vessel's acceleration and angular velocity, estimated from the poses that a host gives. */
#ifndef TARN_EFFECTS_BOTTLE_MOTION_H
#define TARN_EFFECTS_BOTTLE_MOTION_H

#include "geometry/pose.h"

#include <stdbool.h>

/* All in the world. */
typedef struct bottle_motion {
    pose now, stepped; /* the latest pose, and the one at the last step */
    bool is_placed;
    bool has_teleported; /* since the last step */
    vec3s measured[2];   /* the velocity over each of the last two steps */
    vec3s velocity[2];   /* after one low-pass filter, and after two */
    vec3s acceleration, angular_velocity;
} bottle_motion;

/* `centre` is the point of the vessel whose acceleration is wanted. */
void tarn_motion_step(bottle_motion *motion, vec3s centre, float dt);

#endif
