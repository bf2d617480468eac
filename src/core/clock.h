#ifndef TARN_CORE_CLOCK_H
#define TARN_CORE_CLOCK_H

#include <tarn/tarn.h>

#define MIN_STEP 1e-9
#define MAX_STEP 1.0

/* Checks the time that a `step` call is given. */
tarn_status tarn_check_step(double dt, tarn_error *error);

/* And the time that a `set_time` call is given. */
tarn_status tarn_check_time(double seconds, tarn_error *error);
tarn_status tarn_check_elapsed(double elapsed, tarn_error *error);

/* The moment that an effect's draws show. Zeros are the present, with no step behind it. */
typedef struct shown_time {
    float step; /* the length of the last one */
    float lag;  /* seconds before its end */
} shown_time;

/* Takes the fraction that an `interpolate` call is given. */
tarn_status tarn_shown_time_set(shown_time *shown, double fraction, tarn_error *error);

/* Of the way back from the last step's end to its start. */
static inline float shown_share_back(shown_time shown)
{
    return shown.lag > 0 ? shown.lag / shown.step : 0;
}

#endif
