/* Accuracy against cost: each method runs a case of cases.h, and then its whole step is timed on
 * the fragment back end, stirred, with dye on the same grid. None has confinement or fading. */
#include "bench/cases.h"
#include "bench/peer.h"
#include "core/numeric.h"
#include "effects/fields.h"
#include "render/textures.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_LIFETIME 300 /* seconds, after which the vortices are not followed */
#define PEER (-1)

static const struct {
    const char *name;
    int advection;
} METHODS[] = {{"peer", PEER},
               {"MacCormack", TARN_ADVECTION_MACCORMACK},
               {"flow map", TARN_ADVECTION_FLOW_MAP}};

/* One method on one grid, which is a metre high. */
typedef struct trial {
    tarn_context *context;
    int grid[2];
    tarn_fluid *fluid; /* NULL for the peer */
    peer_job peer;
    float *values; /* room for four at each corner */
} trial;

static size_t count_cells(const trial *run)
{
    return (size_t)run->grid[0] * (size_t)run->grid[1];
}

static bool begin_trial(trial *run, const bench *session, int advection, problem *why)
{
    tarn_context_begin(run->context);
    run->values =
        calloc((size_t)(run->grid[0] + 1) * (size_t)(run->grid[1] + 1), 4 * sizeof(float));
    if (!run->values)
        return FAIL_MEMORY(why);
    if (advection == PEER) {
        bool ok = peer_create(&run->peer, session, run->grid, run->grid, why);
        run->peer.is_inviscid = true;
        return ok;
    }
    tarn_fluid_params params = tarn_fluid_defaults();
    for (int axis = 0; axis < 2; axis++)
        params.grid[axis] = params.dye_grid[axis] = run->grid[axis];
    params.width = (float)run->grid[0] / (float)run->grid[1];
    params.advection = advection;
    params.vorticity = params.velocity_fade = params.dye_fade = 0;
    params.sleep = 0;
    tarn_error error;
    run->fluid = tarn_fluid_create(run->context, &params, &error);
    return run->fluid || FAIL_LIBRARY(why, &error);
}

static void end_trial(trial *run)
{
    tarn_context_end(run->context);
    tarn_fluid_destroy(run->fluid);
    if (run->peer.pool.context)
        tarn_gpu_pool_release(&run->peer.pool);
    free(run->values);
}

static bool step(void *user, problem *why)
{
    trial *run = user;
    return run->fluid ? succeeded(tarn_fluid_step(run->fluid, STEP), run->context, why)
                      : peer_step(&run->peer, why);
}

static bool write_field(trial *run, tarn_fluid_field field, problem *why)
{
    size_t count = tarn_shape_count(tarn_fluid_shape(run->fluid, field));
    return succeeded(tarn_fluid_write(run->fluid, field, run->values, count), run->context, why);
}

static bool read_field(trial *run, tarn_fluid_field field, float *values, problem *why)
{
    size_t count = tarn_shape_count(tarn_fluid_shape(run->fluid, field));
    return succeeded(tarn_fluid_read(run->fluid, field, values, count), run->context, why);
}

/* One channel of a field of the peer's. */
static bool read_peer(trial *run, const gpu_field *field, int channel, problem *why)
{
    float *texels = tarn_gpu_download(run->context, field);
    if (!texels)
        return FAIL_MEMORY(why);
    for (size_t i = 0; i < count_cells(run); i++)
        run->values[i] = texels[4 * i + (size_t)channel];
    free(texels);
    return true;
}

static bool set_velocity(trial *run, double (*velocity)(double x, double y, int axis), problem *why)
{
    double rows = run->grid[1];
    for (int axis = 0; axis < 2; axis++) {
        int extra[] = {run->fluid && axis == 0, run->fluid && axis == 1};
        float *value = run->fluid ? run->values : run->values + axis;
        for (int y = 0; y < run->grid[1] + extra[1]; y++) {
            for (int x = 0; x < run->grid[0] + extra[0]; x++, value += run->fluid ? 1 : 4)
                *value = (float)((run->fluid ? 1 : rows) *
                                 velocity((x + 0.5 - 0.5 * extra[0]) / rows,
                                          (y + 0.5 - 0.5 * extra[1]) / rows, axis));
        }
        if (run->fluid && !write_field(run, axis ? TARN_FLUID_V : TARN_FLUID_U, why))
            return false;
    }
    return run->fluid ||
           succeeded(tarn_gpu_upload(run->context, &run->peer.velocity.now, run->values),
                     run->context, why);
}

/* Into `values`: at each cell's centre for the peer, and else at its bottom left. */
static bool read_curl(trial *run, problem *why)
{
    if (!run->fluid)
        return read_peer(run, &run->peer.curl, 0, why);
    size_t columns = (size_t)run->grid[0];
    float *u = run->values + count_cells(run);
    float *v = u + count_cells(run) + run->grid[1];
    if (!read_field(run, TARN_FLUID_U, u, why) || !read_field(run, TARN_FLUID_V, v, why))
        return false;
    for (size_t i = 0; i < count_cells(run); i++) {
        size_t face = i + i / columns;
        bool is_inner = i % columns > 0 && i >= columns;
        run->values[i] = is_inner ? v[i] - v[i - 1] - u[face] + u[face - columns - 1] : 0;
    }
    return true;
}

static bool measure_lifetime(trial *run, double *lifetime, problem *why)
{
    bool ok = set_velocity(run, leapfrog_velocity, why);
    int apart = 0;
    for (int second = 1; ok && apart < MAX_LIFETIME && second <= apart + LEAPFROG_PATIENCE;
         second++) {
        for (int i = 0; i < 60 && ok; i++)
            ok = step(run, why);
        ok = ok && read_curl(run, why);
        if (ok && leapfrog_count_vortices(run->values, run->grid[0], run->grid[1]) > 1)
            apart = second;
    }
    *lifetime = apart;
    return ok;
}

static double rigid_rotation(double x, double y, int axis)
{
    return axis ? x - 0.5 : 0.5 - y;
}

static bool is_in_disk(const trial *run, size_t cell)
{
    size_t side = (size_t)run->grid[0];
    size_t row = cell / side;
    return slotted_disk_covers(((double)(cell % side) + 0.5) / (double)side,
                               ((double)row + 0.5) / (double)side);
}

/* The rotation is put back before each step's dye stage. */
static bool rotate_dye(trial *run, problem *why)
{
    int steps = 2 * run->grid[0];
    run->peer.dt = (float)(2 * PI / steps);
    if (!run->fluid) {
        for (int i = 0; i < steps; i++)
            peer_advect_dye(&run->peer);
        return read_peer(run, &run->peer.dye.now, 3, why);
    }
    gpu_pool pool = tarn_gpu_pool(run->context);
    gpu_field rotation =
        tarn_gpu_field(&pool, "rotation", run->grid[0] + 1, run->grid[1] + 1, GPU_RG32F);
    tarn_resample(&pool, &rotation, tarn_fluid_texture(run->fluid, TARN_FLUID_VELOCITY));
    tarn_status status = tarn_gpu_pool_check(&pool);
    for (int i = 0; i < 4 * steps && !status; i++) {
        if (i % 4 == TARN_FLUID_STAGE_DYE)
            status = tarn_fluid_replace(run->fluid, TARN_FLUID_VELOCITY, rotation.texture);
        if (!status)
            status = tarn_fluid_step_stage(run->fluid, (tarn_fluid_stage)(i % 4), run->peer.dt);
    }
    tarn_gpu_pool_release(&pool);
    bool ok =
        succeeded(status, run->context, why) && read_field(run, TARN_FLUID_DYE, run->values, why);
    for (size_t i = 0; i < count_cells(run); i++)
        run->values[i] = run->values[4 * i + 3];
    return ok;
}

/* The L1 error after one turn, over the disk's area. */
static bool measure_disk_error(trial *run, double *error, problem *why)
{
    if (!set_velocity(run, rigid_rotation, why))
        return false;
    for (size_t i = 0; i < 4 * count_cells(run); i++)
        run->values[i] = is_in_disk(run, i / 4);
    bool ok = run->fluid ? write_field(run, TARN_FLUID_DYE, why)
                         : succeeded(tarn_gpu_upload(run->context, &run->peer.dye.now, run->values),
                                     run->context, why);
    if (!ok || !rotate_dye(run, why))
        return false;
    double sums[2] = {0};
    for (size_t i = 0; i < count_cells(run); i++) {
        sums[0] += fabsf(run->values[i] - (float)is_in_disk(run, i));
        sums[1] += is_in_disk(run, i);
    }
    *error = sums[0] / fmax(sums[1], 1);
    return true;
}

static bool time_step(bench *session, trial *run, bench_row row, problem *why)
{
    bool ok = set_velocity(run, leapfrog_velocity, why);
    for (int i = 0; i < STIRRED_STEPS && ok; i++) {
        tarn_splat splat = bench_splat(i);
        if (run->fluid)
            ok = succeeded(tarn_fluid_splat(run->fluid, &splat), run->context, why);
        else
            peer_splat(&run->peer, splat);
        ok = ok && step(run, why);
    }
    return ok && bench_measure(session, run->context, row, step, run, why);
}

/* Tarn runs the case itself on the faster back end, since both give the same result. */
bool bench_accuracy(bench *session, bench_case which, int rows, problem *why)
{
    bool is_disk = which == SLOTTED_DISK;
    int columns = is_disk ? rows : LEAPFROG_WIDTH * rows;
    bool ok = true;
    for (int i = session->peer_file ? 0 : 1; i < COUNT_OF(METHODS) && ok; i++) {
        char subject[32];
        char size[32];
        snprintf(subject, sizeof subject, "%s, %s", is_disk ? "disk" : "vortices", METHODS[i].name);
        snprintf(size, sizeof size, "%dx%d", columns, rows);
        bench_row row = {
            .subject = subject, .size = size, .metric_name = is_disk ? "error" : "seconds"};

        int advection = METHODS[i].advection;
        trial run = {.context = session->contexts[advection != PEER && session->contexts[1]],
                     .grid = {columns, rows}};
        ok = begin_trial(&run, session, advection, why) &&
             (is_disk ? measure_disk_error : measure_lifetime)(&run, &row.metric, why);
        end_trial(&run);
        if (!ok)
            break;
        run = (trial){.context = session->contexts[0], .grid = {columns, rows}};
        ok = begin_trial(&run, session, advection, why) && time_step(session, &run, row, why);
        end_trial(&run);
    }
    return ok;
}
