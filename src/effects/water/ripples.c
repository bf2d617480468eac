/* The wave equation on a height field, by leapfrog in as many substeps as stability needs. */
#include "effects/fields.h"
#include "effects/water/state.h"

#define COURANT 0.55f /* cells that a wave may cross in a substep; the scheme holds to 0.63 */
#define MOST_SUBSTEPS 1024

water_ripples tarn_ripples_create(tarn_context *context, const tarn_water_params *params,
                                  bool has_obstacles, const water_ripples *old)
{
    water_ripples it = {.pool = tarn_gpu_pool(context)};
    gpu_pool *pool = &it.pool;
    int width = params->grid[0];
    int height = params->grid[1];
    it.state = tarn_gpu_pair(pool, "ripples", width, height, GPU_RGBA32F);
    it.surface = tarn_gpu_field(pool, "water surface", width, height, GPU_RGBA16F);
    it.dimples = tarn_gpu_field(pool, "dimples", width, height, GPU_R32F);
    it.total = tarn_sum_create(pool, width, height, 1);
    if (has_obstacles)
        it.solid = tarn_solid_map_create(pool, params->grid);

    const char *defines = has_obstacles
                              ? "OBSTACLES=1 MACCORMACK=1 DENT_BATCH=" TEXT_OF(DENT_BATCH)
                              : "OBSTACLES=0 MACCORMACK=1 DENT_BATCH=" TEXT_OF(DENT_BATCH);
    it.carry = tarn_gpu_kernel2(pool, "water/carry_ripples.glsl", defines, GPU_RGBA32F, GPU_R32F);
    it.disturb = tarn_gpu_kernel(pool, "water/disturb.glsl", defines, GPU_RGBA32F);
    it.propagate = tarn_gpu_kernel(pool, "water/propagate.glsl", defines, GPU_RGBA32F);
    it.describe = tarn_gpu_kernel(pool, "water/describe.glsl", defines, GPU_RGBA16F);

    const gpu_field *before = &old->state.now;
    if (before->texture)
        tarn_resample(pool, &it.state.now, before->texture, before->width, before->height);
    return it;
}

static float cell_size(const tarn_water *water, int axis)
{
    return water->params.size[axis] / (float)water->params.grid[axis];
}

#define GRID_INPUTS(water)                                    \
    GPU_FIELD("state", (water)->ripples.state.now),           \
        GPU_FIELD("solid", (water)->ripples.solid.cells.now), \
        GPU_ARRAY("grid", (water)->params.grid, 2),           \
        GPU_FLOATS("cell_size", cell_size(water, 0), cell_size(water, 1))

/* The set speed, unless that would take more substeps than are allowed. */
static float usable_speed(const tarn_water *water, float dt)
{
    float cell = fminf(cell_size(water, 0), cell_size(water, 1));
    return fminf(water->params.wave_speed, COURANT * cell * MOST_SUBSTEPS / dt);
}

static void carry(tarn_water *water, uint32_t velocity, float dt)
{
    const tarn_water_params *params = &water->params;
    water_ripples *ripples = &water->ripples;
    tarn_gpu_run2(ripples->carry, &ripples->state.next, &ripples->dimples,
                  GPU_INPUTS(GRID_INPUTS(water), GPU_TEXTURE("velocity", velocity, GPU_LINEAR_32F),
                             GPU_FLOATS("dt", dt), GPU_INTS("carries", params->flow),
                             GPU_FLOATS("dimples", params->dimples),
                             GPU_FLOATS("foaming", params->foam)));
    gpu_swap(&ripples->state);
}

/* Carrying and moving solids both gain or lose a little water, which levelling takes back. */
static void disturb(tarn_water *water, bool was_carried, float dt)
{
    water_ripples *ripples = &water->ripples;
    bool levels = was_carried || ripples->solid.moved;
    gpu_field total = levels ? tarn_sum_terms(&ripples->total, ripples->total.add,
                                              GPU_INPUTS(GPU_FIELD("terms", ripples->state.now)))
                             : ripples->total.stages[0];
    float speed = usable_speed(water, dt);
    float pull = was_carried && water->params.dimples > 0 ? dt * speed * speed : 0;
    for (int done = 0; done < water->dent_count || (done == 0 && levels); done += DENT_BATCH) {
        int count = min_int(water->dent_count - done, DENT_BATCH);
        tarn_gpu_advance(ripples->disturb, &ripples->state,
                         GPU_INPUTS(GRID_INPUTS(water), GPU_FIELD("total", total),
                                    GPU_INTS("levels", levels && done == 0),
                                    GPU_FIELD("dimples", ripples->dimples),
                                    GPU_FLOATS("pull", done == 0 ? pull : 0),
                                    GPU_INTS("dent_count", count),
                                    GPU_ARRAY("dents", &water->dents[done], 8 * count)));
    }
}

static void propagate(tarn_water *water, float dt)
{
    float reach = usable_speed(water, dt) * dt;
    float cell = fminf(cell_size(water, 0), cell_size(water, 1));
    int substeps = max_int((int)ceilf(reach / (COURANT * cell)), 1);
    float substep = dt / (float)substeps;
    reach /= (float)substeps;
    for (int i = 0; i < substeps; i++)
        tarn_gpu_advance(
            water->ripples.propagate, &water->ripples.state,
            GPU_INPUTS(
                GRID_INPUTS(water), GPU_FLOATS("dt", substep),
                GPU_FLOATS("courant", reach / cell_size(water, 0), reach / cell_size(water, 1)),
                GPU_FLOATS("kept", expf(-water->params.wave_damping * substep)),
                GPU_FLOATS("foam_kept", expf(-substep / water->params.foam_time))));
}

void tarn_ripples_describe(tarn_water *water)
{
    if (water->params.ripples)
        tarn_gpu_run(water->ripples.describe, &water->ripples.surface,
                     GPU_INPUTS(GRID_INPUTS(water)));
}

void tarn_ripples_step(tarn_water *water, uint32_t velocity, float dt)
{
    const tarn_water_params *params = &water->params;
    bool flows = velocity && (params->flow || params->dimples > 0 || params->foam > 0);
    if (flows)
        carry(water, velocity, dt);
    disturb(water, flows, dt);
    propagate(water, dt);
    tarn_ripples_describe(water);
    water->ripples.solid.moved = false;
}

void tarn_ripples_draw_obstacles(tarn_water *water)
{
    if (water->params.ripples && water->obstacles.count > 0)
        tarn_solid_map_draw(&water->ripples.solid, &water->obstacles,
                            (const float[]){cell_size(water, 0), cell_size(water, 1)});
}
