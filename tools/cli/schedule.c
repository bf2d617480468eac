#include "cli/schedule.h"

#include "scene/settings.h"

#include <math.h>

#define FRAME_SLACK 1e-6
#define DEFAULT_SHUTTER_SAMPLES 8
#define MAX_DEFAULT_CROSSFADE 1.5 /* seconds, unless it is given */

static bool plan_loop(schedule *times, const cli_options *options, double start, double length,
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
    times->blend = options->crossfade >= 0 ? options->crossfade
                                           : fmin(times->period / 3, MAX_DEFAULT_CROSSFADE);
    return times->blend <= times->period ||
           FAIL(why, EXIT_INPUT, "--crossfade is %g s, and the loop only %g", times->blend,
                times->period);
}

static bool check_dependent_options(const cli_options *options, problem *why)
{
    if (options->crossfade >= 0 && !options->loop)
        return FAIL(why, EXIT_INPUT, "--crossfade needs --loop");
    return options->shutter_samples < 0 || options->shutter >= 0 ||
           FAIL(why, EXIT_INPUT, "--shutter-samples needs --shutter");
}

static long long first_frame_from(const schedule *times, double seconds)
{
    return (long long)ceil(seconds * times->fps - FRAME_SLACK);
}

bool schedule_plan(schedule *times, const cli_options *options, const struct scene *scene,
                   double earliest, problem *why)
{
    double step = settings_of(scene)->step;
    double slack = step / 2;
    double start = options->start >= 0 ? options->start : earliest;
    *times = (schedule){.fps = options->fps, .end = options_duration(options, scene), .samples = 1};
    if (options->shutter > 0) {
        times->exposure = options->shutter / 360 / options->fps;
        times->samples =
            options->shutter_samples > 0 ? options->shutter_samples : DEFAULT_SHUTTER_SAMPLES;
    }
    if (!check_dependent_options(options, why))
        return false;
    if (start < earliest - slack)
        return FAIL(why, EXIT_INPUT, "--start is %g s, and the state was saved later, at %g", start,
                    earliest);
    if (options->loop)
        return plan_loop(times, options, start, times->end, why);
    if (times->end < start - slack)
        return FAIL(why, EXIT_INPUT,
                    "the run ends at %g s, and %s at %g; --time counts from the scene's start",
                    times->end, options->start >= 0 ? "--start is" : "the state was saved", start);

    times->first =
        first_frame_from(times, earliest > 0 ? fmax(start, earliest + times->exposure) : start);
    times->last = (long long)floor(times->end * times->fps + FRAME_SLACK);
    /* It writes any frame that a run from its state could not: one whose shutter opens before. */
    double saved_at = round(times->end / step) * step;
    if (options->save_state && saved_at > 0)
        times->last = llround(fmax(
            (double)times->last, (double)first_frame_from(times, saved_at + times->exposure) - 1));
    return true;
}
