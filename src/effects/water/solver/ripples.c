/* The wave equation on a height field, by leapfrog in as many substeps as stability needs.
 *
 * It is solved as a first-order system in the height h and the flux q. A divergence-free flow that
 * advects both conserves the energy h² + q². Advecting h and dh/dt does not, and is unstable
 * wherever a sheared flow is faster than the waves. */
#include "effects/water/solver/ripples.h"
#include "effects/water/interpolate.h"

#define COURANT 0.55f /* the CFL number of a substep; the scheme is stable up to 0.63 */
#define MAX_SUBSTEPS 1024
#define MIN_FOAM 1e-4f /* that keeps it awake */

void tarn_ripples_create(water_grid *grid, const tarn_water_params *params, bool has_obstacles)
{
    gpu_pool *pool = &grid->pool;
    water_ripples *ripples = &grid->ripples;
    const char *defines =
        has_obstacles ? "OBSTACLES=1 MACCORMACK=1 DISTURBANCE_BATCH=" TEXT_OF(DISTURBANCE_BATCH)
                      : "OBSTACLES=0 MACCORMACK=1 DISTURBANCE_BATCH=" TEXT_OF(DISTURBANCE_BATCH);
    ripples->advect =
        tarn_gpu_kernel2(pool, "water/ripples/advect.glsl", defines, GPU_RGBA32F, GPU_R32F);
    ripples->sum_heights =
        tarn_gpu_kernel(pool, "water/ripples/sum_heights.glsl", defines, GPU_RGBA32F);
    ripples->propagate =
        tarn_gpu_kernel(pool, "water/ripples/propagate.glsl", defines, GPU_RGBA32F);
    ripples->shift = tarn_gpu_kernel(pool, "water/shift.glsl", NULL, GPU_RGBA32F);
    grid->disturb = tarn_gpu_kernel(pool, "water/ripples/disturb.glsl", defines, GPU_RGBA32F);
    grid->compute_surface =
        tarn_gpu_kernel(pool, "water/ripples/compute_slopes.glsl", defines, GPU_RGBA16F);
    if (has_obstacles) {
        ripples->openings =
            tarn_gpu_field(pool, "openings", params->grid[0], params->grid[1], GPU_R16F);
        ripples->find_openings =
            tarn_gpu_kernel(pool, "water/ripples/find_openings.glsl", defines, GPU_R16F);
    }
}

#define GRID_INPUTS(water) \
    WATER_GRID_INPUTS(water), GPU_FIELD("openings", (water)->grid.ripples.openings)

/* The set speed, unless that would take more substeps than are allowed. */
static float limited_wave_speed(const tarn_water *water, float dt)
{
    float cell = fminf(water_cell_size(&water->params, 0), water_cell_size(&water->params, 1));
    return fminf(water->params.wave_speed, COURANT * cell * MAX_SUBSTEPS / dt);
}

static void advect(tarn_water *water, uint32_t velocity, float dt)
{
    const tarn_water_params *params = &water->params;
    water_grid *grid = &water->grid;
    tarn_gpu_run2(grid->ripples.advect, &grid->state.next, &grid->dimples,
                  GPU_INPUTS(GRID_INPUTS(water), GPU_TEXTURE("velocity", velocity, GPU_LINEAR_32F),
                             GPU_FLOATS("dt", dt), GPU_INTS("advects", params->flow),
                             GPU_FLOATS("dimples", params->dimples),
                             GPU_FLOATS("foaming", params->foam)));
    gpu_swap(&grid->state);
}

/* Advection and moving solids do not conserve volume, so the mean height is then removed. */
static void disturb(tarn_water *water, bool was_advected, float dt)
{
    water_grid *grid = &water->grid;
    bool removes_mean = was_advected || grid->solid.moved;
    gpu_field total = removes_mean ? tarn_sum_terms(&grid->total, grid->ripples.sum_heights,
                                                    GPU_INPUTS(GRID_INPUTS(water)))
                                   : grid->total.stages[0];
    float speed = limited_wave_speed(water, dt);
    float dimple_gain = was_advected && water->params.dimples > 0 ? dt * speed : 0;
    for (int done = 0; done < water->disturbance_count || (done == 0 && removes_mean);
         done += DISTURBANCE_BATCH) {
        int count = min_int(water->disturbance_count - done, DISTURBANCE_BATCH);
        tarn_gpu_advance(
            grid->disturb, &grid->state,
            GPU_INPUTS(GRID_INPUTS(water), GPU_FIELD("total", total),
                       GPU_INTS("removes_mean", removes_mean && done == 0),
                       GPU_FIELD("dimples", grid->dimples),
                       GPU_FLOATS("dimple_gain", done == 0 ? dimple_gain : 0),
                       GPU_INTS("disturbance_count", count),
                       GPU_ARRAY("disturbances", &water->disturbances[done], 8 * count)));
    }
}

static void propagate(tarn_water *water, float dt)
{
    float reach = limited_wave_speed(water, dt) * dt;
    float cell = fminf(water_cell_size(&water->params, 0), water_cell_size(&water->params, 1));
    int substeps = max_int((int)ceilf(reach / (COURANT * cell)), 1);
    float substep = dt / (float)substeps;
    reach /= (float)substeps;
    for (int i = 0; i < substeps; i++)
        tarn_gpu_advance(
            water->grid.ripples.propagate, &water->grid.state,
            GPU_INPUTS(GRID_INPUTS(water),
                       GPU_FLOATS("courant", reach / water_cell_size(&water->params, 0),
                                  reach / water_cell_size(&water->params, 1)),
                       GPU_FLOATS("decay", expf(-water->params.wave_damping * substep)),
                       GPU_FLOATS("foam_decay", expf(-substep / water->params.foam_time))));
}

void tarn_ripples_compute_surface(tarn_water *water)
{
    tarn_gpu_run(water->grid.compute_surface, &water->grid.surface, GPU_INPUTS(GRID_INPUTS(water)));
}

/* Ripples that fall asleep are kept as they are, and so is their volume. */
void tarn_ripples_step(tarn_water *water, uint32_t velocity, float dt)
{
    if (velocity)
        advect(water, velocity, dt);
    disturb(water, velocity != 0, dt);
    propagate(water, dt);
    tarn_history_save(water);
    tarn_ripples_compute_surface(water);
    tarn_rest_check(&water->grid.rest, water->context, &water->grid.state.now,
                    water->params.sleep_height, MIN_FOAM);
}

void tarn_ripples_find_openings(tarn_water *water)
{
    const water_ripples *ripples = &water->grid.ripples;
    tarn_gpu_run(ripples->find_openings, &ripples->openings, GPU_INPUTS(WATER_GRID_INPUTS(water)));
}
