/* Cell-centred multigrid. With solids, which the coarse levels only approximate, each cycle
 * preconditions a step of conjugate residuals. */
#include "solve/cycle.h"

/* One step of conjugate residuals, with the V-cycle's solution as the preconditioned residual. */
static void conjugate_step(const elliptic_job *job, bool first)
{
    elliptic_solver *solver = job->solver;
    const gpu_input *inputs = GPU_INPUTS(
        GPU_FIELD("last_step", solver->steps.now), GPU_FIELD("result", solver->result.now),
        GPU_INTS("first", first), LEVEL_INPUTS(job, &solver->levels[0], 0));
    gpu_field products = tarn_sum_terms(&solver->sum, solver->products, inputs);
    tarn_gpu_run2(solver->conjugate_step, &solver->steps.next, &solver->result.next,
                  GPU_INPUTS(GPU_FIELD("products", products), GPU_GROUP(inputs)));
    gpu_swap(&solver->steps);
    gpu_swap(&solver->result);
}

static void update_residual(const elliptic_job *job)
{
    elliptic_solver *solver = job->solver;
    elliptic_level *finest = &solver->levels[0];
    gpu_field updated = solver->spare_right_side;
    tarn_gpu_run(
        solver->residual, &updated,
        GPU_INPUTS(GPU_FIELD("solution", solver->steps.now), LEVEL_INPUTS(job, finest, 0)));
    solver->spare_right_side = finest->right_side;
    finest->right_side = updated;
}

gpu_field tarn_elliptic_solve(elliptic_solver *solver, const elliptic_equation *equation,
                              int iterations)
{
    const elliptic_job job = {solver, equation};
    if (solver->shape.jacobi) {
        tarn_elliptic_relax(&job, 0, iterations, true);
    } else if (!solver->shape.weighted) {
        for (int i = 0; i < iterations; i++)
            tarn_elliptic_cycle(&job, i == 0);
    } else {
        for (int i = 0; i < iterations; i++) {
            if (i > 0)
                update_residual(&job);
            tarn_elliptic_cycle(&job, true);
            conjugate_step(&job, i == 0);
        }
        return solver->result.now;
    }
    return solver->levels[0].solution.now;
}
