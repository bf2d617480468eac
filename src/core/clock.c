/* The fixed-step clock. */
#include "core/clock.h"

#include "core/error.h"
#include "core/numeric.h"

#include <limits.h>

#define CATCH_UP_SECONDS 0.05
/* In steps: sixty times 1/60 s must give sixty steps, whichever way the sum rounds. */
#define ROUNDING_TOLERANCE 1e-6

tarn_clock tarn_clock_make(double step)
{
    double steps = step > 0 ? fmin(CATCH_UP_SECONDS / step + ROUNDING_TOLERANCE, INT_MAX) : 0;
    return (tarn_clock){.step = step, .catch_up = (int64_t)fmax(steps, 2)};
}

int tarn_clock_advance(tarn_clock *clock, double elapsed)
{
    if (!clock || !(clock->step > 0 && is_finite(clock->step)))
        return 0;
    if (elapsed > 0 && is_finite(elapsed))
        clock->owed += elapsed;

    double due = floor(clock->owed / clock->step + ROUNDING_TOLERANCE);
    double limit = clock->catch_up > 0 ? fmin((double)clock->catch_up, INT_MAX) : INT_MAX;
    clock->owed = due > limit ? 0 : clock->owed - due * clock->step;
    int steps = (int)fmax(fmin(due, limit), 0);
    clock->steps += steps;
    return steps;
}

double tarn_clock_fraction(const tarn_clock *clock)
{
    return clock && clock->step > 0 ? fmin(fmax(clock->owed / clock->step, 0), 1) : 0;
}

double tarn_clock_lag(const tarn_clock *clock, int due)
{
    return clock->owed + (due - 1) * clock->step;
}

tarn_status tarn_check_elapsed(double elapsed, tarn_error *error)
{
    if (elapsed >= 0 && is_finite(elapsed))
        return TARN_OK;
    return tarn_fail(error, TARN_ERROR_INVALID, "the elapsed time is %g; allowed is 0 s or more",
                     elapsed);
}

tarn_status tarn_check_step(double dt, tarn_error *error)
{
    if (dt >= MIN_STEP && dt <= MAX_STEP)
        return TARN_OK;
    return tarn_fail(error, TARN_ERROR_INVALID, "the step is %g; allowed is %g to %g s", dt,
                     MIN_STEP, MAX_STEP);
}

tarn_status tarn_check_time(double seconds, tarn_error *error)
{
    return is_finite(seconds)
               ? TARN_OK
               : tarn_fail(error, TARN_ERROR_INVALID, "the time is %g; it must be finite", seconds);
}

tarn_status tarn_draw_time_set(draw_time *shown, double fraction, tarn_error *error)
{
    if (!(fraction >= 0 && fraction <= 1))
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "the fraction of a step is %g; allowed is 0 to 1", fraction);
    shown->lag = (float)(1 - fraction) * shown->step;
    return TARN_OK;
}
