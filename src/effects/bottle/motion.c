#include "effects/bottle/motion.h"

#include "core/numeric.h"

#define SMOOTHING_RATE 90.0f /* 1/s, of each of the velocity's two filters */
#define MAX_SPEED 1e4f       /* m/s */

/* Averaging two steps cancels the ripple from a host that moves the vessel every other step, and
 * two low-pass filters remove the rest of the jitter. Neither changes the impulse on the liquid. */
void tarn_motion_step(bottle_motion *motion, vec3s centre, float dt)
{
    if (!motion->has_teleported) {
        vec3s moved =
            glms_vec3_sub(pose_point(motion->now, centre), pose_point(motion->stepped, centre));
        motion->measured[1] = motion->measured[0];
        motion->measured[0] = glms_vec3_clamp(glms_vec3_divs(moved, dt), -MAX_SPEED, MAX_SPEED);
        motion->angular_velocity = glms_vec3_clamp(
            glms_vec3_divs(tarn_pose_turn_between(motion->stepped, motion->now), dt), -100, 100);
    }
    float share = approach(SMOOTHING_RATE, dt);
    motion->velocity[0] = glms_vec3_lerp(
        motion->velocity[0], glms_vec3_center(motion->measured[0], motion->measured[1]), share);
    vec3s change = glms_vec3_scale(glms_vec3_sub(motion->velocity[0], motion->velocity[1]), share);
    motion->velocity[1] = glms_vec3_add(motion->velocity[1], change);
    motion->acceleration = glms_vec3_divs(change, dt);
    if (glms_vec3_norm2(motion->velocity[0]) + glms_vec3_norm2(motion->velocity[1]) < 1e-24f)
        motion->velocity[0] = motion->velocity[1] = GLMS_VEC3_ZERO;
    motion->stepped = motion->now;
    motion->has_teleported = false;
}
