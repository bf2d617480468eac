/* A sawtooth cycle as in cycle.c, with Jacobi sweeps. It coarsens down to one cell, and only along
 * the axes whose cells are short, so that long cells converge as well as square ones. */
#include "solve/screened.h"

#include "core/numeric.h"

#include <stdio.h>

/* The roots of Chebyshev's polynomial over the rough half of the five-point spectrum. */
static const float OMEGAS[] = {1.39f, 0.562f};

static void create_levels(screened_solver *solver, gpu_pool *pool, const screened_shape *shape)
{
    int32_t cells[2] = {shape->cells[0], shape->cells[1]};
    float size[2] = {shape->cell_size[0], shape->cell_size[1]};
    for (bool is_last = false; !is_last;) {
        screened_level *level = &solver->levels[solver->level_count];
        is_last = cells[0] * cells[1] == 1;
        level->coefficients =
            tarn_gpu_field(pool, "solver's coefficients", cells[0], cells[1], GPU_RGBA32F);
        level->solution = tarn_gpu_pair(pool, "solver's solution", cells[0], cells[1], GPU_RGBA32F);
        if (solver->level_count++ > 0)
            level->right_side =
                tarn_gpu_field(pool, "solver's right side", cells[0], cells[1], GPU_RGBA32F);
        for (int axis = 0; axis < 2; axis++) {
            bool is_short = cells[1 - axis] == 1 || size[axis] < 1.42f * size[1 - axis];
            level->cells[axis] = cells[axis];
            level->ratio[axis] = is_short ? 2 : 1;
        }
        for (int axis = 0; axis < 2; axis++) {
            cells[axis] = divide_up(cells[axis], level->ratio[axis]);
            size[axis] *= (float)level->ratio[axis];
        }
    }
}

void tarn_screened_create(screened_solver *solver, gpu_pool *pool, const screened_shape *shape)
{
    *solver = (screened_solver){0};
    create_levels(solver, pool, shape);
    for (int finest = 0; finest < 2; finest++) {
        char defines[48];
        snprintf(defines, sizeof defines, "WRAP_X=%d WRAP_Y=%d FINEST=%d", shape->wraps[0],
                 shape->wraps[1], finest);
        solver->coarsen[finest] = tarn_gpu_kernel2(pool, "solve/screened/coarsen.glsl", defines,
                                                   GPU_RGBA32F, GPU_RGBA32F);
        solver->prolong[finest] =
            tarn_gpu_kernel(pool, "solve/screened/prolong.glsl", defines, GPU_RGBA32F);
        solver->relax[finest] =
            tarn_gpu_kernel(pool, "solve/screened/relax.glsl", defines, GPU_RGBA32F);
    }
}

#define LEVEL_INPUTS(level, x)                                                        \
    GPU_FIELD("coefficients", (level)->coefficients),                                 \
        GPU_FIELD("right_side", (level)->right_side), GPU_FIELD("solution", x),       \
        GPU_ARRAY("cells", (level)->cells, 2), GPU_ARRAY("ratio", (level)->ratio, 2), \
        GPU_ARRAY("stiffness", stiffness, 4)

void tarn_screened_cycle(screened_solver *solver, gpu_field guess, const float stiffness[4])
{
    screened_level *finest = solver->levels;
    screened_level *coarsest = finest + solver->level_count - 1;
    for (const screened_level *level = finest; level < coarsest; level++)
        tarn_gpu_run2(solver->coarsen[level == finest], &level[1].right_side,
                      &level[1].coefficients, GPU_INPUTS(LEVEL_INPUTS(level, guess)));

    /* One cell has no faces, so a sweep solves it. It starts from `next`, which stays zero: the
     * last solution would show in the rounding, and a run would not repeat after a reset. */
    tarn_gpu_run(
        solver->relax[false], &coarsest->solution.now,
        GPU_INPUTS(LEVEL_INPUTS(coarsest, coarsest->solution.next), GPU_FLOATS("omega", 1)));
    for (int depth = solver->level_count - 2; depth >= 0; depth--) {
        screened_level *level = &solver->levels[depth];
        tarn_gpu_advance(solver->prolong[depth == 0], &level->solution,
                         GPU_INPUTS(LEVEL_INPUTS(level, guess),
                                    GPU_FIELD("correction", level[1].solution.now),
                                    GPU_FIELD("coarse_coefficients", level[1].coefficients),
                                    GPU_ARRAY("coarse_cells", level[1].cells, 2)));
        for (int i = 0; i < COUNT_OF(OMEGAS); i++)
            tarn_gpu_advance(solver->relax[depth == 0], &level->solution,
                             GPU_INPUTS(LEVEL_INPUTS(level, level->solution.now),
                                        GPU_FLOATS("omega", OMEGAS[i])));
    }
}
