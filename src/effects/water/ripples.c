/* The wave equation on a height field, by leapfrog in as many substeps as stability needs.
 *
 * It is solved as a first-order system in the height h and the flux q. A divergence-free flow that
 * advects both conserves the energy h² + q². Advecting h and dh/dt does not, and is unstable
 * wherever a sheared flow is faster than the waves. */
#include "effects/water/ripples.h"
#include "effects/fields.h"

#define COURANT 0.55f /* the CFL number of a substep; the scheme is stable up to 0.63 */
#define MAX_SUBSTEPS 1024
#define LEAST_FOAM 1e-4f /* that keeps it awake */

water_ripples tarn_ripples_create(tarn_context *context, const tarn_water_params *params,
                                  bool has_obstacles, const water_ripples *old)
{
    water_ripples ripples = {.pool = tarn_gpu_pool(context)};
    gpu_pool *pool = &ripples.pool;
    int width = params->grid[0];
    int height = params->grid[1];
    ripples.state = tarn_gpu_pair(pool, "ripples", width, height, GPU_RGBA32F);
    ripples.surface = tarn_gpu_field(pool, "water surface", width, height, GPU_RGBA16F);
    ripples.dimples = tarn_gpu_field(pool, "dimples", width, height, GPU_R32F);
    ripples.total = tarn_sum_create(pool, width, height, 1, SUM_FAN);
    ripples.rest = tarn_rest_create(pool, params->grid);

    const char *defines =
        has_obstacles ? "OBSTACLES=1 MACCORMACK=1 DISTURBANCE_BATCH=" TEXT_OF(DISTURBANCE_BATCH)
                      : "OBSTACLES=0 MACCORMACK=1 DISTURBANCE_BATCH=" TEXT_OF(DISTURBANCE_BATCH);
    ripples.advect =
        tarn_gpu_kernel2(pool, "water/advect_ripples.glsl", defines, GPU_RGBA32F, GPU_R32F);
    ripples.sum_heights = tarn_gpu_kernel(pool, "water/sum_heights.glsl", defines, GPU_RGBA32F);
    ripples.disturb = tarn_gpu_kernel(pool, "water/disturb.glsl", defines, GPU_RGBA32F);
    ripples.propagate = tarn_gpu_kernel(pool, "water/propagate.glsl", defines, GPU_RGBA32F);
    ripples.compute_slopes =
        tarn_gpu_kernel(pool, "water/compute_slopes.glsl", defines, GPU_RGBA16F);
    if (has_obstacles) {
        ripples.solid = tarn_solid_map_create(pool, params->grid);
        ripples.openings = tarn_gpu_field(pool, "openings", width, height, GPU_R16F);
        ripples.find_openings =
            tarn_gpu_kernel(pool, "water/find_openings.glsl", defines, GPU_R16F);
    }

    const gpu_field *before = &old->state.now;
    if (before->texture)
        tarn_resample(pool, &ripples.state.now, before->texture);
    return ripples;
}

static float cell_size(const tarn_water *water, int axis)
{
    return water->params.size[axis] / (float)water->params.grid[axis];
}

#define GRID_INPUTS(water)                                    \
    GPU_FIELD("state", (water)->ripples.state.now),           \
        GPU_FIELD("solid", (water)->ripples.solid.cells.now), \
        GPU_FIELD("openings", (water)->ripples.openings),     \
        GPU_ARRAY("grid", (water)->params.grid, 2),           \
        GPU_FLOATS("cell_size", cell_size(water, 0), cell_size(water, 1))

/* The set speed, unless that would take more substeps than are allowed. */
static float limited_wave_speed(const tarn_water *water, float dt)
{
    float cell = fminf(cell_size(water, 0), cell_size(water, 1));
    return fminf(water->params.wave_speed, COURANT * cell * MAX_SUBSTEPS / dt);
}

static void advect(tarn_water *water, uint32_t velocity, float dt)
{
    const tarn_water_params *params = &water->params;
    water_ripples *ripples = &water->ripples;
    tarn_gpu_run2(ripples->advect, &ripples->state.next, &ripples->dimples,
                  GPU_INPUTS(GRID_INPUTS(water), GPU_TEXTURE("velocity", velocity, GPU_LINEAR_32F),
                             GPU_FLOATS("dt", dt), GPU_INTS("advects", params->flow),
                             GPU_FLOATS("dimples", params->dimples),
                             GPU_FLOATS("foaming", params->foam)));
    gpu_swap(&ripples->state);
}

/* Advection and moving solids do not conserve volume, so the mean height is then removed. */
static void disturb(tarn_water *water, bool was_advected, float dt)
{
    water_ripples *ripples = &water->ripples;
    bool removes_mean = was_advected || ripples->solid.moved;
    gpu_field total = removes_mean ? tarn_sum_terms(&ripples->total, ripples->sum_heights,
                                                    GPU_INPUTS(GRID_INPUTS(water)))
                                   : ripples->total.stages[0];
    float speed = limited_wave_speed(water, dt);
    float dimple_gain = was_advected && water->params.dimples > 0 ? dt * speed : 0;
    for (int done = 0; done < water->disturbance_count || (done == 0 && removes_mean);
         done += DISTURBANCE_BATCH) {
        int count = min_int(water->disturbance_count - done, DISTURBANCE_BATCH);
        tarn_gpu_advance(
            ripples->disturb, &ripples->state,
            GPU_INPUTS(GRID_INPUTS(water), GPU_FIELD("total", total),
                       GPU_INTS("removes_mean", removes_mean && done == 0),
                       GPU_FIELD("dimples", ripples->dimples),
                       GPU_FLOATS("dimple_gain", done == 0 ? dimple_gain : 0),
                       GPU_INTS("disturbance_count", count),
                       GPU_ARRAY("disturbances", &water->disturbances[done], 8 * count)));
    }
}

static void propagate(tarn_water *water, float dt)
{
    float reach = limited_wave_speed(water, dt) * dt;
    float cell = fminf(cell_size(water, 0), cell_size(water, 1));
    int substeps = max_int((int)ceilf(reach / (COURANT * cell)), 1);
    float substep = dt / (float)substeps;
    reach /= (float)substeps;
    for (int i = 0; i < substeps; i++)
        tarn_gpu_advance(
            water->ripples.propagate, &water->ripples.state,
            GPU_INPUTS(
                GRID_INPUTS(water),
                GPU_FLOATS("courant", reach / cell_size(water, 0), reach / cell_size(water, 1)),
                GPU_FLOATS("decay", expf(-water->params.wave_damping * substep)),
                GPU_FLOATS("foam_decay", expf(-substep / water->params.foam_time))));
}

void tarn_ripples_compute_slopes(tarn_water *water)
{
    if (water->params.ripples)
        tarn_gpu_run(water->ripples.compute_slopes, &water->ripples.surface,
                     GPU_INPUTS(GRID_INPUTS(water)));
}

static bool takes_flow(const tarn_water_params *params, uint32_t velocity)
{
    return velocity && (params->flow || params->dimples > 0 || params->foam > 0);
}

bool tarn_ripples_are_driven(const tarn_water *water, uint32_t velocity)
{
    const tarn_water_params *params = &water->params;
    return !params->sleep || takes_flow(params, velocity) || water->disturbance_count > 0 ||
           params->rainfall > 0 || tarn_obstacles_have_motion(&water->obstacles);
}

/* Ripples that fall asleep are kept as they are, and so is their volume. */
void tarn_ripples_step(tarn_water *water, uint32_t velocity, float dt)
{
    water_ripples *ripples = &water->ripples;
    bool flows = takes_flow(&water->params, velocity);
    if (flows)
        advect(water, velocity, dt);
    disturb(water, flows, dt);
    propagate(water, dt);
    tarn_ripples_compute_slopes(water);
    ripples->solid.moved = false;
    tarn_rest_check(&ripples->rest, water->context, &ripples->state.now, water->params.sleep_height,
                    LEAST_FOAM);
}

void tarn_ripples_draw_obstacles(tarn_water *water)
{
    water_ripples *ripples = &water->ripples;
    if (!ripples_have_solids(ripples))
        return;
    tarn_solid_map_draw(&ripples->solid, &water->obstacles,
                        (const float[]){cell_size(water, 0), cell_size(water, 1)});
    tarn_gpu_run(ripples->find_openings, &ripples->openings,
                 GPU_INPUTS(GPU_FIELD("solid", ripples->solid.cells.now),
                            GPU_ARRAY("grid", water->params.grid, 2)));
}
