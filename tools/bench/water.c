/* The shallow and the dispersive water's step. */
#include "bench/bench.h"
#include "core/numeric.h"

#include <tarn/water.h>

#include <stdio.h>

#define CELL 0.02f

typedef struct water_job {
    tarn_context *context;
    tarn_water *water;
} water_job;

static bool step(void *user, problem *why)
{
    water_job *job = user;
    return succeeded(tarn_water_step(job->water, NULL, STEP), job->context, why);
}

/* A pool of the default depth, in the rain. */
static bool time_water(bench *session, tarn_context *context, tarn_water_model model, int cells,
                       problem *why)
{
    tarn_water_params params = tarn_water_defaults();
    params.model = (int32_t)model;
    params.grid[0] = params.grid[1] = cells;
    params.size[0] = params.size[1] = CELL * (float)cells;
    params.rainfall = 60 / square(params.size[0]);
    params.caustics = 0;
    tarn_error error;
    water_job job = {context, tarn_water_create(context, &params, &error)};
    bool ok = job.water || FAIL_LIBRARY(why, &error);
    for (int i = 0; i < STIRRED_STEPS && ok; i++)
        ok = step(&job, why);
    char size[16];
    snprintf(size, sizeof size, "%d", cells);
    bench_row row = {.subject = model == TARN_WATER_SHALLOW ? "shallow water" : "dispersive water",
                     .size = size};
    ok = ok && bench_measure(session, context, row, step, &job, why);
    tarn_water_destroy(job.water);
    return ok;
}

bool bench_water(bench *session, int cells, problem *why)
{
    bool ok = true;
    for (int i = 0; i < COUNT_OF(session->contexts) && session->contexts[i] && ok; i++)
        ok = time_water(session, session->contexts[i], TARN_WATER_SHALLOW, cells, why) &&
             time_water(session, session->contexts[i], TARN_WATER_DISPERSIVE, cells, why);
    return ok;
}
