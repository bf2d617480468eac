#include "bench/bench.h"
#include "core/numeric.h"
#include "platform/stopwatch.h"

#include <stdlib.h>

#define BATCHES 5
#define BATCH_SECONDS 0.03
#define MAX_CALLS 200 /* in a batch */
#define PROFILED_CALLS 2
#define STEADY_TOLERANCE 0.03 /* the fraction by which two batches may differ, once warm */
#define MAX_WARM_BATCHES 8
#define GPU_RAMP_SECONDS 0.5 /* that a card takes to raise its clock, after idling in a compile */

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

/* Runs batches until their time is steady, and gives the number of calls for one. */
static bool warm_up(tarn_context *context, bench_work work, void *user, int *calls, problem *why)
{
    double seconds[2] = {0};
    double awake = seconds_now() + (tarn_gpu_is_software(context) ? 0 : GPU_RAMP_SECONDS);
    bool ok = run_batch(context, work, user, 2, seconds, why);
    *calls = 1;
    for (int i = 0; ok; i++) {
        double before = seconds[0];
        ok = run_batch(context, work, user, *calls, seconds, why);
        *calls = (int)fmin(ceil(BATCH_SECONDS / seconds[0]), MAX_CALLS);
        if ((fabs(seconds[0] / before - 1) < STEADY_TOLERANCE || i >= MAX_WARM_BATCHES) &&
            seconds_now() >= awake)
            break;
    }
    return ok;
}

bool bench_measure(bench *session, tarn_context *context, bench_row row, bench_work work,
                   void *user, problem *why)
{
    double seconds[2] = {0};
    double totals[BATCHES];
    double submits[BATCHES];
    int calls = 0;
    bool ok = warm_up(context, work, user, &calls, why);
    for (int i = 0; i < BATCHES; i++) {
        ok = ok && run_batch(context, work, user, calls, seconds, why);
        totals[i] = seconds[0];
        ok = ok && run_batch(context, work, user, 1, seconds, why);
        submits[i] = seconds[1];
    }
    qsort(totals, BATCHES, sizeof *totals, compare_doubles);
    qsort(submits, BATCHES, sizeof *submits, compare_doubles);
    row.median = totals[BATCHES / 2];
    row.fastest = totals[0];
    row.slowest = totals[BATCHES - 1];
    row.cpu = submits[BATCHES / 2];
    row.bytes = (double)tarn_context_memory(context);

    ok = ok && succeeded(tarn_gpu_profile_start(context), context, why) &&
         run_batch(context, work, user, PROFILED_CALLS, seconds, why);
    row.pass_count = tarn_gpu_profile_stop(context, row.passes, MAX_PASSES);
    for (int i = 0; i < row.pass_count; i++) {
        row.passes[i].calls = divide_up(row.passes[i].calls, PROFILED_CALLS);
        row.passes[i].seconds /= PROFILED_CALLS;
    }
    if (ok)
        report_row(session, context, &row);
    return ok;
}
