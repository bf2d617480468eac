/* The shallow water equations on a staggered grid, with wet and dry cells:
 *
 *     dh/dt + div(h u) = 0        du/dt + u . grad u = -g grad(P head)
 *
 * In shallow water P is 1. With dispersion it smooths the head over about the local depth, as
 * tanh(kh) / kh does, and so each wave gets its true speed over any bed. */
#include "effects/water/solver/shallow.h"
#include "effects/water/interpolate.h"
#include "effects/water/solver/springs.h"
#include "effects/water/solver/substeps.h"

#include <stdio.h>

#define RESTART_CYCLES 6         /* of the solver, where it has no earlier solution to start from */
#define RAIN_UNIT (1e-3f / 3600) /* m/s in a millimetre an hour */

static const float STIFFNESS[] = {DISPERSION_STIFFNESS};

static void load_kernels(water_grid *grid, const tarn_water_params *params)
{
    water_shallow *shallow = &grid->shallow;
    const struct {
        gpu_program **program;
        const char *name, *variant;
        gpu_format first, second;
    } kernels[] = {
        {&shallow->move_water, "move_water", "", GPU_RGBA32F, GPU_RG32F},
        {&shallow->find_drive, "find_drive", "", GPU_R32F, GPU_NO_FORMAT},
        {&shallow->accelerate, "accelerate", "", GPU_RGBA32F, GPU_NO_FORMAT},
        {&shallow->transport[0], "transport", "FOAM=0", GPU_RGBA32F, GPU_NO_FORMAT},
        {&shallow->transport[1], "transport", "FOAM=1", GPU_R32F, GPU_NO_FORMAT},
        {&shallow->drift_state, "drift", "STATE=1", GPU_RGBA32F, GPU_R32F},
        {&shallow->drift[0], "drift", "STATE=0", GPU_RGBA32F, GPU_NO_FORMAT},
        {&shallow->drift[1], "drift", "STATE=0", GPU_R32F, GPU_NO_FORMAT},
        {&shallow->sum_gain, "sum_gain", "", GPU_RGBA32F, GPU_NO_FORMAT},
        {&shallow->settle, "settle", "", GPU_RGBA32F, GPU_NO_FORMAT},
        {&shallow->add_dye, "add_dye", "", GPU_RGBA32F, GPU_NO_FORMAT},
        {&shallow->add_inflows, "add_inflows", "", GPU_RGBA32F, GPU_RGBA32F},
        {&grid->disturb, "disturb", "", GPU_RGBA32F, GPU_NO_FORMAT},
        {&grid->compute_surface, "compute_surface", "", GPU_RGBA16F, GPU_RGBA16F},
        {&shallow->prepare_dispersion, "prepare_dispersion", "", GPU_RGBA32F, GPU_RGBA32F},
    };
    bool disperses = params->model == TARN_WATER_DISPERSIVE;
    for (int i = 0; i < COUNT_OF(kernels) - !disperses; i++) {
        char file[64];
        char defines[224];
        snprintf(file, sizeof file, "water/shallow/%s.glsl", kernels[i].name);
        snprintf(defines, sizeof defines,
                 "DISPERSIVE=%d WRAP_X=%d WRAP_Y=%d OPEN_LEFT=%d OPEN_RIGHT=%d OPEN_BOTTOM=%d "
                 "OPEN_TOP=%d "
                 "MACCORMACK=1 MAX_SPRINGS=%d DISTURBANCE_BATCH=%d %s",
                 disperses, params->left == TARN_WATER_EDGE_PERIODIC,
                 params->bottom == TARN_WATER_EDGE_PERIODIC, params->left == TARN_WATER_EDGE_OPEN,
                 params->right == TARN_WATER_EDGE_OPEN, params->bottom == TARN_WATER_EDGE_OPEN,
                 params->top == TARN_WATER_EDGE_OPEN, TARN_WATER_MAX_SPRINGS, DISTURBANCE_BATCH,
                 kernels[i].variant);
        *kernels[i].program =
            tarn_gpu_kernel2(&grid->pool, file, defines, kernels[i].first, kernels[i].second);
    }
    shallow->lay_bed = tarn_gpu_kernel(&grid->pool, "water/shallow/lay_bed.glsl", NULL, GPU_R32F);
    shallow->mix_dyes = tarn_gpu_kernel(&grid->pool, "water/mix_dyes.glsl",
                                        "RIPPLES=1 BED=1 REACHES=0", GPU_RGBA32F);
    shallow->shift[0] = tarn_gpu_kernel(&grid->pool, "water/shift.glsl", NULL, GPU_RGBA32F);
    shallow->shift[1] = tarn_gpu_kernel(&grid->pool, "water/shift.glsl", NULL, GPU_R32F);
}

void tarn_shallow_create(water_grid *grid, const tarn_water_params *params)
{
    water_shallow *shallow = &grid->shallow;
    gpu_pool *pool = &grid->pool;
    int width = params->grid[0];
    int height = params->grid[1];
    shallow->bed = tarn_gpu_pair(pool, "bed", width, height, GPU_R32F);
    shallow->foam = tarn_gpu_pair(pool, "foam", width, height, GPU_R32F);
    shallow->dye = tarn_gpu_pair(pool, "water's dye", width, height, GPU_RGBA32F);
    shallow->flux = tarn_gpu_field(pool, "flux", width, height, GPU_RG32F);
    shallow->drive = tarn_gpu_field(pool, "drive", width, height, GPU_R32F);
    shallow->flow = tarn_gpu_field(pool, "water's flow", width, height, GPU_RGBA16F);
    if (params->model == TARN_WATER_DISPERSIVE) {
        shallow->smoothed_before =
            tarn_gpu_field(pool, "smoothed head", width, height, GPU_RGBA32F);
        shallow->guess = tarn_gpu_field(pool, "guessed head", width, height, GPU_RGBA32F);
        tarn_screened_create(
            &shallow->solver, pool,
            &(screened_shape){
                .cells = {width, height},
                .wraps = {params->left == TARN_WATER_EDGE_PERIODIC,
                          params->bottom == TARN_WATER_EDGE_PERIODIC},
                .cell_size = {water_cell_size(params, 0), water_cell_size(params, 1)},
            });
    }
    load_kernels(grid, params);
}

#define HULL_INPUTS(water) \
    GPU_FIELD("hulls", (water)->wakes.pressure), GPU_INTS("has_hulls", (water)->wakes.count > 0)

#define PASS_INPUTS(water, shared)                                                  \
    WATER_GRID_INPUTS(water), GPU_FIELD("flux", (water)->grid.shallow.flux),        \
        GPU_FIELD("drive", (water)->grid.shallow.drive),                            \
        GPU_FIELD("smoothed", (water)->grid.shallow.solver.levels[0].solution.now), \
        GPU_FIELD("smoothed_before", (water)->grid.shallow.smoothed_before), GPU_GROUP(shared)

static void drift_field(const gpu_program *kernel, gpu_pair *field, const gpu_input *inputs)
{
    tarn_gpu_advance(kernel, field, GPU_INPUTS(GPU_FIELD("field", field->now), GPU_GROUP(inputs)));
}

/* The fluid's current advects all that the waves are made of. */
static void drift(tarn_water *water, uint32_t velocity, float dt)
{
    const tarn_water_params *params = &water->params;
    water_grid *grid = &water->grid;
    water_shallow *shallow = &grid->shallow;
    const gpu_input *inputs =
        GPU_INPUTS(WATER_GRID_INPUTS(water), GPU_TEXTURE("velocity", velocity, GPU_LINEAR_32F),
                   GPU_FLOATS("dt", dt), GPU_INTS("advects", params->flow),
                   GPU_FLOATS("dimples", params->dimples));
    if (params->flow && params->foam > 0)
        drift_field(shallow->drift[1], &shallow->foam, inputs);
    if (params->flow && shallow->has_dye)
        drift_field(shallow->drift[0], &shallow->dye, inputs);
    for (int i = 0; i < 2 && params->flow && shallow->is_smoothed; i++) {
        gpu_pair *smoothed = &shallow->solver.levels[0].solution;
        drift_field(shallow->drift[0], smoothed, inputs);
        SWAP(gpu_field, smoothed->now, shallow->smoothed_before);
    }
    tarn_gpu_run2(shallow->drift_state, &grid->state.next, &grid->dimples,
                  GPU_INPUTS(GPU_FIELD("field", grid->state.now), GPU_GROUP(inputs)));
    gpu_swap(&grid->state);
}

/* Drifting does not conserve volume, so what it gained is taken off. */
static void disturb(tarn_water *water, bool has_drifted)
{
    water_grid *grid = &water->grid;
    gpu_field total = has_drifted
                          ? tarn_sum_terms(&grid->total, grid->shallow.sum_gain,
                                           GPU_INPUTS(WATER_GRID_INPUTS(water),
                                                      GPU_FIELD("before", grid->state.next)))
                          : grid->total.stages[0];
    for (int done = 0; done < water->disturbance_count || (done == 0 && has_drifted);
         done += DISTURBANCE_BATCH) {
        int count = min_int(water->disturbance_count - done, DISTURBANCE_BATCH);
        tarn_gpu_advance(
            grid->disturb, &grid->state,
            GPU_INPUTS(WATER_GRID_INPUTS(water), GPU_FIELD("total", total),
                       GPU_INTS("removes_gain", has_drifted && done == 0),
                       GPU_INTS("disturbance_count", count),
                       GPU_ARRAY("disturbances", &water->disturbances[done], 8 * count)));
    }
}

static void transport(tarn_water *water, gpu_pair *tracer, float fade, const gpu_input *shared)
{
    water_shallow *shallow = &water->grid.shallow;
    tarn_gpu_advance(shallow->transport[tracer == &shallow->foam], tracer,
                     GPU_INPUTS(PASS_INPUTS(water, shared), GPU_FIELD("tracer", tracer->now),
                                GPU_FIELD("flow", shallow->flow), GPU_FLOATS("decay", expf(-fade)),
                                GPU_FLOATS("foaming", water->params.foam)));
}

static void move_water(tarn_water *water, float dt, const gpu_input *shared)
{
    water_grid *grid = &water->grid;
    water_shallow *shallow = &grid->shallow;
    tarn_gpu_run2(shallow->move_water, &grid->state.next, &shallow->flux,
                  GPU_INPUTS(PASS_INPUTS(water, shared)));
    transport(water, &shallow->foam, dt / water->params.foam_time, shared);
    if (shallow->has_dye)
        transport(water, &shallow->dye, dt * water->params.dye_fade, shared);
    gpu_swap(&grid->state);
}

/* One cycle is enough, since the last two solutions give a close guess. */
static void smooth_head(tarn_water *water, const gpu_input *shared)
{
    water_shallow *shallow = &water->grid.shallow;
    screened_level *finest = &shallow->solver.levels[0];
    tarn_gpu_run2(shallow->prepare_dispersion, &finest->coefficients, &shallow->guess,
                  GPU_INPUTS(PASS_INPUTS(water, shared), GPU_ARRAY("stiffness", STIFFNESS, 4),
                             GPU_INTS("restarts", !shallow->is_smoothed)));
    SWAP(gpu_field, finest->solution.now, shallow->smoothed_before);
    tarn_screened_cycle(&shallow->solver, shallow->guess, STIFFNESS);
    for (int i = 1; i < RESTART_CYCLES && !shallow->is_smoothed; i++)
        tarn_screened_cycle(&shallow->solver, finest->solution.now, STIFFNESS);
    shallow->is_smoothed = true;
}

static void find_drive(tarn_water *water, const float lead[2], const gpu_input *shared)
{
    water_shallow *shallow = &water->grid.shallow;
    if (water->params.model == TARN_WATER_DISPERSIVE)
        smooth_head(water, shared);
    tarn_gpu_run(shallow->find_drive, &shallow->drive,
                 GPU_INPUTS(PASS_INPUTS(water, shared),
                            GPU_FIELD("coefficients", shallow->solver.levels[0].coefficients),
                            GPU_FLOATS("shares", DISPERSION_WEIGHTS), GPU_ARRAY("lead", lead, 2),
                            GPU_FIELD("guess", shallow->guess)));
}

/* After the state has been replaced: solves twice, so that both solutions are for it. */
static void restart(tarn_water *water, const gpu_input *shared)
{
    water_shallow *shallow = &water->grid.shallow;
    for (int i = 0; i < 2; i++) {
        shallow->is_smoothed = false;
        find_drive(water, (const float[]){0, 0}, shared);
    }
    shallow->is_started = true;
}

static void run_substeps(tarn_water *water, const spring_list *springs, bool has_dimples, float dt)
{
    const tarn_water_params *params = &water->params;
    water_grid *grid = &water->grid;
    substep_plan plan = tarn_plan_substeps(water, dt);
    const gpu_input *shared = GPU_INPUTS(
        GPU_FLOATS("dt", plan.dt), GPU_FLOATS("deepest", plan.deepest),
        GPU_ARRAY("tension", plan.tension, 2), GPU_FLOATS("sharpening", TENSION_SHARPENING),
        GPU_FLOATS("sponge_width", params->sponge * (float)params->grid[0],
                   params->sponge * (float)params->grid[1]),
        GPU_INTS("spring_count", water->spring_count),
        GPU_ARRAY("springs", springs->items, 8 * water->spring_count),
        GPU_FLOATS("rain_rise", RAIN_UNIT * params->precipitation),
        GPU_FLOATS("friction", params->friction), GPU_FLOATS("damping", params->wave_damping),
        GPU_FIELD("dimples", grid->dimples), GPU_INTS("has_dimples", has_dimples),
        HULL_INPUTS(water));

    if (!grid->shallow.is_started)
        restart(water, shared);
    for (int i = 0; i < plan.count; i++) {
        move_water(water, plan.dt, shared);
        find_drive(water, plan.lead, shared);
        tarn_gpu_advance(grid->shallow.accelerate, &grid->state,
                         GPU_INPUTS(PASS_INPUTS(water, shared)));
    }
}

void tarn_shallow_compute_surface(tarn_water *water, uint32_t velocity)
{
    const water_grid *grid = &water->grid;
    tarn_gpu_run2(grid->compute_surface, &grid->surface, &grid->shallow.flow,
                  GPU_INPUTS(WATER_GRID_INPUTS(water), GPU_FIELD("foam", grid->shallow.foam.now),
                             GPU_FIELD("bed", grid->shallow.bed.now), HULL_INPUTS(water),
                             GPU_TEXTURE("velocity", velocity, GPU_LINEAR_32F),
                             GPU_INTS("has_velocity", velocity != 0)));
}

bool tarn_shallow_is_driven(const tarn_water *water)
{
    bool is_driven = water->params.precipitation > 0 ||
                     (water->grid.shallow.has_dye && water->params.dye_fade > 0);
    for (int i = 0; i < water->spring_count; i++)
        is_driven |= water->springs[i].flow != 0;
    return is_driven;
}

void tarn_shallow_step(tarn_water *water, uint32_t velocity, float dt)
{
    const tarn_water_params *params = &water->params;
    water_grid *grid = &water->grid;
    spring_list springs = tarn_list_springs(water);
    grid->shallow.has_dye |= springs.has_dye;
    water->terrain.has_run = true;
    water->terrain.fall = fmaxf(water->terrain.fall, square(springs.speed) / (2 * GRAVITY));

    if (velocity)
        drift(water, velocity, dt);
    disturb(water, velocity && params->flow);
    tarn_add_inflows(water);
    run_substeps(water, &springs, velocity && params->dimples > 0, dt);
    tarn_history_save(water);
    tarn_shallow_compute_surface(water, velocity);

    /* A wave of height a moves water at about a sqrt(g / depth). */
    tarn_rest_check(&grid->rest, water->context, &grid->shallow.flow,
                    params->sleep_height * sqrtf(GRAVITY / params->depth), INFINITY);
}
