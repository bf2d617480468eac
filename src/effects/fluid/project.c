/* Projection: takes the divergence out of the velocity.
 *
 * With multigrid it is incremental. The forces have applied the last pressure, and only the change
 * is solved for. With Jacobi it is the textbook's: from zero in every step. */
#include "effects/fluid/state.h"

/* Rounding a large potential to fp32 leaves divergence of its own, which only a fresh round sees.
 * Starting afresh costs plain cycles nothing, but conjugate residuals their memory. */
#define CYCLES_PER_ROUND 3
#define SEARCHES_PER_ROUND 8

/* As viscosity dt / h². The rotational term multiplies the viscous solve's rounding by this. */
#define ROTATIONAL_SHARE 0.4f /* beside an outflow, the whole term would overshoot */
#define MOST_ROTATIONAL 5000.0f

#define MOST_MOVING_MEMORY 0.95f
#define MOST_POTENTIAL 1e4f /* m/s times cells, among obstacles; a thick fluid needs more */

static float stiffness_of(const tarn_fluid *fluid)
{
    float cell_size = fluid->domain.cell_size;
    return fluid->setup.params.viscosity * fluid->domain.dt / (cell_size * cell_size);
}

/* A moving obstacle can squeeze a region that has no way out. No pressure cures that, and one that
 * kept on trying would run away; so it is then remembered only as far as viscosity needs. */
float tarn_fluid_pressure_memory(const tarn_fluid *fluid)
{
    const obstacle_list *all = &fluid->obstacles;
    for (const tarn_obstacle *it = all->items; it < all->items + all->count; it++) {
        if (it->velocity[0] != 0 || it->velocity[1] != 0 || it->spin_degrees != 0)
            return fminf(1 - 1 / (1 + stiffness_of(fluid)), MOST_MOVING_MEMORY);
    }
    return 1;
}

static void solve_and_subtract(tarn_fluid *fluid, int iterations, float kept, float rotational)
{
    static const elliptic_equation POISSON = {.mass = 0, .stiffness = {1, 1}};
    fluid_storage *storage = fluid->storage;
    elliptic_solver *solver = &storage->solvers[SYSTEM_PRESSURE];

    tarn_gpu_run(fluid->kernels.right_side[SYSTEM_PRESSURE], &solver->levels[0].right_side,
                 GPU_INPUTS(DOMAIN_INPUTS(fluid)));
    gpu_field potential = tarn_elliptic_solve(solver, &POISSON, iterations);

    const gpu_input *inputs =
        GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("potential", potential),
                   GPU_FIELD("pressure", storage->pressure.now), GPU_FLOATS("kept", kept),
                   GPU_FLOATS("rotational", rotational),
                   GPU_FLOATS("limit", MOST_POTENTIAL * (1 + stiffness_of(fluid) / 100)));
    tarn_gpu_advance(fluid->kernels.pressure, &storage->pressure, inputs);
    tarn_gpu_advance(fluid->kernels.subtract_gradient, &storage->velocity, inputs);
}

void tarn_fluid_project(tarn_fluid *fluid)
{
    const tarn_fluid_params *params = &fluid->setup.params;
    if (params->solver == TARN_SOLVER_JACOBI) {
        solve_and_subtract(fluid, params->iterations, 0, 0);
        return;
    }

    float memory = tarn_fluid_pressure_memory(fluid);
    float rotational =
        memory < 1 ? 0 : fminf(ROTATIONAL_SHARE * stiffness_of(fluid), MOST_ROTATIONAL);
    int per_round = fluid->setup.has_obstacles ? SEARCHES_PER_ROUND : CYCLES_PER_ROUND;
    for (int done = 0; done < params->iterations; done += per_round)
        solve_and_subtract(fluid, min_int(per_round, params->iterations - done),
                           done == 0 ? memory : 1, done == 0 ? rotational : 0);
}
