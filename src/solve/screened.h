/* Solves four screened Poisson equations at once, one in each channel of a field:
 *
 *     mass x - stiffness div(weight grad x) = mass f
 *
 * The mass, the weight and f vary over the grid, and may change at every solve. Only the stiffness
 * differs between the channels. solve/elliptic.h is for one equation with a uniform mass. */
#ifndef TARN_SOLVE_SCREENED_H
#define TARN_SOLVE_SCREENED_H

#include "gpu/gpu.h"

#define MAX_SCREENED_LEVELS 28 /* each halves one axis at least */

typedef struct screened_shape {
    int32_t cells[2], wraps[2];
    float cell_size[2]; /* only their ratio counts */
} screened_shape;

typedef struct screened_level {
    int32_t cells[2];
    int32_t ratio[2];       /* its cells in each of the next coarser level's: 1 or 2 */
    gpu_field coefficients; /* see solve/screened/operator.glsl */
    gpu_field right_side;
    gpu_pair solution;
} screened_level;

typedef struct screened_solver {
    int level_count;
    screened_level levels[MAX_SCREENED_LEVELS];
    gpu_program *coarsen[2], *prolong[2], *relax[2]; /* for a coarser level, and for the finest */
} screened_solver;

void tarn_screened_create(screened_solver *solver, gpu_pool *pool, const screened_shape *shape);

/* One multigrid cycle, from `guess` to the solution of levels[0]. Write that level's coefficients
 * first. */
void tarn_screened_cycle(screened_solver *solver, gpu_field guess, const float stiffness[4]);

#endif
