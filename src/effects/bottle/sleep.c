#include "effects/bottle/sleep.h"

#define CALM_SECONDS 0.5 /* for the low-pass filters of the vessel's motion to decay */
#define MIN_ANGLE 1e-5f  /* radians; below it, a normal in fp32 may never settle */

bool tarn_bottle_is_asleep(const tarn_bottle *bottle)
{
    return bottle->calm_seconds >= CALM_SECONDS;
}

void tarn_bottle_step_asleep(tarn_bottle *bottle, double dt)
{
    tarn_trajectory_rest(&bottle->motion.path, dt);
    tarn_froth_advance_phases(&bottle->froth, (float)dt);
}

/* Each speed is taken as the angle that it would turn the surface by in a radian of the slosh. */
static bool is_calm(const tarn_bottle *bottle)
{
    const bottle_slosh *slosh = &bottle->slosh;
    const bottle_froth *froth = &bottle->froth;
    const bottle_motion *motion = &bottle->motion;
    float angle = fmaxf(to_radians(bottle->params.sleep_degrees), MIN_ANGLE);
    float speed = glms_vec3_norm(slosh->up_velocity) + fabsf(slosh->swirl) +
                  glms_vec3_norm(motion->angular_velocity) +
                  glms_vec3_norm(motion->measured[0]) / slosh->deviation[0];
    return speed <= angle * slosh->omega &&
           slosh->lateral_gravity <= angle * slosh->normal_gravity &&
           bottle->waves.activity <= angle && !bottle->film.is_draining &&
           bottle->outflow.flow + bottle->plunge.strength == 0 && !bottle->neck.is_ahead &&
           froth->agitation + froth->turbulence + froth->foam + froth->bubbles == 0;
}

void tarn_bottle_check_rest(tarn_bottle *bottle, double dt)
{
    bottle->calm_seconds = bottle->params.sleep && is_calm(bottle) ? bottle->calm_seconds + dt : 0;
}

tarn_activity tarn_bottle_activity(const tarn_bottle *bottle)
{
    if (!tarn_bottle_is_asleep(bottle))
        return TARN_AWAKE;
    return bottle->params.fizz > 0 && bottle->params.fill > 0 ? TARN_ASLEEP_ANIMATED : TARN_ASLEEP;
}
