/* When a render's frames are, from --time, --start, --fps, --loop and the shutter. */
#ifndef TARN_CLI_SCHEDULE_H
#define TARN_CLI_SCHEDULE_H

#include "cli/options.h"

typedef struct schedule {
    double fps;
    double origin;         /* the time of frame 0, which need not be written */
    long long first, last; /* frames */
    double end;            /* of the run */
    double period, blend;  /* of a loop; else 0 */
    double exposure;       /* seconds before a frame's time at which its shutter opens */
    int samples;           /* in that time */
} schedule;

/* For a run that begins at `earliest`: time zero, or that of a loaded state. */
bool schedule_plan(schedule *times, const cli_options *options, const struct scene *scene,
                   double earliest, problem *why);

static inline double schedule_time_of(const schedule *times, long long frame)
{
    return times->origin + (double)frame / times->fps;
}

#endif
