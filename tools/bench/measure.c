#include "bench/bench.h"
#include "core/numeric.h"
#include "platform/stopwatch.h"

#include <stdlib.h>

#define BATCHES 7
#define BATCH_SECONDS 0.05
#define MOST_CALLS 200 /* in a batch */
#define PROFILED_CALLS 4

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Gives the seconds per call until the GPU was done, and until they were submitted. */
static bool run_batch(tarn_context *context, bench_work work, void *user, int calls,
                      double seconds[2], problem *why)
{
    tarn_gpu_finish(context);
    double start = seconds_now();
    bool ok = true;
    for (int i = 0; i < calls && ok; i++)
        ok = work(user, why);
    seconds[1] = (seconds_now() - start) / calls;
    tarn_gpu_finish(context);
    seconds[0] = (seconds_now() - start) / calls;
    return ok;
}

bool measure(tarn_context *context, bench_work work, void *user, measurement *result, problem *why)
{
    double seconds[2];
    double totals[BATCHES];
    double submits[BATCHES];
    bool ok = run_batch(context, work, user, 2, seconds, why) &&
              run_batch(context, work, user, 1, seconds, why);
    int calls = (int)fmin(ceil(BATCH_SECONDS / seconds[0]), MOST_CALLS);
    for (int i = 0; i < BATCHES; i++) {
        ok = ok && run_batch(context, work, user, calls, seconds, why);
        totals[i] = seconds[0];
        ok = ok && run_batch(context, work, user, 1, seconds, why);
        submits[i] = seconds[1];
    }
    qsort(totals, BATCHES, sizeof *totals, compare_doubles);
    qsort(submits, BATCHES, sizeof *submits, compare_doubles);
    *result = (measurement){totals[BATCHES / 2],  totals[0], totals[BATCHES - 1],
                            submits[BATCHES / 2], 0,         {{0}}};

    ok = ok && succeeded(tarn_gpu_profile_start(context), context, why) &&
         run_batch(context, work, user, PROFILED_CALLS, seconds, why);
    result->pass_count = tarn_gpu_profile_stop(context, result->passes, MAX_PASSES);
    for (int i = 0; i < result->pass_count; i++) {
        result->passes[i].calls = divide_up(result->passes[i].calls, PROFILED_CALLS);
        result->passes[i].seconds /= PROFILED_CALLS;
    }
    return ok;
}
