/* Solves (mass - div stiffness grad) x = b on a grid of any size, from x = 0.
 *
 * Pressure, viscosity and dye diffusion are all this equation. Fields hold 2x2 cells in a texel:
 * see solve/packing.glsl. */
#ifndef TARN_SOLVE_ELLIPTIC_H
#define TARN_SOLVE_ELLIPTIC_H

#include "solve/sum.h"

#define MAX_LEVELS 16
#define TILE_WIDTH 32 /* texels, with their border: see solve/tile.glsl */
#define TILE_HEIGHT 16
#define COARSEST_CELLS 8 /* along each axis, at most: see solve/matrix.glsl */

typedef enum elliptic_border {
    BORDER_CLOSED,    /* zero flux (Neumann) */
    BORDER_PERIODIC,  /* on both ends of the axis */
    BORDER_ZERO_FACE, /* x is zero half a cell beyond the last centre */
    BORDER_ZERO_CELL  /* x is zero a whole cell beyond it */
} elliptic_border;

typedef struct elliptic_shape {
    int cells[2];
    elliptic_border borders[2][2]; /* [axis][low, high] */
    bool has_mass;                 /* its equations may have one */
    bool jacobi;                   /* plain sweeps, and no levels */
    bool weighted;                 /* solids close some faces */
    bool anchored;                 /* and hold x at zero beside them */
    int level_limit;               /* 0 for none */
} elliptic_shape;

/* In units of the finest cell. */
typedef struct elliptic_equation {
    float mass;
    float stiffness[2];
} elliptic_equation;

typedef struct elliptic_level {
    int cells[2];
    float spacing[2][4]; /* see solve/level.glsl */
    gpu_pair solution;
    gpu_field right_side;
    gpu_field west_openness, south_openness, anchors; /* each includes the far faces */
    gpu_field parents;                                /* see solve/parents.glsl */
} elliptic_level;

typedef struct elliptic_solver {
    elliptic_shape shape;
    int level_count;
    elliptic_level levels[MAX_LEVELS];
    gpu_program *relax[2], *restrict_residual[2], *prolong[2]; /* from the last x, and from zero */
    gpu_program *smooth[2], *descend[2], *ascend[2], *small_levels; /* the same, fused; or NULL */

    /* The coarsest level is solved directly. Its inverse is cached until the equation changes. */
    gpu_program *invert_start, *invert_double, *coarsest;
    gpu_pair inverse, error_map;
    elliptic_equation inverted; /* zeros for none */

    /* With solids, each cycle is one step of conjugate residuals. */
    gpu_program *choose_parents, *coarsen_openness, *gather, *products, *conjugate_step, *residual;
    gpu_pair steps, result;
    gpu_field spare_right_side;
    field_sum sum;
} elliptic_solver;

void tarn_elliptic_create(elliptic_solver *solver, gpu_pool *pool, const elliptic_shape *shape);

/* Call after writing the openness and anchors of levels[0]. */
void tarn_elliptic_coarsen(elliptic_solver *solver);

/* Write b into levels[0].right_side first; the solve may overwrite it. Returns x. */
gpu_field tarn_elliptic_solve(elliptic_solver *solver, const elliptic_equation *equation,
                              int iterations);

#endif
