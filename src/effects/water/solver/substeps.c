/* No readback sets the substeps. They follow from bounds on the depth and the speed that are kept
 * on the CPU, and the shaders limit both to what the substep is stable for. */
#include "effects/water/solver/substeps.h"

#define MAX_SUBSTEPS 256
#define MAX_COURANT 0.5f  /* as in water/shallow/accelerate.glsl */
#define SLOWEST_FLOW 0.5f /* m/s that are allowed for, where nothing falls */

/* Radians that the shortest wave turns in a substep: as planned, and at most. Leapfrog allows 2. */
#define PLANNED_TURN 1.2
#define MAX_TURN 1.5

#define LEAD 0.005f
#define LEAD_FROM_GUESS 0.12f

/* Of the shortest wave, the chequerboard. */
static double highest_frequency(const tarn_water_params *params, const float tension[2],
                                double depth)
{
    static const float WEIGHTS[] = {DISPERSION_WEIGHTS};
    static const float STIFFNESS[] = {DISPERSION_STIFFNESS};
    double wavenumber_squared =
        4 / pow(water_cell_size(params, 0), 2) + 4 / pow(water_cell_size(params, 1), 2);
    double smoothing = 1;
    for (int i = 0; i < COUNT_OF(WEIGHTS) && params->model == TARN_WATER_DISPERSIVE; i++)
        smoothing += WEIGHTS[i] * (1 / (1 + STIFFNESS[i] * wavenumber_squared * depth * depth) - 1);
    return sqrt(GRAVITY * depth * wavenumber_squared * smoothing *
                (1 + 4 * (1 + 4 * TENSION_SHARPENING) * (tension[0] + tension[1])));
}

static bool has_sources(const tarn_water *water)
{
    return water->spring_count > 0 || water->inflow_count > 0 || water->params.precipitation > 0;
}

/* Where a spring may stand, or rain land. */
static float highest_source(const tarn_water *water)
{
    return has_sources(water) && water->terrain.map.texture ? fmaxf(water->terrain.highest, 0) : 0;
}

static float greatest_depth(const tarn_water *water)
{
    const water_terrain *terrain = &water->terrain;
    float lowest = terrain->map.texture ? terrain->lowest : -water->params.depth;
    return fmaxf(fmaxf(terrain->raised, highest_source(water)) - lowest + terrain->dug, 1e-4f);
}

/* A dam's front runs at 2 sqrt(g h). Friction holds a stream to far less than its whole fall
 * allows. */
static float greatest_speed(const tarn_water *water)
{
    const water_terrain *terrain = &water->terrain;
    float fall = fmaxf(4 * terrain->fall, fmaxf(highest_source(water), terrain->dug));
    return water->params.max_speed > 0 ? water->params.max_speed
                                       : fmaxf(sqrtf(GRAVITY * fall), SLOWEST_FLOW);
}

substep_plan tarn_plan_substeps(const tarn_water *water, float dt)
{
    const tarn_water_params *params = &water->params;
    substep_plan plan = {.deepest = greatest_depth(water)};
    for (int axis = 0; axis < 2; axis++)
        plan.tension[axis] = params->surface_tension /
                                 (WATER_DENSITY * GRAVITY * square(water_cell_size(params, axis))) +
                             (params->model == TARN_WATER_DISPERSIVE ? GRID_TENSION : 0);

    double frequency = highest_frequency(params, plan.tension, plan.deepest);
    float cell = fminf(water_cell_size(params, 0), water_cell_size(params, 1));
    double longest = fmin(PLANNED_TURN / frequency, MAX_COURANT * cell / greatest_speed(water));
    plan.count = (int)fmin(ceil(dt / longest), MAX_SUBSTEPS);
    plan.dt = (float)fmin(dt / (float)plan.count, longest);
    plan.lead[0] = LEAD * (float)fmin(frequency * plan.dt, 1);
    plan.lead[1] = LEAD_FROM_GUESS;
    while (plan.deepest < 2 * MAX_HEIGHT &&
           highest_frequency(params, plan.tension, 1.25 * plan.deepest) * plan.dt < MAX_TURN)
        plan.deepest *= 1.25f;
    return plan;
}
