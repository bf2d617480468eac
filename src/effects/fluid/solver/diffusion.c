/* Backward-Euler diffusion, of velocity and of dye. It is solved for the change, so the solve
 * starts from zero, walls enter through the right side alone, and an even field stays exact. */
#include "effects/fluid/solver/diffusion.h"

#define MIN_CYCLES 3           /* about 0.1% of the change is left */
#define MAX_CYCLES 10          /* fp32 can gain nothing from more */
#define CYCLE_GAIN 5.5f        /* the least that a cycle divides the error by */
#define SLIGHT_STIFFNESS 0.02f /* below it, one cycle leaves less than that */
#define MAX_STIFFNESS 1e12f    /* far past full smoothing, and far short of overflow */

static int count_iterations(const tarn_fluid_params *params, float stiffness)
{
    if (params->solver == TARN_SOLVER_MULTIGRID) {
        /* Only 1 / 8a of the finest detail survives the step, and the error must be less than that,
         * or the pressure would be corrected the wrong way. */
        float needed = fmaxf(ceilf(logf(16 * stiffness) / logf(CYCLE_GAIN)), MIN_CYCLES);
        return stiffness < SLIGHT_STIFFNESS
                   ? 1
                   : (int)clamp_float((float)params->iterations, needed, MAX_CYCLES);
    }

    /* A sweep leaves 4a / (1 + 4a) of the error. Stop where that falls below fp32 precision. */
    float useful = 1 + logf(1e7f) / log1pf(1 / (4 * stiffness));
    return (int)fminf(useful, (float)params->iterations);
}

gpu_field tarn_fluid_solve_diffusion(tarn_fluid *fluid, fluid_system system, float diffusivity,
                                     const gpu_input *inputs)
{
    const tarn_fluid_params *params = &fluid->setup.params;
    elliptic_solver *solver = &fluid->storage->solvers[system];
    elliptic_equation equation = {.mass = 1};
    for (int axis = 0; axis < 2; axis++) {
        float spacing = fluid->domain.cell_size;
        if (system == SYSTEM_DYE)
            spacing *= (float)params->grid[axis] / (float)params->dye_grid[axis];
        equation.stiffness[axis] =
            fminf(diffusivity * fluid->domain.dt / (spacing * spacing), MAX_STIFFNESS);
    }

    tarn_gpu_run(fluid->kernels.right_side[system], &solver->levels[0].right_side,
                 GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_ARRAY("unknowns", solver->shape.cells, 2),
                            GPU_ARRAY("stiffness", equation.stiffness, 2), GPU_GROUP(inputs)));
    float stiffest = fmaxf(equation.stiffness[0], equation.stiffness[1]);
    return tarn_elliptic_solve(solver, &equation, count_iterations(params, stiffest));
}
