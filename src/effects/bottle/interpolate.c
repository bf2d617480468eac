#include "effects/bottle/interpolate.h"

void tarn_bottle_save_history(tarn_bottle *bottle, double dt)
{
    bottle->shown = (draw_time){.step = (float)dt};
    bottle->earlier =
        (bottle_history){bottle->motion.stepped, bottle->slosh,      bottle->waves,
                         bottle->froth,          bottle->neck.front, bottle->outflow.glug_phase,
                         bottle->plunge.phase};
}

tarn_status tarn_bottle_interpolate(tarn_bottle *bottle, double fraction)
{
    return tarn_gpu_report(bottle->context, tarn_draw_time_set(&bottle->shown, fraction,
                                                               tarn_gpu_error(bottle->context)));
}

static void mix_surface(tarn_bottle *shown, const bottle_history *earlier, float back)
{
    bottle_slosh *slosh = &shown->slosh;
    pose plane = tarn_pose_mix((pose){slosh->centroid, slosh->frame},
                               (pose){earlier->slosh.centroid, earlier->slosh.frame}, back);
    slosh->centroid = plane.position;
    slosh->frame = plane.rotation;
    slosh->level = mix_float(slosh->level, earlier->slosh.level, back);
    for (int i = 0; i < COUNT_OF(earlier->waves.height); i++)
        shown->waves.height[i] = mix_float(shown->waves.height[i], earlier->waves.height[i], back);
    shown->neck.front = mix_float(shown->neck.front, earlier->front, back);
}

tarn_bottle tarn_bottle_interpolated(const tarn_bottle *bottle)
{
    const bottle_history *earlier = &bottle->earlier;
    const bottle_motion *motion = &bottle->motion;
    float back = draw_time_lag_fraction(bottle->shown);
    tarn_bottle shown = *bottle;
    if (back == 0)
        return shown;

    /* A pose that the host has given for this frame is drawn as it is. */
    if (!motion->path.is_active && same_bytes(&motion->now, &motion->stepped, sizeof motion->now))
        shown.motion.now = tarn_pose_mix(motion->now, earlier->place, back);
    mix_surface(&shown, earlier, back);
    shown.froth.turbulence = mix_float(shown.froth.turbulence, earlier->froth.turbulence, back);
    shown.froth.foam = mix_float(shown.froth.foam, earlier->froth.foam, back);
    tarn_froth_advance_phases(&shown.froth, -bottle->shown.lag);
    shown.outflow.glug_phase += (earlier->glug_phase - shown.outflow.glug_phase) * back;
    shown.plunge.phase += (earlier->plunge_phase - shown.plunge.phase) * back;
    return shown;
}
