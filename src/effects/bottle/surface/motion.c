#include "effects/bottle/surface/motion.h"

#include "core/error.h"
#include "core/numeric.h"

#define SMOOTHING_TIME 0.01855f /* the standard deviation of the whole impulse response */
#define MAX_SPEED 1e4f          /* m/s */
#define MEAN_TIME (1.0f / 30)   /* the most that the mean of two steps spans */
#define RIGID_TOLERANCE 2e-3f

tarn_status tarn_motion_set_transform(bottle_motion *motion, const float transform[16],
                                      tarn_error *error)
{
    if (!transform || first_out_of_range(transform, 16, MAX_POSITION) < 16)
        return tarn_pose_import("bottle", transform, &motion->now, error);
    mat4s matrix = matrix_load(transform);
    float scale = glms_vec3_norm(glms_vec3(matrix.col[1]));
    if (scale < MIN_SCALE || scale > MAX_SCALE)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "the bottle's transform scales by %g; allowed is %g to %g", scale,
                         MIN_SCALE, MAX_SCALE);
    /* A rigid transform has rounding errors, which must not change the volume. */
    scale = fabsf(scale - 1) < RIGID_TOLERANCE ? 1 : scale;
    float mirror = copysignf(1, glms_mat3_det(glms_mat4_pick3(matrix)));
    matrix = glms_scale(matrix, point3(mirror / scale, 1 / scale, 1 / scale));
    if (tarn_pose_import("bottle", (const float *)matrix.raw, &motion->now, NULL))
        return tarn_fail(
            error, TARN_ERROR_INVALID,
            "the bottle's transform scales unevenly, shears, or is not in column-major order; it "
            "may rotate, translate, mirror, and scale all axes alike");
    motion->now.rotation.col[0] = glms_vec3_scale(motion->now.rotation.col[0], mirror);
    motion->scale = scale;
    return TARN_OK;
}

/* Two differences, the hold over a step and the mean all smooth the motion, and more at a longer
 * step. The two filters make up the rest of the variance, so a shake is as strong at any step. */
static float filter_weight(float previous, float dt)
{
    float variance = (square(SMOOTHING_TIME / dt) - 3.0f / 12 - previous * (1 - previous)) / 2;
    return 2 / (1 + sqrtf(1 + 4 * fmaxf(variance, 0)));
}

/* Averaging two steps cancels the ripple from a host that moves the vessel every other step, and
 * two low-pass filters remove the rest of the jitter. Neither changes the impulse on the liquid. */
void tarn_motion_step(bottle_motion *motion, vec3s centre, float dt)
{
    trajectory_span span = motion->path.is_active
                               ? tarn_trajectory_step(&motion->path, dt)
                               : (trajectory_span){.from = motion->stepped, .to = motion->now};
    if (motion->path.is_active || !motion->has_teleported) {
        centre = glms_vec3_scale(centre, motion->scale);
        vec3s moved = glms_vec3_sub(pose_point(span.to, centre), pose_point(span.from, centre));
        motion->measured[1] = motion->measured[0];
        motion->measured[0] = glms_vec3_clamp(glms_vec3_divs(moved, dt), -MAX_SPEED, MAX_SPEED);
        motion->angular_velocity = glms_vec3_clamp(
            glms_vec3_divs(tarn_pose_rotation_between(span.from, span.to), dt), -100, 100);
    }
    float previous = clamp_float(1 - dt / MEAN_TIME, 0, 0.5f);
    float fraction = filter_weight(previous, dt);
    vec3s mean = glms_vec3_lerp(motion->measured[0], motion->measured[1], previous);
    motion->velocity[0] = glms_vec3_lerp(motion->velocity[0], mean, fraction);
    vec3s change =
        glms_vec3_scale(glms_vec3_sub(motion->velocity[0], motion->velocity[1]), fraction);
    motion->velocity[1] = glms_vec3_add(motion->velocity[1], change);
    motion->acceleration = glms_vec3_divs(change, dt);
    if (glms_vec3_norm2(motion->velocity[0]) + glms_vec3_norm2(motion->velocity[1]) < 1e-24f)
        motion->velocity[0] = motion->velocity[1] = GLMS_VEC3_ZERO;
    motion->stepped = motion->now;
    motion->has_teleported = false;
}
