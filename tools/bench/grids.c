/* The 2D fluid's step and its projection, and a plain copy, which gives the memory bandwidth. */
#include "bench/bench.h"
#include "core/numeric.h"
#include "core/random.h"
#include "effects/fields.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_CYCLES 12
#define TARGET_RESIDUAL 1e-3
#define VISCOSITY 1e-3f

typedef enum method {
    OUR_DEFAULTS,
    PEER_SETTINGS,
    WITH_OBSTACLES,
    WITH_VISCOSITY,
    WITH_FLOW_MAPS,
    CLASSIC,
    METHOD_COUNT
} method;

typedef struct fluid_job {
    tarn_context *context;
    tarn_fluid *fluid;
} fluid_job;

tarn_splat bench_splat(int step)
{
    random_stream random = random_start(step, 0);
    tarn_splat splat = tarn_splat_defaults();
    for (int axis = 0; axis < 2; axis++) {
        splat.position[axis] = random_between(&random, 0.15f, 0.85f);
        splat.velocity[axis] = random_between(&random, -1, 1);
    }
    splat.radius = 0.06f;
    tarn_palette_color(TARN_PALETTE_RAINBOW, 0.1 * step, splat.color);
    return splat;
}

double root_mean_square(const float *values, size_t count, size_t stride)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (double)values[i * stride] * values[i * stride];
    return sqrt(sum / (double)count);
}

static bool read_divergence(const fluid_job *job, double *divergence, problem *why)
{
    size_t count = tarn_shape_count(tarn_fluid_shape(job->fluid, TARN_FLUID_DIVERGENCE));
    float *values = malloc(count * sizeof *values);
    bool ok = values ? succeeded(tarn_fluid_read(job->fluid, TARN_FLUID_DIVERGENCE, values, count),
                                 job->context, why)
                     : FAIL_MEMORY(why);
    *divergence = ok ? root_mean_square(values, count, 1) : 0;
    free(values);
    return ok;
}

static bool step(void *user, problem *why)
{
    const fluid_job *job = user;
    return succeeded(tarn_fluid_step(job->fluid, STEP), job->context, why);
}

static tarn_fluid_params params_of(method kind, int cells, int dye_cells)
{
    tarn_fluid_params params = tarn_fluid_defaults();
    params.width = 1;
    params.sleep = 0;
    params.grid[0] = params.grid[1] = cells;
    params.dye_grid[0] = params.dye_grid[1] = dye_cells;
    params.viscosity = kind == WITH_VISCOSITY ? VISCOSITY : 0;
    if (kind == WITH_FLOW_MAPS)
        params.advection = TARN_ADVECTION_FLOW_MAP;
    if (kind != PEER_SETTINGS && kind != CLASSIC)
        return params;
    params.advection = TARN_ADVECTION_LINEAR;
    params.conserve_dye = 0;
    params.half_dye = 1;
    params.solver = kind == CLASSIC ? TARN_SOLVER_JACOBI : TARN_SOLVER_MULTIGRID;
    params.iterations = kind == CLASSIC ? 20 : 1;
    return params;
}

static bool start(fluid_job *job, const tarn_fluid_params *params, problem *why)
{
    tarn_error error;
    job->fluid = tarn_fluid_create(job->context, params, &error);
    return job->fluid || FAIL_LIBRARY(why, &error);
}

/* Three posts and a slanted plate. */
static bool add_obstacles(const fluid_job *job, problem *why)
{
    tarn_obstacle obstacles[4];
    for (int i = 0; i < COUNT_OF(obstacles); i++) {
        obstacles[i] = tarn_obstacle_defaults();
        obstacles[i].position[0] = i % 2 ? 0.7f : 0.3f;
        obstacles[i].position[1] = i < 2 ? 0.3f : 0.7f;
        obstacles[i].radius = 0.06f;
    }
    obstacles[0].shape = TARN_OBSTACLE_BOX;
    obstacles[0].size[1] = 0.02f;
    obstacles[0].rotation_degrees = 30;
    return succeeded(tarn_fluid_set_obstacles(job->fluid, obstacles, COUNT_OF(obstacles)),
                     job->context, why);
}

static bool time_step(bench *session, tarn_context *context, const tarn_fluid_params *params,
                      method kind, bench_row row, problem *why)
{
    fluid_job job = {context, NULL};
    bool ok = start(&job, params, why) && (kind != WITH_OBSTACLES || add_obstacles(&job, why));
    for (int i = 0; i < STIRRED_STEPS && ok; i++) {
        tarn_splat splat = bench_splat(i);
        ok = succeeded(tarn_fluid_splat(job.fluid, &splat), context, why) && step(&job, why);
    }
    row.metric_name = "divergence";
    ok = ok && read_divergence(&job, &row.metric, why) &&
         bench_measure(session, context, row, step, &job, why);
    tarn_fluid_destroy(job.fluid);
    return ok;
}

/* A still fluid, asleep, whose dye is fading. The dye lasts 8,000 steps, which is longer than the
 * timing. */
static bool time_sleep(bench *session, tarn_context *context, tarn_fluid_params params,
                       const char *size, problem *why)
{
    fluid_job job = {context, NULL};
    tarn_splat splat = bench_splat(0);
    splat.velocity[0] = splat.velocity[1] = 0;
    params.sleep = 1;
    bool ok =
        start(&job, &params, why) && succeeded(tarn_fluid_splat(job.fluid, &splat), context, why);
    for (int i = 0; i <= 2 * TARN_SLEEP_INTERVAL && ok; i++)
        ok = step(&job, why);
    ok = ok &&
         (tarn_fluid_activity(job.fluid) == TARN_ASLEEP_ANIMATED ||
          FAIL(why, EXIT_MACHINE, "the still fluid did not fall asleep")) &&
         bench_measure(session, context, (bench_row){.subject = "step, asleep", .size = size}, step,
                       &job, why);
    tarn_fluid_destroy(job.fluid);
    return ok;
}

typedef struct copy_job {
    gpu_pool pool;
    gpu_program *kernel;
    gpu_pair field;
} copy_job;

static bool copy(void *user, problem *why)
{
    (void)why;
    copy_job *job = user;
    tarn_gpu_advance(job->kernel, &job->field, GPU_INPUTS(GPU_FIELD("source", job->field.now)));
    return true;
}

/* Four cells to a texel, which is the fastest way that the GL layer has. */
static bool time_copy(bench *session, tarn_context *context, int cells, const char *size,
                      problem *why)
{
    static const gpu_shader_file FILES[] = {
        {"bench/copy.glsl", "uniform sampler2D source;\nvec4 kernel(ivec2 texel) { return "
                            "texelFetch(source, texel, 0); }\n"},
        {"bench/noise.glsl", "#include \"common/noise.glsl\"\nvec4 kernel(ivec2 texel) { return "
                             "hash(texel, 0).xyzx; }\n"},
        {0}};
    copy_job job = {.pool = tarn_gpu_pool(context)};
    tarn_context_begin(context);
    tarn_gpu_add_shaders(context, FILES);
    job.field =
        tarn_gpu_pair(&job.pool, "copy", divide_up(cells, 2), divide_up(cells, 2), GPU_RGBA32F);
    job.kernel = tarn_gpu_kernel(&job.pool, FILES[0].name, NULL, GPU_RGBA32F);
    gpu_program *noise = tarn_gpu_kernel(&job.pool, FILES[1].name, NULL, GPU_RGBA32F);
    bool ok = succeeded(tarn_gpu_pool_check(&job.pool), context, why);
    if (ok)
        tarn_gpu_run(noise, &job.field.now, NULL);
    ok = ok && bench_measure(session, context, (bench_row){.subject = "copy", .size = size}, copy,
                             &job, why);
    tarn_context_end(context);
    tarn_gpu_pool_release(&job.pool);
    return ok;
}

bool bench_grid(bench *session, int cells, int dye_cells, problem *why)
{
    static const char *const NAMES[] = {"step",
                                        "step, like for like",
                                        "step, obstacles",
                                        "step, viscosity",
                                        "step, flow maps",
                                        "classic, 20 sweeps"};
    char size[32];
    snprintf(size, sizeof size, cells == dye_cells ? "%d" : "%d/%d", cells, dye_cells);
    bool ok = !session->peer_file || bench_peer(session, cells, dye_cells, size, why);
    for (int backend = 0; backend < 2 && session->contexts[backend]; backend++) {
        for (int kind = 0; kind < (backend ? METHOD_COUNT : CLASSIC) && ok; kind++) {
            tarn_fluid_params params = params_of((method)kind, cells, dye_cells);
            ok = time_step(session, session->contexts[backend], &params, (method)kind,
                           (bench_row){.subject = NAMES[kind], .size = size}, why);
        }
        ok = ok && time_sleep(session, session->contexts[backend],
                              params_of(OUR_DEFAULTS, cells, dye_cells), size, why);
        ok = ok && (cells != dye_cells ||
                    time_copy(session, session->contexts[backend], cells, size, why));
    }
    return ok;
}

/* Runs the stages from `first` up to `end`, with a time step too short for anything to move. */
static bool run_stages(const fluid_job *job, int first, int end, problem *why)
{
    tarn_status status = TARN_OK;
    for (int stage = first; stage < end && !status; stage++)
        status = tarn_fluid_step_stage(job->fluid, (tarn_fluid_stage)stage, 1e-9);
    return succeeded(status, job->context, why);
}

static bool residual_ratio(const fluid_job *job, double *before, double *ratio, problem *why)
{
    tarn_fluid_reset(job->fluid);
    for (int i = 0; i < STIRRED_STEPS; i++) {
        tarn_splat splat = bench_splat(i);
        splat.amount = 0;
        tarn_fluid_splat(job->fluid, &splat);
    }
    bool ok = run_stages(job, 0, TARN_FLUID_STAGE_PROJECT, why) &&
              (*before > 0 || read_divergence(job, before, why)) &&
              run_stages(job, TARN_FLUID_STAGE_PROJECT, TARN_FLUID_STAGE_DYE + 1, why) &&
              read_divergence(job, ratio, why);
    *ratio /= *before;
    return ok;
}

static bool project(void *user, problem *why)
{
    return run_stages(user, 0, TARN_FLUID_STAGE_DYE + 1, why);
}

/* The stages run in order, so the time is that of a whole step with almost no dye and no forces. */
bool bench_projection(bench *session, int cells, problem *why)
{
    fluid_job job = {session->contexts[session->contexts[1] != NULL], NULL};
    tarn_fluid_params params = params_of(PEER_SETTINGS, cells, 2);
    params.vorticity = 0;
    params.iterations = 3;
    char size[48];
    bench_row row = {
        .subject = "cold projection", .size = size, .metric_name = "share_left", .metric = 1};
    double before = 0;
    bool ok = start(&job, &params, why);
    while (ok && row.metric > TARGET_RESIDUAL && params.iterations++ < MAX_CYCLES)
        ok = succeeded(tarn_fluid_set_params(job.fluid, &params), job.context, why) &&
             residual_ratio(&job, &before, &row.metric, why);
    snprintf(size, sizeof size, "%d x%d", cells, params.iterations);
    ok = ok && bench_measure(session, job.context, row, project, &job, why);
    tarn_fluid_destroy(job.fluid);
    return ok;
}
