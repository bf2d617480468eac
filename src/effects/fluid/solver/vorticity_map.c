/* Flow maps for the velocity.
 *
 * As in leapfrog flow maps (Sun et al. 2025), cheap projected steps give the velocities that trace
 * a map, and the map gives the accurate flow: what it carries is interpolated once in a cycle, and
 * not in every step. In 2D the impulse that they pull back is the same as vorticity, a scalar that
 * each particle keeps. So this map carries vorticity, which needs no Jacobian and cannot grow.
 *
 * The map is extended and applied in every step, so all steps cost the same and none jumps. It only
 * corrects advection, so forces, viscosity and walls need not know of it. */
#include "effects/fluid/solver/vorticity_map.h"
#include "effects/fluid/params.h"
#include "effects/fluid/solver/velocity.h"

#define CYCLE_STEPS 3 /* after more, the map of a small vortex is rougher than its curl */
#define SOLVER_CYCLES 3

/* Cells. The correction is screened beyond this: larger scales are advected well enough, and there
 * a small error in circulation would be a large one in velocity. */
#define SCREENING_LENGTH 64.0f

#define BUDGET_FAN 4 /* as in fluid/flow_map/energy_budget.glsl */

void tarn_fluid_allocate_vorticity_map(fluid_storage *storage)
{
    gpu_pool *pool = &storage->pool;
    int width = storage->layout.grid[0] + 1;
    int height = storage->layout.grid[1] + 1;
    storage->vorticity_map = (vorticity_map){
        .map = tarn_gpu_pair(pool, "vorticity's map", width, height, GPU_RGBA32F),
        .first_curl = tarn_gpu_field(pool, "curl", width, height, GPU_R32F),
        .old_velocity = tarn_gpu_field(pool, "velocity", width, height, GPU_RG32F),
        .prediction = tarn_gpu_field(pool, "prediction", width, height, GPU_RGBA32F),
        .budget = tarn_sum_create(pool, width - 1, height - 1, 1, BUDGET_FAN),
    };
}

void tarn_fluid_predict_velocity(tarn_fluid *fluid)
{
    const fluid_kernels *kernels = &fluid->kernels;
    gpu_pair *velocity = &fluid->storage->velocity;
    vorticity_map *state = &fluid->storage->vorticity_map;
    if (state->age == 0)
        tarn_gpu_run(kernels->curl, &state->first_curl, GPU_INPUTS(DOMAIN_INPUTS(fluid)));
    tarn_gpu_advance(kernels->load_vorticity, &state->map,
                     GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("map", state->map.now),
                                GPU_INTS("restarts", state->age == 0)));

    tarn_fluid_advect_velocity(fluid);
    gpu_field spare = state->old_velocity;
    state->old_velocity = velocity->next;
    velocity->next = spare;

    /* The last pressure, taken halfway along the backtrace, has a curl that belongs to advection.
     */
    tarn_fluid_apply_old_pressure(fluid);
    tarn_gpu_run(kernels->keep_prediction, &state->prediction, GPU_INPUTS(DOMAIN_INPUTS(fluid)));
    state->is_due = true;
}

/* The correction comes after the step's fading and viscosity, which would have damped it. It lies
 * at the scale of a cell, where viscosity divides by the diagonal of its matrix. */
static float damping_factor(const tarn_fluid *fluid)
{
    return fluid_decay(fluid, fluid->setup.params.velocity_fade) /
           (1 + 4 * viscous_stiffness(fluid));
}

static void extend_map(tarn_fluid *fluid)
{
    vorticity_map *state = &fluid->storage->vorticity_map;
    const gpu_field *midpoint = &fluid->storage->velocity.next;
    tarn_gpu_run(fluid->kernels.mean_velocity, midpoint,
                 GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("old_velocity", state->old_velocity)));
    tarn_gpu_advance(fluid->kernels.map_vorticity, &state->map,
                     GPU_INPUTS(GPU_TEXTURE("velocity", midpoint->texture, GPU_LINEAR_32F),
                                DOMAIN_INPUTS(fluid), GPU_FIELD("map", state->map.now),
                                GPU_FIELD("first_curl", state->first_curl),
                                GPU_FIELD("prediction", state->prediction)));
}

static gpu_field solve_for_stream(tarn_fluid *fluid)
{
    static const elliptic_equation SCREENED = {.mass = 1 / (SCREENING_LENGTH * SCREENING_LENGTH),
                                               .stiffness = {1, 1}};
    elliptic_solver *solver = &fluid->storage->solvers[SYSTEM_STREAM];
    tarn_gpu_run(fluid->kernels.right_side[SYSTEM_STREAM], &solver->levels[0].right_side,
                 GPU_INPUTS(DOMAIN_INPUTS(fluid),
                            GPU_FIELD("map", fluid->storage->vorticity_map.map.now),
                            GPU_ARRAY("unknowns", solver->shape.cells, 2),
                            GPU_FLOATS("fade", damping_factor(fluid))));
    return tarn_elliptic_solve(solver, &SCREENED, SOLVER_CYCLES);
}

/* Energy that crosses an open edge, or that an obstacle pushes in, is not in the budget. */
static void add_stream(tarn_fluid *fluid, gpu_field stream)
{
    const vorticity_map *state = &fluid->storage->vorticity_map;
    bool has_budget =
        !tarn_fluid_is_open(&fluid->setup.params) && !tarn_obstacles_have_motion(&fluid->obstacles);
    const gpu_input *inputs = GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("stream", stream),
                                         GPU_FIELD("old_velocity", state->old_velocity),
                                         GPU_FIELD("prediction", state->prediction));
    gpu_field budget =
        has_budget ? tarn_sum_terms(&state->budget, fluid->kernels.energy_budget, inputs) : stream;
    tarn_gpu_advance(fluid->kernels.add_stream, &fluid->storage->velocity,
                     GPU_INPUTS(GPU_GROUP(inputs), GPU_FIELD("budget", budget),
                                GPU_INTS("has_budget", has_budget)));
}

void tarn_fluid_correct_vorticity(tarn_fluid *fluid)
{
    vorticity_map *state = &fluid->storage->vorticity_map;
    if (!state->is_due)
        return;
    extend_map(fluid);
    add_stream(fluid, solve_for_stream(fluid));
    state->age = (state->age + 1) % CYCLE_STEPS;
    state->is_due = false;
}
