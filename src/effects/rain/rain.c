/* Creating, configuring and stepping a rain. */
#include "core/clock.h"
#include "core/table.h"
#include "effects/effect.h"
#include "effects/rain/rainfall.h"
#include "effects/rain/running.h"
#include "effects/rain/state.h"
#include "geometry/path.h"

#include <stdio.h>

#define MAX_SUBSTEP (1.0 / 30) /* seconds */

static const texture_recipe TILES[TILE_COUNT] = {
    {"running drops", "rain/make_runs.glsl", 1024},
    {"droplets", "rain/make_droplets.glsl", 512},
    {"distortion", "rain/make_distortion.glsl", 256},
};

static rain_programs load_programs(gpu_pool *pool, const tarn_rain_params *params)
{
    rain_programs programs = {0};
    programs.mark = tarn_gpu_program(pool, "rain/mark.vert", "rain/mark.frag", NULL);
    programs.rebase_expiry =
        tarn_gpu_program(pool, "common/screen.vert", "rain/rebase_expiry.frag", NULL);
    programs.downsample = tarn_gpu_kernel(pool, "rain/downsample.glsl", NULL, GPU_RGBA16F);
    programs.defocus = tarn_gpu_kernel(pool, "rain/defocus.glsl", "HAZE=0", GPU_RGBA16F);
    programs.scatter = tarn_gpu_kernel(pool, "rain/defocus.glsl", "HAZE=1", GPU_RGBA16F);
    bool is_merged = params->merge_drops && params->mode == TARN_RAIN_SIMULATED;
    for (int shaded = 0; shaded < 2; shaded++) {
        char defines[48];
        snprintf(defines, sizeof defines, "SHADED=%d LAYERED=%d MERGED=%d", shaded, params->mode,
                 shaded && is_merged);
        programs.pane[shaded] = tarn_gpu_program(pool, "rain/pane.vert", "rain/pane.frag", defines);
        if (params->mode == TARN_RAIN_SIMULATED)
            programs.drops[shaded] =
                tarn_gpu_program(pool, "rain/drop.vert", "rain/drop.frag", defines);
    }
    programs.is_merged = is_merged;
    return programs;
}

tarn_status tarn_rain_set_tile(tarn_rain *rain, tarn_rain_field tile, uint32_t texture, int width,
                               int height)
{
    int index = (int)tile - TARN_RAIN_RUNS;
    if (index < 0 || index >= TILE_COUNT)
        return tarn_gpu_fail(rain->context, TARN_ERROR_INVALID, "the rain's field %d is not a tile",
                             (int)tile);
    return tarn_texture_set(rain->context, &rain->tiles[index], &TILES[index], texture, width,
                            height);
}

static void make_missing_tiles(tarn_rain *rain, const tarn_rain_params *params,
                               owned_field created[TILE_COUNT])
{
    for (int i = 0; i < TILE_COUNT; i++) {
        bool is_used =
            params->mode == TARN_RAIN_LAYERED || TARN_RAIN_RUNS + i == TARN_RAIN_DROPLETS;
        created[i] = (owned_field){.pool = tarn_gpu_pool(rain->context)};
        if (is_used && !rain->tiles[i].field.texture)
            created[i].field = tarn_make_texture(&created[i].pool, TILES[i].label, TILES[i].file,
                                                 NULL, TILES[i].texels);
    }
}

/* Makes the parts that `params` changes, and swaps them in only if all could be made. */
static tarn_status apply_params(tarn_rain *rain, const tarn_rain_params *params)
{
    tarn_context *context = rain->context;
    const tarn_rain_params *old = &rain->params;
    bool new_pane = params->size[0] != old->size[0] || params->size[1] != old->size[1];
    bool new_drops = new_pane || params->max_drops != old->max_drops;
    const int32_t *grid = params->glass_grid;

    owned_field glass = {.pool = tarn_gpu_pool(context)};
    owned_field tiles[TILE_COUNT];
    rain_programs programs = load_programs(&glass.pool, params);
    if (grid[0] != old->glass_grid[0] || grid[1] != old->glass_grid[1])
        glass.field = tarn_gpu_mipmapped_field(&glass.pool, "glass", grid[0], grid[1], GPU_RGBA16F);
    rain_pane pane = new_pane ? tarn_pane_create(context, params) : (rain_pane){0};
    rain_drops drops = new_drops ? tarn_drops_create(context, params) : (rain_drops){0};
    make_missing_tiles(rain, params, tiles);

    gpu_pool *created[] = {&glass.pool,    &tiles[0].pool, &tiles[1].pool,
                           &tiles[2].pool, &pane.pool,     &drops.pool};
    tarn_status status = tarn_gpu_pools_check(context, created, COUNT_OF(created));
    if (!status) {
        rain->params = *params;
        rain->programs = programs;
        if (glass.field.texture)
            SWAP(owned_field, rain->glass, glass);
        for (int i = 0; i < TILE_COUNT; i++) {
            if (tiles[i].field.texture)
                SWAP(owned_field, rain->tiles[i], tiles[i]);
        }
        if (new_pane)
            SWAP(rain_pane, rain->pane, pane);
        if (new_drops) {
            SWAP(rain_drops, rain->drops, drops);
            tarn_drops_inherit(rain, &drops);
            rain->shown = (rain_display){0};
        }
    }
    for (int i = 0; i < COUNT_OF(created); i++)
        tarn_gpu_pool_release(created[i]);
    tarn_pane_destroy(&pane);
    tarn_drops_destroy(&drops);
    return status;
}

static void allocate_dry(tarn_context *context, const void *params)
{
    tarn_rain rain = {.context = context};
    apply_params(&rain, params);
    tarn_backdrop_fit(&rain, (const int[]){16, 9});
}

tarn_status tarn_rain_precompile(tarn_context *context, const tarn_rain_params *params,
                                 tarn_error *error)
{
    return effect_precompile(context, tarn_rain_table(), params, &(tarn_rain_params){0},
                             allocate_dry, error);
}

uint64_t tarn_rain_estimate_memory(const tarn_rain_params *params)
{
    tarn_rain_params ours;
    if (tarn_params_import(tarn_rain_table(), params, &ours, NULL))
        return 0;
    return tarn_gpu_dry_run(allocate_dry, &ours);
}

tarn_status tarn_rain_set_params(tarn_rain *rain, const tarn_rain_params *params)
{
    tarn_rain_params ours;
    tarn_status status =
        tarn_params_import(tarn_rain_table(), params, &ours, tarn_gpu_error(rain->context));
    if (!status) {
        tarn_context_begin(rain->context);
        status = apply_params(rain, &ours);
        tarn_context_end(rain->context);
    }
    return tarn_gpu_report(rain->context, status);
}

tarn_status tarn_rain_get_params(const tarn_rain *rain, tarn_rain_params *params)
{
    return tarn_gpu_export(rain->context, tarn_rain_table(), &rain->params, params);
}

tarn_rain *tarn_rain_create(tarn_context *context, const tarn_rain_params *params,
                            tarn_error *error)
{
    tarn_rain *rain = effect_allocate(context, sizeof *rain, error);
    if (!rain)
        return NULL;
    rain->context = context;
    tarn_rain_precompile(context, params, NULL);
    if (tarn_rain_set_params(rain, params)) {
        tarn_rain_destroy(rain);
        return effect_fail(context, error);
    }
    tarn_rain_reset(rain);
    return rain;
}

void tarn_rain_destroy(tarn_rain *rain)
{
    if (!rain)
        return;
    tarn_drops_destroy(&rain->drops);
    tarn_pane_destroy(&rain->pane);
    tarn_gpu_pool_release(&rain->backdrop.pool);
    tarn_gpu_pool_release(&rain->splats.pool);
    tarn_gpu_pool_release(&rain->faded.pool);
    tarn_gpu_pool_release(&rain->glass.pool);
    for (int i = 0; i < TILE_COUNT; i++)
        tarn_gpu_pool_release(&rain->tiles[i].pool);
    free(rain);
}

static void step_drops(tarn_rain *rain, float dt)
{
    tarn_drops_age(rain, dt);
    tarn_rain_land_drops(rain, dt);
    tarn_rain_run_drops(rain, dt);
}

static void advance(tarn_rain *rain, double seconds)
{
    int steps = count_substeps(seconds, MAX_SUBSTEP);
    for (int i = 0; i < steps; i++) {
        tarn_pane_advance_clocks(rain, seconds / steps);
        if (rain->params.mode == TARN_RAIN_SIMULATED)
            step_drops(rain, (float)(seconds / steps));
    }
}

void tarn_rain_reset(tarn_rain *rain)
{
    bool is_layered = rain->params.mode == TARN_RAIN_LAYERED;
    rain->random = random_start(rain->params.seed, 0);
    tarn_drops_clear(&rain->drops);
    rain->next_id = 0;
    rain->shown = (rain_display){0};
    rain->spawn_remainder[0] = rain->spawn_remainder[1] = rain->travel = 0;
    rain->totals = (tarn_rain_stats){0};
    tarn_context_begin(rain->context);
    tarn_pane_reset(rain, is_layered);
    advance(rain, is_layered ? 0 : rain->params.soak_time);
    tarn_context_end(rain->context);
}

tarn_status tarn_rain_set_time(tarn_rain *rain, double seconds)
{
    if (tarn_check_time(seconds, tarn_gpu_error(rain->context)))
        return tarn_gpu_report(rain->context, TARN_ERROR_INVALID);
    rain->travel = fmod(seconds, 1e12) * rain_layer_speed(&rain->params);
    return TARN_OK;
}

tarn_status tarn_rain_step(tarn_rain *rain, double dt)
{
    if (tarn_check_step(dt, tarn_gpu_error(rain->context)))
        return tarn_gpu_report(rain->context, TARN_ERROR_INVALID);
    advance(rain, dt);
    rain->shown = (rain_display){.time.step = (float)dt};
    rain->travel += dt * rain_layer_speed(&rain->params);
    return TARN_OK;
}

static tarn_status add_wipe(tarn_rain *rain, const tarn_wipe *wipe, const float *to)
{
    tarn_wipe ours;
    tarn_status status =
        tarn_params_import(tarn_wipe_table(), wipe, &ours, tarn_gpu_error(rain->context));
    if (!status)
        tarn_pane_mark(rain, ours.position, to ? to : ours.position, ours.radius, false);
    return tarn_gpu_report(rain->context, status);
}

tarn_status tarn_rain_wipe(tarn_rain *rain, const tarn_wipe *wipe)
{
    return add_wipe(rain, wipe, NULL);
}

tarn_status tarn_rain_stroke(tarn_rain *rain, const tarn_wipe *wipe, const float to[2])
{
    if (path_check_end(to, tarn_gpu_error(rain->context)))
        return tarn_gpu_report(rain->context, TARN_ERROR_INVALID);
    return add_wipe(rain, wipe, to);
}
