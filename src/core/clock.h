/* Checks on time steps, substeps, and the time between two steps that a draw shows. */
#ifndef TARN_CORE_CLOCK_H
#define TARN_CORE_CLOCK_H

#include <tarn/tarn.h>

#include <math.h>

#define MIN_STEP 1e-9
#define MAX_STEP 1.0

/* Checks the time that a `step` call is given. */
tarn_status tarn_check_step(double dt, tarn_error *error);

/* Check the times that a `set_time` call and a `follow` call are given. */
tarn_status tarn_check_time(double seconds, tarn_error *error);
tarn_status tarn_check_elapsed(double elapsed, tarn_error *error);

/* The fewest equal substeps that are no longer than `max_substep`, give or take rounding. */
static inline int count_substeps(double dt, double max_substep)
{
    return (int)ceil(dt / max_substep * (1 - 1e-6));
}

/* The time that draws show, for interpolation between steps. Zeros are the end of the last step. */
typedef struct draw_time {
    float step; /* the length of the last step */
    float lag;  /* seconds before its end */
} draw_time;

/* Takes the fraction that an `interpolate` call is given. */
tarn_status tarn_draw_time_set(draw_time *shown, double fraction, tarn_error *error);

/* From 0 at the last step's end to 1 at its start. */
static inline float draw_time_lag_fraction(draw_time shown)
{
    return shown.lag > 0 ? shown.lag / shown.step : 0;
}

#endif
