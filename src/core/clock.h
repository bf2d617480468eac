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

#endif
