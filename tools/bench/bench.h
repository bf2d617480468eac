/* Timing work on the GPU. */
#ifndef TARN_BENCH_BENCH_H
#define TARN_BENCH_BENCH_H

#include "gpu/gpu.h"
#include "platform/problem.h"

#define MAX_PASSES 64

/* Seconds for one call of the work. */
typedef struct measurement {
    double median, least, most; /* over the batches, each waited for */
    double cpu;                 /* to submit it to an idle GPU */
    int pass_count;
    gpu_timing passes[MAX_PASSES]; /* timed in a run of their own, since timing slows them */
} measurement;

typedef bool (*bench_work)(void *user, problem *why);

bool measure(tarn_context *context, bench_work work, void *user, measurement *result, problem *why);

#endif
