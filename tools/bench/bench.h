/* What the benchmark's parts share: timing work, and the report that they add rows to. */
#ifndef TARN_BENCH_BENCH_H
#define TARN_BENCH_BENCH_H

#include "gpu/gpu.h"
#include "io/json.h"
#include "io/problem.h"

#include <tarn/fluid.h>

#define MAX_PASSES 64
#define STEP (1.0 / 60)
#define STIRRED_STEPS 30 /* before timing: fields of zeros can run faster than real ones */

typedef struct bench {
    tarn_context *contexts[2]; /* fragment, and compute or NULL, on one GL context */
    const char *const *overrides;
    const char *peer_file;
    bool shows_passes, skips_fragment_scenes;
    json_t *rows; /* so far; NULL after a failed allocation */
} bench;

/* Times are in seconds, for one call of the work. */
typedef struct bench_row {
    const char *subject, *size;
    double median, fastest, slowest; /* over the batches, each waited for */
    double cpu;                      /* to submit the work to an idle GPU */
    double bytes;
    const char *metric_name; /* one more result, or NULL */
    double metric;
    int pass_count;
    gpu_timing passes[MAX_PASSES]; /* timed in a run of their own, since timing slows them */
} bench_row;

typedef bool (*bench_work)(void *user, problem *why);

/* measure.c: fills in the row's times, and adds it to the report. */
bool bench_measure(bench *session, tarn_context *context, bench_row row, bench_work work,
                   void *user, problem *why);

/* report.c */
void report_start(bench *session);
void report_row(bench *session, const tarn_context *context, const bench_row *row);
bool report_save(const bench *session, const char *path, problem *why);

typedef enum bench_case {
    LEAPFROG,
    SLOTTED_DISK
} bench_case;

/* The subjects, in accuracy.c, grids.c, peer.c, water.c and scenes.c. */
bool bench_accuracy(bench *session, bench_case which, int rows, problem *why);
bool bench_grid(bench *session, int cells, int dye_cells, problem *why);
bool bench_projection(bench *session, int cells, problem *why);
bool bench_peer(bench *session, int cells, int dye_cells, const char *size, problem *why);
bool bench_water(bench *session, int cells, problem *why);
bool bench_scene(bench *session, const char *name, problem *why);
bool bench_particles(bench *session, double millions, problem *why);
bool bench_cpu(bench *session, problem *why);

/* grids.c: the splat that stirs each fluid at `step`, in a domain one metre square. */
tarn_splat bench_splat(int step);

/* Over every `stride`th value. */
double root_mean_square(const float *values, size_t count, size_t stride);

#endif
