/* Create, step, reset and destroy. A part is recreated only when a parameter that it depends on
 * changes. */
#include "core/clock.h"
#include "core/table.h"
#include "effects/effect.h"
#include "effects/water/caustics.h"
#include "effects/water/disturbances.h"
#include "effects/water/grid.h"
#include "effects/water/params.h"
#include "effects/water/surface.h"

#include <stdio.h>

/* Along a side: the normals give the detail, and the mesh the outline. */
#define MAX_MESH_CELLS 256
#define RAIN_STREAM 0x7261696e

static const pattern_recipe NORMAL_MAP = {"normal map", "water/make_normals.glsl", 256};
static const pattern_recipe FOAM_PATTERN = {"foam pattern", "water/make_foam.glsl", 256};

static water_programs load_programs(gpu_pool *pool, const tarn_water_params *params)
{
    char shape[96];
    char look[160];
    bool has_dye = params->dye_strength > 0;
    snprintf(shape, sizeof shape, "RIPPLES=%d BUMPS=%d FLOW=%d FOAM=%d ABSORB=%d", params->ripples,
             params->bump_strength > 0, params->flow, params->ripples && params->foam > 0,
             has_dye && params->dye_mode == TARN_DYE_ABSORB);
    snprintf(look, sizeof look, "%s MODE=%d ADD=%d", shape, params->mode,
             has_dye && params->dye_mode == TARN_DYE_ADD);

    water_programs programs = {0};
    programs.surface = tarn_gpu_program(pool, "water/water.vert", "water/water.frag", look);
    if (params->caustics) {
        programs.gather =
            tarn_gpu_program(pool, "water/caustics.vert", "water/caustics.frag", shape);
        programs.tint = tarn_gpu_kernel(pool, "water/caustics_tint.glsl", shape, GPU_RGBA16F);
    }
    return programs;
}

static water_mesh create_mesh(tarn_context *context, const tarn_water_params *params)
{
    water_mesh mesh = {.pool = tarn_gpu_pool(context)};
    int coarser = divide_up(max_int(params->grid[0], params->grid[1]), MAX_MESH_CELLS);
    mesh.mesh =
        tarn_water_grid_mesh(&mesh.pool, params->ripples ? divide_up(params->grid[0], coarser) : 1,
                             params->ripples ? divide_up(params->grid[1], coarser) : 1);
    return mesh;
}

/* Makes the parts that `params` changes, and takes them and it only if all could be made. */
static tarn_status recreate_parts(tarn_water *water, const tarn_water_params *params,
                                  int obstacle_count)
{
    tarn_context *context = water->context;
    const tarn_water_params *old = &water->params;
    bool new_mesh = params->ripples != old->ripples || !same_size(params->grid, old->grid);
    bool has_obstacles = obstacle_count > 0 || params->reserve_obstacles;
    bool new_grid = !tarn_water_grid_suits(water, params, has_obstacles);
    bool new_caustics =
        params->caustics != old->caustics || !same_size(params->caustics_grid, old->caustics_grid);

    gpu_pool pool = tarn_gpu_pool(context);
    water_programs programs = load_programs(&pool, params);
    water_mesh mesh = new_mesh ? create_mesh(context, params) : (water_mesh){0};
    water_grid grid = {0};
    water_caustics caustics = {0};
    if (new_grid && params->ripples)
        grid = tarn_water_grid_create(context, params, has_obstacles);
    if (new_caustics && params->caustics)
        caustics = tarn_caustics_create(context, params);

    gpu_pool *made[] = {&pool, &mesh.pool, &grid.pool, &caustics.pool};
    tarn_status status = tarn_gpu_pools_check(context, made, COUNT_OF(made));
    if (!status) {
        if (new_mesh)
            SWAP(water_mesh, water->mesh, mesh);
        if (new_grid)
            SWAP(water_grid, water->grid, grid);
        if (new_caustics)
            SWAP(water_caustics, water->caustics, caustics);
        water->programs = programs;
        const tarn_water_params before = *old;
        water->params = *params;
        tarn_water_grid_adapt(water, &before, new_grid ? &grid : NULL);
    }
    for (int i = 0; i < COUNT_OF(made); i++)
        tarn_gpu_pool_release(made[i]);
    return status;
}

static void allocate_dry(tarn_context *context, const void *params)
{
    gpu_pool pool = tarn_gpu_pool(context);
    tarn_make_texture(&pool, FOAM_PATTERN.label, FOAM_PATTERN.file, NULL, FOAM_PATTERN.texels);
    tarn_make_texture(&pool, NORMAL_MAP.label, NORMAL_MAP.file, NULL, NORMAL_MAP.texels);
    const tarn_water_params *ours = params;
    load_programs(&pool, ours);
    create_mesh(context, ours);
    if (ours->ripples)
        tarn_water_grid_create(context, ours, ours->reserve_obstacles);
    if (ours->caustics)
        tarn_caustics_create(context, ours);
}

uint64_t tarn_water_estimate_memory(const tarn_water_params *params, int with_obstacles)
{
    tarn_water_params ours;
    if (tarn_water_import(params, &ours, NULL))
        return 0;
    ours.reserve_obstacles |= with_obstacles != 0;
    return tarn_gpu_dry_run(allocate_dry, &ours);
}

tarn_status tarn_water_precompile(tarn_context *context, const tarn_water_params *params,
                                  tarn_error *error)
{
    return effect_precompile(context, tarn_water_table(), params, &(tarn_water_params){0},
                             allocate_dry, error);
}

tarn_status tarn_water_set_params(tarn_water *water, const tarn_water_params *params)
{
    tarn_error *error = tarn_gpu_error(water->context);
    tarn_water_params ours;
    if (tarn_water_import(params, &ours, error))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);

    tarn_obstacles_drop_deleted_masks(water->context, &water->obstacles);
    tarn_context_begin(water->context);
    const tarn_water_params old = water->params;
    tarn_status status = recreate_parts(water, &ours, water->obstacles.count);
    if (!status) {
        if (!same_bytes(&ours, &old, sizeof ours))
            rest_wake(&water->grid.rest);
        if (ours.seed != old.seed)
            water->rain = random_start(ours.seed, RAIN_STREAM);
        if (!tarn_water_grid_is_same(&ours, &old) ||
            ours.reserve_obstacles != old.reserve_obstacles)
            tarn_water_draw_obstacles(water);
    }
    tarn_context_end(water->context);
    return tarn_gpu_report(water->context, status);
}

tarn_status tarn_water_get_params(const tarn_water *water, tarn_water_params *params)
{
    return tarn_gpu_report(water->context,
                           tarn_params_export(tarn_water_table(), &water->params, params,
                                              tarn_gpu_error(water->context)));
}

tarn_status tarn_water_set_obstacles(tarn_water *water, const tarn_obstacle *obstacles, int count)
{
    obstacle_list list;
    const tarn_water_params params = water->params;
    tarn_context_begin(water->context);
    tarn_status status = tarn_obstacles_import(water->context, obstacles, count, &list);
    if (!status)
        status = recreate_parts(water, &params, count);
    if (!status && !tarn_obstacles_are_same(&list, &water->obstacles))
        rest_wake(&water->grid.rest);
    if (!status && !water->grid.rest.is_asleep) {
        water->obstacles = list;
        tarn_water_draw_obstacles(water);
    }
    tarn_context_end(water->context);
    return tarn_gpu_report(water->context, status);
}

tarn_status tarn_water_set_normal_map(tarn_water *water, uint32_t texture, int width, int height)
{
    return tarn_pattern_set(water->context, &water->normal_map, &NORMAL_MAP, texture, width,
                            height);
}

tarn_water *tarn_water_create(tarn_context *context, const tarn_water_params *params,
                              tarn_error *error)
{
    tarn_water *water = effect_allocate(context, sizeof *water, error);
    if (!water)
        return NULL;
    water->context = context;
    tarn_water_precompile(context, params, NULL);
    water->rain = random_start(0, RAIN_STREAM);

    tarn_context_begin(context);
    bool failed = tarn_pattern_set(context, &water->foam_pattern, &FOAM_PATTERN, 0, 0, 0) ||
                  tarn_water_set_normal_map(water, 0, 0, 0) || tarn_water_set_params(water, params);
    tarn_context_end(context);
    if (failed) {
        tarn_water_destroy(water);
        return effect_refuse(context, error);
    }
    return water;
}

void tarn_water_destroy(tarn_water *water)
{
    if (!water)
        return;
    tarn_gpu_pool_release(&water->grid.pool);
    tarn_gpu_pool_release(&water->terrain.pool);
    tarn_gpu_pool_release(&water->caustics.pool);
    tarn_gpu_pool_release(&water->mesh.pool);
    tarn_gpu_pool_release(&water->normal_map.pool);
    tarn_gpu_pool_release(&water->foam_pattern.pool);
    free(water);
}

void tarn_water_reset(tarn_water *water)
{
    water->time = 0;
    water->disturbance_count = 0;
    water->rain = random_start(water->params.seed, RAIN_STREAM);
    water->raindrops_due = 0;
    rest_wake(&water->grid.rest);
    if (!water->params.ripples)
        return;
    tarn_context_begin(water->context);
    tarn_water_grid_reset(water);
    tarn_context_end(water->context);
}

tarn_status tarn_water_set_time(tarn_water *water, double seconds)
{
    if (tarn_check_time(seconds, tarn_gpu_error(water->context)))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);
    water->time = seconds;
    return TARN_OK;
}

tarn_status tarn_water_step(tarn_water *water, const tarn_water_inputs *inputs, double dt)
{
    tarn_error *error = tarn_gpu_error(water->context);
    tarn_water_inputs ours;
    if (tarn_gpu_import_inputs(water->context, tarn_water_inputs_table(), inputs, &ours) ||
        tarn_check_step(dt, error))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);

    if (tarn_water_is_driven(water, ours.velocity))
        rest_wake(&water->grid.rest);
    if (water->params.ripples && !water->grid.rest.is_asleep) {
        tarn_water_gather_disturbances(water, dt);
        tarn_gpu_enter(water->context, "tarn: water");
        tarn_water_grid_step(water, ours.velocity, (float)dt);
        tarn_gpu_leave(water->context);
    }
    water->disturbance_count = 0;
    water->time += dt;
    return TARN_OK;
}

/* The bumps scroll, and with `flow` they also cross-fade between two phases. */
tarn_activity tarn_water_activity(const tarn_water *water)
{
    const tarn_water_params *params = &water->params;
    if (params->ripples && (!water->grid.rest.is_asleep || tarn_water_is_driven(water, 0)))
        return TARN_AWAKE;
    bool bumps_move = params->flow;
    for (int axis = 0; axis < 2; axis++)
        bumps_move |=
            params->first_bump_velocity[axis] != 0 || params->second_bump_velocity[axis] != 0;
    return params->bump_strength > 0 && bumps_move ? TARN_ASLEEP_ANIMATED : TARN_ASLEEP;
}
