/* The poses that a host gives once a frame, resampled at the ends of the simulation's steps. */
#ifndef TARN_GEOMETRY_TRAJECTORY_H
#define TARN_GEOMETRY_TRAJECTORY_H

#include "geometry/pose.h"

#include <stdbool.h>

/* Zeros are a trajectory that is not in use. */
typedef struct trajectory {
    bool is_active;
    pose previous, latest; /* of the last two frames */
    double elapsed;        /* from the one to the other */
    double lead;           /* the seconds by which `latest` is ahead of the simulation */
    double last_step;
    pose stepped;     /* at the end of the last step */
    bool has_skipped; /* `stepped` has moved since, with no time passing */
} trajectory;

/* The motion in one step. Where frames and steps have lost step with each other, the body first
 * skips to `from`, which the liquid must not feel. */
typedef struct trajectory_span {
    pose from, to;
    bool skips;
} trajectory_span;

trajectory tarn_trajectory_start(pose at);

/* The pose of a new frame, `elapsed` seconds after the last. */
void tarn_trajectory_add(trajectory *path, pose latest, double elapsed);

/* Moves it all so that it ends at `latest`, which keeps the body's velocity. */
void tarn_trajectory_jump(trajectory *path, pose latest);

trajectory_span tarn_trajectory_step(trajectory *path, double dt);

/* A cheaper step, for a trajectory whose poses are all the same. */
void tarn_trajectory_rest(trajectory *path, double dt);

void tarn_trajectory_archive(archive *stream, trajectory *path);

#endif
