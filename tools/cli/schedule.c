#include "cli/schedule.h"

#include "scene/settings.h"

#include <math.h>

#define FRAME_SLACK 1e-6
#define USUAL_SAMPLES 8
#define LONGEST_BLEND 1.5 /* seconds, unless it is given */

static bool plan_loop(schedule *times, const options *chosen, double start, double length,
                      problem *why)
{
    double frames = round(length * times->fps);
    if (frames < 2)
        return FAIL(why, EXIT_INPUT, "a loop needs two frames or more, and %g s at --fps %g is %g",
                    length, times->fps, frames);
    times->origin = start;
    times->last = (long long)frames - 1;
    times->period = frames / times->fps;
    times->end = start + times->period;
    times->blend =
        chosen->crossfade >= 0 ? chosen->crossfade : fmin(times->period / 3, LONGEST_BLEND);
    return times->blend <= times->period ||
           FAIL(why, EXIT_INPUT, "--crossfade is %g s, and the loop only %g", times->blend,
                times->period);
}

static bool check_companions(const options *chosen, problem *why)
{
    if (chosen->crossfade >= 0 && !chosen->loop)
        return FAIL(why, EXIT_INPUT, "--crossfade needs --loop");
    return chosen->shutter_samples < 0 || chosen->shutter >= 0 ||
           FAIL(why, EXIT_INPUT, "--shutter-samples needs --shutter");
}

static long long first_frame_from(const schedule *times, double seconds)
{
    return (long long)ceil(seconds * times->fps - FRAME_SLACK);
}

bool schedule_plan(schedule *times, const options *chosen, const struct scene *scene,
                   double earliest, problem *why)
{
    double step = settings_of(scene)->step;
    double slack = step / 2;
    double start = chosen->start >= 0 ? chosen->start : earliest;
    *times = (schedule){.fps = chosen->fps, .end = options_duration(chosen, scene), .samples = 1};
    if (chosen->shutter > 0) {
        times->exposure = chosen->shutter / 360 / chosen->fps;
        times->samples = chosen->shutter_samples > 0 ? chosen->shutter_samples : USUAL_SAMPLES;
    }
    if (!check_companions(chosen, why))
        return false;
    if (start < earliest - slack)
        return FAIL(why, EXIT_INPUT, "--start is %g s, and the state was saved later, at %g", start,
                    earliest);
    if (chosen->loop)
        return plan_loop(times, chosen, start, times->end, why);
    if (times->end < start - slack)
        return FAIL(why, EXIT_INPUT,
                    "the run ends at %g s, and %s at %g; --time counts from the scene's start",
                    times->end, chosen->start >= 0 ? "--start is" : "the state was saved", start);

    times->first =
        first_frame_from(times, earliest > 0 ? fmax(start, earliest + times->exposure) : start);
    times->last = (long long)floor(times->end * times->fps + FRAME_SLACK);
    /* It writes any frame that a run from its state could not: one whose shutter opens before. */
    double saved_at = round(times->end / step) * step;
    if (chosen->save_state && saved_at > 0)
        times->last = llround(fmax(
            (double)times->last, (double)first_frame_from(times, saved_at + times->exposure) - 1));
    return true;
}
