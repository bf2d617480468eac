/* The dispersion relation of the shallow and the dispersive model, and the substeps that follow. */
#ifndef TARN_EFFECTS_WATER_SOLVER_SUBSTEPS_H
#define TARN_EFFECTS_WATER_SOLVER_SUBSTEPS_H

#include "effects/water/state.h"

/* The five-point Laplacian makes short waves slow. This much added tension, in cells squared, makes
 * up for it: exactly, 1/12 would in shallow water and 1/24 in deep. */
#define GRID_TENSION (1.0f / 18)

/* tanh(kh) / kh is taken as 1 + sum of weight (1 / (1 + stiffness (kh)²) - 1). That gives wave
 * speeds within 0.3% up to kh = 300. */
#define DISPERSION_WEIGHTS 0.84256f, 0.11977f, 0.02898f, 0.00712f
#define DISPERSION_STIFFNESS 0.3831f, 0.01746f, 9.687e-4f, 4.73e-5f

/* Of the surface's curvature: 1/12 makes it fourth order, and the rest is as GRID_TENSION. */
#define TENSION_SHARPENING (1.0f / 12 + GRID_TENSION)

typedef struct substep_plan {
    int count;
    float dt;         /* they add up to less than the step if it would need too many */
    float deepest;    /* of the water that they are stable for */
    float tension[2]; /* see water/shallow/head.glsl */
    float lead[2];    /* see water/shallow/find_drive.glsl */
} substep_plan;

substep_plan tarn_plan_substeps(const tarn_water *water, float dt);

#endif
