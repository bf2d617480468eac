#include "geometry/trajectory.h"

#include <math.h>

#define TIME_TOLERANCE 1e-3    /* of a step */
#define MAX_EXTRAPOLATION 32.0 /* frames */

/* The pose `lead` seconds before the latest. */
static pose sample(const trajectory *path)
{
    double frames = path->elapsed > 0 ? fmin(path->lead / path->elapsed, MAX_EXTRAPOLATION) : 0;
    return tarn_pose_mix(path->latest, path->previous, (float)frames);
}

static void skip_to(trajectory *path, double lead)
{
    path->lead = lead;
    path->stepped = sample(path);
    path->has_skipped = true;
}

trajectory tarn_trajectory_start(pose at)
{
    return (trajectory){
        .is_active = true, .previous = at, .latest = at, .stepped = at, .last_step = INFINITY};
}

void tarn_trajectory_add(trajectory *path, pose latest, double elapsed)
{
    /* More than a step is left over only if the clock has dropped the time of a stall. */
    if (path->lead > path->last_step * (1 + TIME_TOLERANCE))
        skip_to(path, 0);
    if (elapsed > 0) {
        path->previous = path->latest;
        path->elapsed = elapsed;
        path->lead += elapsed;
    }
    path->latest = latest;
}

void tarn_trajectory_jump(trajectory *path, pose latest)
{
    pose jump = tarn_pose_compose(latest, tarn_pose_inverse(path->latest));
    path->previous = tarn_pose_compose(jump, path->previous);
    path->latest = latest;
    skip_to(path, path->lead);
}

trajectory_span tarn_trajectory_step(trajectory *path, double dt)
{
    /* The clock was running before the trajectory began, or a frame gave no pose. */
    if (path->lead < dt * (1 - TIME_TOLERANCE))
        skip_to(path, dt);
    trajectory_span span = {.from = path->stepped, .skips = path->has_skipped};
    path->lead -= dt;
    path->last_step = dt;
    path->has_skipped = false;
    span.to = path->stepped = sample(path);
    return span;
}

void tarn_trajectory_rest(trajectory *path, double dt)
{
    path->lead = path->lead < dt * (1 - TIME_TOLERANCE) ? 0 : path->lead - dt;
    path->last_step = dt;
    path->has_skipped = false;
}

void tarn_trajectory_archive(archive *stream, trajectory *path)
{
    tarn_archive_bool(stream, &path->is_active);
    tarn_pose_archive(stream, &path->previous);
    tarn_pose_archive(stream, &path->latest);
    tarn_archive_double(stream, &path->elapsed, DBL_MAX);
    tarn_archive_double(stream, &path->lead, DBL_MAX);
    tarn_archive_double(stream, &path->last_step, INFINITY);
    tarn_pose_archive(stream, &path->stepped);
    tarn_archive_bool(stream, &path->has_skipped);
}
