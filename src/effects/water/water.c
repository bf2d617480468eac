/* Create, step, reset and destroy. */
#include "core/clock.h"
#include "core/table.h"
#include "effects/effect.h"
#include "effects/fields.h"
#include "effects/water/bodies/bodies.h"
#include "effects/water/bodies/floating.h"
#include "effects/water/params.h"
#include "effects/water/parts.h"
#include "effects/water/solver/disturbances.h"
#include "effects/water/solver/grid.h"
#include "effects/water/spray.h"

#define RAIN_STREAM 0x7261696e

static const texture_recipe NORMAL_MAP = {"normal map", "water/tiles/make_normals.glsl", 256};
static const texture_recipe FOAM_PATTERN = {"foam pattern", "water/tiles/make_foam.glsl", 256};

static void allocate_dry(tarn_context *context, const void *params)
{
    gpu_pool pool = tarn_gpu_pool(context);
    tarn_make_texture(&pool, FOAM_PATTERN.label, FOAM_PATTERN.file, NULL, FOAM_PATTERN.texels);
    tarn_make_texture(&pool, NORMAL_MAP.label, NORMAL_MAP.file, NULL, NORMAL_MAP.texels);
    tarn_water_allocate_parts(context, params);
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
    tarn_status status = tarn_water_recreate_parts(water, &ours, water->uses);
    if (!status) {
        if (!same_bytes(&ours, &old, sizeof ours)) {
            water_wake(water);
            tarn_wind_set(&water->wind, &ours);
            water->wind_maps.is_current = false;
        }
        if (ours.seed != old.seed)
            water->rain = random_start(ours.seed, RAIN_STREAM);
        if (!tarn_water_grid_is_same(&ours, &old) ||
            ours.reserve_obstacles != old.reserve_obstacles)
            tarn_water_draw_obstacles(water);
        if (!tarn_water_grid_is_same(&ours, &old))
            tarn_water_reset_high_water(water);
    }
    tarn_context_end(water->context);
    return tarn_gpu_report(water->context, status);
}

tarn_status tarn_water_get_params(const tarn_water *water, tarn_water_params *params)
{
    return tarn_gpu_export(water->context, tarn_water_table(), &water->params, params);
}

tarn_status tarn_water_set_obstacles(tarn_water *water, const tarn_obstacle *obstacles, int count)
{
    obstacle_list list;
    water_uses uses = water->uses;
    uses.obstacles = count > 0;
    tarn_context_begin(water->context);
    tarn_status status = tarn_obstacles_import(water->context, obstacles, count, &list);
    if (!status)
        status = tarn_water_use(water, uses);
    if (!status && !tarn_obstacles_are_same(&list, &water->obstacles))
        water_wake(water);
    if (!status && !water->grid.rest.is_asleep) {
        water->obstacles = list;
        tarn_water_draw_obstacles(water);
    }
    tarn_context_end(water->context);
    return tarn_gpu_report(water->context, status);
}

tarn_status tarn_water_set_probes(tarn_water *water, const float *points, int count)
{
    water_uses uses = water->uses;
    uses.probes = true;
    tarn_status status =
        tarn_check_probes(points, count, TARN_WATER_MAX_PROBES, 3, tarn_gpu_error(water->context));
    if (!status && !water->uses.probes)
        status = tarn_water_use(water, uses);
    if (!status)
        tarn_probes_set_points(water->probes, points, count);
    return tarn_gpu_report(water->context, status);
}

tarn_status tarn_water_set_normal_map(tarn_water *water, uint32_t texture, int width, int height)
{
    return tarn_texture_set(water->context, &water->normal_map, &NORMAL_MAP, texture, width,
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
    bool failed = tarn_texture_set(context, &water->foam_pattern, &FOAM_PATTERN, 0, 0, 0) ||
                  tarn_water_set_normal_map(water, 0, 0, 0) || tarn_water_set_params(water, params);
    tarn_context_end(context);
    if (failed) {
        tarn_water_destroy(water);
        return effect_fail(context, error);
    }
    return water;
}

void tarn_water_destroy(tarn_water *water)
{
    if (!water)
        return;
    tarn_water_release_parts(water);
    tarn_bodies_destroy(water->bodies);
    tarn_gpu_pool_release(&water->terrain.pool);
    tarn_gpu_pool_release(&water->normal_map.pool);
    tarn_gpu_pool_release(&water->foam_pattern.pool);
    free(water);
}

static void set_time(tarn_water *water, double seconds)
{
    water->time = seconds;
    water->wind.age = seconds * water->wind.peak_frequency;
    water->wind_maps.is_current = false;
}

void tarn_water_reset(tarn_water *water)
{
    set_time(water, 0);
    water_clear_history(water);
    tarn_probes_clear(water->probes);
    tarn_spray_reset(water);
    EACH_BODY (water->bodies, body)
        tarn_body_discard_samples(water->bodies, body);
    water->wakes.count = 0;
    water->disturbance_count = water->inflow_count = 0;
    water->rain = random_start(water->params.seed, RAIN_STREAM);
    water->raindrops_due = 0;
    water_wake(water);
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
    set_time(water, seconds);
    return TARN_OK;
}

static void collect_probes(tarn_water *water, float dt)
{
    int count = tarn_probes_collect(water);
    for (int i = 0; i < count; i++) {
        probe_result result = tarn_probes_result(water, i);
        if (result.query->owner == PROBE_OF_BODY)
            tarn_bodies_apply_probe(water, &result);
        else if (result.query->owner == PROBE_OF_SPRAY)
            tarn_spray_apply_probe(water, &result, dt);
    }
}

static bool has_motion(const tarn_water *water)
{
    return tarn_bodies_are_moving(water) || tarn_spray_count(water) > 0;
}

static void step_surface(tarn_water *water, uint32_t velocity, double dt)
{
    tarn_water_gather_disturbances(water, dt);
    tarn_gpu_enter(water->context, "tarn: water");
    tarn_water_grid_step(water, velocity, (float)dt);
    tarn_gpu_leave(water->context);
}

/* Bodies and spray move on the CPU, in the water that probes sampled some steps ago. They disturb
 * the surface, which moves on the GPU, and is sampled again. */
static void step(tarn_water *water, uint32_t velocity, double dt)
{
    collect_probes(water, (float)dt);
    bool has_moving_objects = has_motion(water);
    tarn_bodies_step(water, (float)dt);
    tarn_spray_step(water, (float)dt);

    if (has_moving_objects || tarn_water_is_driven(water, velocity))
        rest_wake(&water->grid.rest);
    bool is_awake = water->params.ripples && !water->grid.rest.is_asleep;
    if (is_awake) {
        step_surface(water, velocity, dt);
        tarn_spray_queue_probes(water);
    }

    if (is_awake || has_moving_objects || velocity)
        tarn_bodies_queue_probes(water, (float)dt);
    tarn_probes_run(water, velocity);
}

tarn_status tarn_water_step(tarn_water *water, const tarn_water_inputs *inputs, double dt)
{
    tarn_error *error = tarn_gpu_error(water->context);
    tarn_water_inputs ours;
    if (tarn_gpu_import_inputs(water->context, tarn_water_inputs_table(), inputs, &ours) ||
        tarn_check_step(dt, error))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);

    water_clear_history(water);
    step(water, ours.velocity, dt);
    water->shown.step = (float)dt;
    water->has_changed = false;
    water->disturbance_count = water->inflow_count = 0;
    water->time += dt;
    water->wind.age += dt * water->wind.peak_frequency;
    water->wind_maps.is_current = false;
    return TARN_OK;
}

/* The bumps scroll, and with `flow` they also cross-fade between two phases. */
tarn_activity tarn_water_activity(const tarn_water *water)
{
    const tarn_water_params *params = &water->params;
    if (has_motion(water) ||
        (params->ripples && (!water->grid.rest.is_asleep || tarn_water_is_driven(water, 0))))
        return TARN_AWAKE;
    if (params->wind_speed > 0)
        return TARN_ASLEEP_ANIMATED;
    bool bumps_move = params->flow;
    for (int axis = 0; axis < 2; axis++)
        bumps_move |=
            params->first_bump_velocity[axis] != 0 || params->second_bump_velocity[axis] != 0;
    return params->bump_strength > 0 && bumps_move ? TARN_ASLEEP_ANIMATED : TARN_ASLEEP;
}
