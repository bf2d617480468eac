#include "effects/water/solver/grid.h"
#include "effects/water/bodies/wakes.h"
#include "effects/water/interpolate.h"
#include "effects/water/params.h"
#include "effects/water/solver/bed.h"
#include "effects/water/solver/ripples.h"
#include "effects/water/solver/shallow.h"
#include "render/textures.h"

water_grid tarn_water_grid_create(tarn_context *context, const tarn_water_params *params,
                                  bool has_obstacles)
{
    water_grid grid = {.pool = tarn_gpu_pool(context)};
    gpu_pool *pool = &grid.pool;
    int width = params->grid[0];
    int height = params->grid[1];
    grid.state = tarn_gpu_pair(pool, "water", width, height, GPU_RGBA32F);
    grid.surface = tarn_gpu_field(pool, "water surface", width, height, GPU_RGBA16F);
    grid.dimples = tarn_gpu_field(pool, "dimples", width, height, GPU_R32F);
    if (params->drying_speed > 0) {
        grid.high_water = tarn_gpu_pair(pool, "high water", width, height, GPU_R32F);
        grid.dry = tarn_gpu_kernel(pool, "water/dry.glsl", NULL, GPU_R32F);
    }
    grid.history = tarn_history_create(pool, params);
    grid.total = tarn_sum_create(pool, width, height, 1, SUM_FAN);
    grid.rest = tarn_rest_create(pool, params->grid);
    if (has_obstacles)
        grid.solid = tarn_solid_map_create(pool, params->grid);
    if (water_has_bed(params))
        tarn_shallow_create(&grid, params);
    else
        tarn_ripples_create(&grid, params, has_obstacles);
    return grid;
}

bool tarn_water_grid_is_same(const tarn_water_params *a, const tarn_water_params *b)
{
    bool same = a->ripples == b->ripples && a->model == b->model && same_size(a->grid, b->grid) &&
                a->size[0] == b->size[0] && a->size[1] == b->size[1] &&
                (a->drying_speed > 0) == (b->drying_speed > 0);
    for (int side = 0; side < 4; side++)
        same = same && water_edge(a, side) == water_edge(b, side);
    return same;
}

bool tarn_water_grid_fits(const tarn_water *water, const tarn_water_params *params,
                          bool has_obstacles)
{
    /* The ripples' fields do not depend on the size. */
    tarn_water_params resized = water->params;
    if (!water_has_bed(params))
        memcpy(resized.size, params->size, sizeof resized.size);
    return tarn_water_grid_is_same(&resized, params) &&
           (!params->ripples || has_obstacles == grid_has_solids(&water->grid));
}

/* `shift` is the cells by which the domain has moved. */
static void dry(tarn_water *water, float fall, const float shift[2])
{
    water_grid *grid = &water->grid;
    if (grid->dry)
        tarn_gpu_advance(grid->dry, &grid->high_water,
                         GPU_INPUTS(GPU_FIELD("high_water", grid->high_water.now),
                                    GPU_FIELD("surface", grid->surface), GPU_FLOATS("fall", fall),
                                    GPU_ARRAY("shift", shift, 2)));
}

void tarn_water_reset_high_water(tarn_water *water)
{
    dry(water, 4 * MAX_HEIGHT, (const float[2]){0});
}

void tarn_water_grid_adapt(tarn_water *water, const tarn_water_params *before,
                           const water_grid *old)
{
    const tarn_water_params *params = &water->params;
    bool floor_moved = !water->terrain.map.texture && params->depth != before->depth;
    if (!water_has_bed(params)) {
        if (old && params->ripples && before->ripples && !water_has_bed(before))
            tarn_resample(&water->grid.pool, &water->grid.state.now, old->state.now.texture);
    } else if (!water_has_bed(before)) {
        tarn_shallow_reset(water);
    } else if (old || floor_moved) {
        tarn_shallow_move(
            water, old ? old : &water->grid,
            (shallow_move){.keeps_bed = !floor_moved && (water->terrain.is_dug ||
                                                         same_size(params->grid, before->grid))});
        tarn_water_compute_surface(water);
    }
}

void tarn_water_compute_surface(tarn_water *water)
{
    if (water_has_bed(&water->params))
        tarn_shallow_compute_surface(water, 0);
    else if (water->params.ripples)
        tarn_ripples_compute_surface(water);
}

void tarn_water_grid_reset(tarn_water *water)
{
    if (water_has_bed(&water->params))
        tarn_shallow_reset(water);
    else
        tarn_gpu_clear(water->context, &water->grid.state.now);
    tarn_water_compute_surface(water);
    tarn_water_reset_high_water(water);
}

static bool takes_flow(const tarn_water_params *params, uint32_t velocity)
{
    return velocity && (params->flow || params->dimples > 0 || params->foam > 0);
}

bool tarn_water_is_driven(const tarn_water *water, uint32_t velocity)
{
    const tarn_water_params *params = &water->params;
    return !params->sleep || takes_flow(params, velocity) || water->disturbance_count > 0 ||
           water->inflow_count > 0 || params->rainfall > 0 ||
           tarn_obstacles_have_motion(&water->obstacles) ||
           (water_has_bed(params) && tarn_shallow_is_driven(water));
}

void tarn_water_grid_step(tarn_water *water, uint32_t velocity, float dt)
{
    velocity = takes_flow(&water->params, velocity) ? velocity : 0;
    if (water_has_bed(&water->params))
        tarn_shallow_step(water, velocity, dt);
    else
        tarn_ripples_step(water, velocity, dt);
    water->grid.solid.moved = false;
    dry(water, water->params.drying_speed * dt, (const float[2]){0});
}

void tarn_water_draw_obstacles(tarn_water *water)
{
    const tarn_water_params *params = &water->params;
    if (grid_has_solids(&water->grid)) {
        tarn_solid_map_draw(
            &water->grid.solid, &water->obstacles,
            (const float[]){water_cell_size(params, 0), water_cell_size(params, 1)});
        if (water_has_bed(params))
            tarn_shallow_settle(water);
        else
            tarn_ripples_find_openings(water);
    }
    tarn_water_compute_surface(water);
}

static void shift_points(tarn_water *water, int axis, float distance)
{
    for (int i = 0; i < water->spring_count; i++)
        water->springs[i].position[axis] -= distance;
    for (int i = 0; i < water->obstacles.count; i++)
        water->obstacles.items[i].position[axis] -= distance;
    for (int i = 0; i < water->disturbance_count; i++)
        water->disturbances[i].place[axis] -= distance;
    water->terrain.corner[axis] -= distance;
    water->followed[axis] += distance;
}

static void shift_fields(tarn_water *water, const float cells[2])
{
    water_grid *grid = &water->grid;
    tarn_obstacles_drop_deleted_masks(water->context, &water->obstacles);
    tarn_context_begin(water->context);
    if (water_has_bed(&water->params))
        tarn_shallow_move(water, grid,
                          (shallow_move){.shift = {cells[0], cells[1]}, .keeps_bed = true});
    else
        tarn_gpu_advance(grid->ripples.shift, &grid->state,
                         GPU_INPUTS(GPU_FIELD("field", grid->state.now),
                                    GPU_FLOATS("old_scale", 1, 1), GPU_ARRAY("old_shift", cells, 2),
                                    GPU_ARRAY("old_grid", water->params.grid, 2)));
    tarn_wakes_draw(water);
    tarn_water_draw_obstacles(water);
    dry(water, 0, cells);
    for (int axis = 0; axis < 2; axis++)
        grid->history.shift[axis] += cells[axis];
    grid->history.is_between = false;
    tarn_context_end(water->context);
    water_wake(water);
}

tarn_status tarn_water_recenter(tarn_water *water, const float position[3])
{
    tarn_water_params *params = &water->params;
    float reach = MAX_POSITION - 2 * (params->size[0] + params->size[1]);
    if (!position || first_out_of_range(position, 3, reach) < 3)
        return tarn_gpu_fail(water->context, TARN_ERROR_INVALID,
                             "the position to follow is %s; allowed is within %g m of 0",
                             position ? "out of range" : "NULL", fmaxf(reach, 0));

    water->is_following = true;
    vec2s point = water_to_domain(params, vector_load(position));
    vec3s origin = vector_load(params->origin);
    float cells[2];
    for (int axis = 0; axis < 2; axis++) {
        float cell = water_cell_size(params, axis);
        cells[axis] = roundf((point.raw[axis] - params->size[axis] / 2) / cell);
        origin = glms_vec3_muladds(water_axis(params, axis), cells[axis] * cell, origin);
        shift_points(water, axis, cells[axis] * cell);
        cells[axis] =
            clamp_float(cells[axis], -(float)params->grid[axis], (float)params->grid[axis]);
    }
    memcpy(params->origin, origin.raw, sizeof params->origin);
    if (params->ripples && (cells[0] != 0 || cells[1] != 0))
        shift_fields(water, cells);
    return TARN_OK;
}
