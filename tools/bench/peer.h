/* The peer's solver, on the fragment back end. Its calls need tarn_context_begin. */
#ifndef TARN_BENCH_PEER_H
#define TARN_BENCH_PEER_H

#include "bench/bench.h"

#define PEER_SHADER_COUNT 9

typedef struct peer_job {
    gpu_pool pool;
    gpu_program *programs[PEER_SHADER_COUNT];
    gpu_mesh quad;
    gpu_pair velocity, pressure, dye; /* at the cells' centres; the velocity is in cells a second */
    gpu_field curl, divergence;
    float dt;
    bool is_inviscid; /* with no confinement and no fading */
} peer_job;

/* Release the job's pool even after a failure. */
bool peer_create(peer_job *job, const bench *session, const int grid[2], const int dye_grid[2],
                 problem *why);

/* A bench_work. The curl is then that of the velocity before the step. */
bool peer_step(void *job, problem *why);

void peer_advect_dye(peer_job *job);
void peer_splat(peer_job *job, tarn_splat splat);

#endif
