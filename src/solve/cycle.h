/* One multigrid cycle of the elliptic solver. */
#ifndef TARN_SOLVE_CYCLE_H
#define TARN_SOLVE_CYCLE_H

#include "solve/elliptic.h"

#include <math.h>

typedef struct elliptic_job {
    elliptic_solver *solver;
    const elliptic_equation *equation;
} elliptic_job;

static inline float mass_at(const elliptic_job *job, int depth)
{
    return ldexpf(job->equation->mass, 2 * depth);
}

#define LEVEL_INPUTS(job, level, depth)                                                         \
    GPU_FIELD("solution", (level)->solution.now), GPU_FIELD("right_side", (level)->right_side), \
        GPU_ARRAY("cells", (level)->cells, 2), GPU_ARRAY("spacing", (level)->spacing, 8),       \
        GPU_FLOATS("mass", mass_at(job, depth)),                                                \
        GPU_ARRAY("stiffness", (job)->equation->stiffness, 2),                                  \
        GPU_FIELD("west_openness", (level)->west_openness),                                     \
        GPU_FIELD("south_openness", (level)->south_openness),                                   \
        GPU_FIELD("anchors", (level)->anchors)

/* Improves x of the finest level, or with `from_zero` replaces it. */
void tarn_elliptic_cycle(const elliptic_job *job, bool from_zero);

/* Plain sweeps on one level. */
void tarn_elliptic_relax(const elliptic_job *job, int depth, int sweeps, bool from_zero);

#endif
