/* Projection: takes the divergence out of the velocity.
 *
 * With multigrid it is incremental. The forces have applied the last pressure, and only the change
 * is solved for. With Jacobi it is the textbook's: from zero in every step. */
#include "effects/fluid/solver/project.h"

/* Rounding a large potential to fp32 leaves divergence of its own, so the solve restarts every few
 * iterations. A restart is free for plain V-cycles, but conjugate residuals lose their search
 * direction, so they restart less often. */
#define CYCLES_PER_ROUND 3
#define CONJUGATE_STEPS_PER_ROUND 8

#define ROTATIONAL_FRACTION 0.4f /* beside an outflow, the whole term would overshoot */
/* As viscosity dt / h². The rotational term multiplies the viscous solve's rounding by this. */
#define MAX_ROTATIONAL 5000.0f

#define MAX_MOVING_RETENTION 0.95f
#define MAX_POTENTIAL 1e4f /* m/s times cells, among obstacles; a thick fluid needs more */

/* A moving obstacle can compress a sealed region. The Poisson problem then has no solution and the
 * accumulated pressure would diverge, so only the fraction that viscosity needs is retained. */
float tarn_fluid_pressure_retention(const tarn_fluid *fluid)
{
    if (!tarn_obstacles_have_motion(&fluid->obstacles))
        return 1;
    return fminf(1 - 1 / (1 + viscous_stiffness(fluid)), MAX_MOVING_RETENTION);
}

void tarn_fluid_extrapolate_pressure(tarn_fluid *fluid)
{
    fluid_storage *storage = fluid->storage;
    if (fluid->kernels.extrapolate_pressure && storage->solid.moved &&
        tarn_fluid_pressure_retention(fluid) > 0)
        tarn_gpu_advance(
            fluid->kernels.extrapolate_pressure, &storage->pressure,
            GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("pressure", storage->pressure.now)));
}

static void solve_and_subtract(tarn_fluid *fluid, int iterations, float retention, float rotational)
{
    static const elliptic_equation POISSON = {.mass = 0, .stiffness = {1, 1}};
    fluid_storage *storage = fluid->storage;
    elliptic_solver *solver = &storage->solvers[SYSTEM_PRESSURE];

    tarn_gpu_run(fluid->kernels.right_side[SYSTEM_PRESSURE], &solver->levels[0].right_side,
                 GPU_INPUTS(DOMAIN_INPUTS(fluid)));
    gpu_field potential = tarn_elliptic_solve(solver, &POISSON, iterations);

    const gpu_input *inputs =
        GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("potential", potential),
                   GPU_FIELD("pressure", storage->pressure.now), GPU_FLOATS("retention", retention),
                   GPU_FLOATS("rotational", rotational),
                   GPU_FLOATS("limit", MAX_POTENTIAL * (1 + viscous_stiffness(fluid) / 100)));
    if (fluid->kernels.project) {
        tarn_gpu_run2(fluid->kernels.project, &storage->velocity.next, &storage->pressure.next,
                      inputs);
    } else {
        tarn_gpu_run(fluid->kernels.pressure, &storage->pressure.next, inputs);
        tarn_gpu_run(fluid->kernels.subtract_gradient, &storage->velocity.next, inputs);
    }
    gpu_swap(&storage->pressure);
    gpu_swap(&storage->velocity);
}

void tarn_fluid_project(tarn_fluid *fluid)
{
    const tarn_fluid_params *params = &fluid->setup.params;
    if (params->solver == TARN_SOLVER_JACOBI) {
        solve_and_subtract(fluid, params->iterations, 0, 0);
        return;
    }

    float retention = tarn_fluid_pressure_retention(fluid);
    float rotational =
        retention < 1 ? 0 : fminf(ROTATIONAL_FRACTION * viscous_stiffness(fluid), MAX_ROTATIONAL);
    int per_round = fluid->setup.has_obstacles ? CONJUGATE_STEPS_PER_ROUND : CYCLES_PER_ROUND;
    for (int done = 0; done < params->iterations; done += per_round)
        solve_and_subtract(fluid, min_int(per_round, params->iterations - done),
                           done == 0 ? retention : 1, done == 0 ? rotational : 0);
}
