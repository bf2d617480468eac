#include "effects/fluid/sleep.h"
#include "effects/fluid/params.h"
#include "effects/fluid/probes.h"
#include "effects/fluid/sources/picture.h"

/* A pass over fine dye is a large part of a whole step, so the fade accumulates until it is nearly
 * one level of an 8-bit picture. */
#define MAX_PENDING_FADE (1.0 / 128)

void tarn_fluid_allocate_sleep(fluid_storage *storage)
{
    const fluid_layout *layout = &storage->layout;
    storage->sleep.monitor = tarn_rest_create(&storage->pool, layout->grid);
    storage->sleep.fade_dye =
        tarn_gpu_kernel(&storage->pool, "fluid/dye/fade_dye.glsl",
                        layout->half_dye ? "HALF_DYE=1" : "HALF_DYE=0", dye_format(layout));
}

void tarn_fluid_wake(tarn_fluid *fluid)
{
    fluid_sleep *sleep = &fluid->storage->sleep;
    rest_wake(&sleep->monitor);
    sleep->dye_left = sleep->displacement_left = 1;
    fluid->shown.lag = 0;
}

static bool has_moving_edge(const tarn_fluid_params *params)
{
    bool moves = false;
    for (int i = 0; i < 4; i++) {
        const fluid_edge edge = tarn_fluid_edge(params, i / 2, i % 2);
        moves |= (edge.kind == TARN_EDGE_WALL || edge.kind == TARN_EDGE_INFLOW) &&
                 (edge.velocity[0] != 0 || edge.velocity[1] != 0);
    }
    return moves;
}

/* Whether anything could set a still fluid moving, or change its dye by more than a fade. The host
 * may draw into the force's texture at any time. */
static bool has_forcing(const tarn_fluid *fluid)
{
    const tarn_fluid_params *params = &fluid->setup.params;
    return !params->sleep || fluid->sources.queued_count > 0 || fluid->sources.emitter_count > 0 ||
           params->stir > 0 || (fluid->setup.force && fluid->setup.force_scale != 0) ||
           (fluid->has_dye && params->dye_diffusion > 0) || has_moving_edge(params) ||
           tarn_obstacles_have_motion(&fluid->obstacles);
}

bool tarn_fluid_stays_asleep(tarn_fluid *fluid)
{
    if (has_forcing(fluid))
        tarn_fluid_wake(fluid);
    return fluid->storage->sleep.monitor.is_asleep;
}

void tarn_fluid_probe_asleep(tarn_fluid *fluid)
{
    bool has_probes = fluid->probes.count > 0;
    if (has_probes)
        tarn_context_begin(fluid->context);
    tarn_fluid_sample_probes(fluid);
    if (has_probes)
        tarn_context_end(fluid->context);
}

static bool dye_fades(const tarn_fluid *fluid)
{
    return fluid->has_dye && fluid->setup.params.dye_fade > 0;
}

static bool picture_returns(const tarn_fluid *fluid)
{
    return fluid->setup.picture_count > 0 && fluid->setup.params.picture_return > 0 &&
           fluid->storage->sleep.displacement_left > NEGLIGIBLE_FRACTION;
}

void tarn_fluid_apply_pending_fade(tarn_fluid *fluid)
{
    fluid_storage *storage = fluid->storage;
    if (fluid->pending_fade > 0)
        tarn_gpu_advance(storage->sleep.fade_dye, &storage->dye,
                         GPU_INPUTS(GPU_FIELD("dye", storage->dye.now),
                                    GPU_FLOATS("fade", (float)exp(-fluid->pending_fade)),
                                    GPU_FLOATS("dither", dither_threshold(fluid->step_count))));
    fluid->pending_fade = 0;
}

static void remove_dye(tarn_fluid *fluid)
{
    tarn_gpu_clear(fluid->context, &fluid->storage->dye.now);
    if (fluid->storage->layout.conserve)
        tarn_gpu_clear(fluid->context, &fluid->storage->mass_fixer.now);
    fluid->has_dye = false;
    fluid->pending_fade = 0;
}

static void accumulate_decay(tarn_fluid *fluid)
{
    fluid_sleep *sleep = &fluid->storage->sleep;
    sleep->dye_left *= exp(-(double)fluid->setup.params.dye_fade * fluid->domain.dt);
    sleep->displacement_left *= exp(-(double)fluid->setup.params.picture_return * fluid->domain.dt);
}

void tarn_fluid_fade_asleep(tarn_fluid *fluid)
{
    bool returns = picture_returns(fluid);
    bool dissolves = tarn_fluid_pictures_fade(fluid);
    bool enters = tarn_fluid_age_pictures(fluid);
    accumulate_decay(fluid);
    if (fluid->has_dye)
        fluid->pending_fade += (double)fluid->setup.params.dye_fade * fluid->domain.dt;
    if (fluid->pending_fade < MAX_PENDING_FADE && !returns && !dissolves && !enters)
        return;

    tarn_gpu_enter(fluid->context, "tarn: fluid asleep");
    if (fluid->has_dye && fluid->storage->sleep.dye_left < NEGLIGIBLE_FRACTION)
        remove_dye(fluid);
    tarn_fluid_apply_pending_fade(fluid);
    if (returns)
        tarn_fluid_advect_pictures(fluid);
    tarn_fluid_composite_dye(fluid);
    tarn_gpu_leave(fluid->context);
    if (enters)
        tarn_fluid_wake(fluid);
}

/* The velocity is zeroed, so that probes and whatever reads its texture come to rest too. */
void tarn_fluid_check_rest(tarn_fluid *fluid)
{
    const gpu_field *velocity = &fluid->storage->velocity.now;
    accumulate_decay(fluid);
    if (has_forcing(fluid))
        tarn_fluid_wake(fluid);
    else if (tarn_rest_check(&fluid->storage->sleep.monitor, fluid->context, velocity,
                             fluid->setup.params.sleep_speed, INFINITY)) {
        tarn_gpu_clear(fluid->context, velocity);
        restart_maps(fluid->storage);
    }
}

tarn_activity tarn_fluid_activity(const tarn_fluid *fluid)
{
    if (!fluid->storage->sleep.monitor.is_asleep || has_forcing(fluid))
        return TARN_AWAKE;
    bool changes = dye_fades(fluid) || picture_returns(fluid) || tarn_fluid_pictures_wait(fluid) ||
                   tarn_fluid_pictures_fade(fluid);
    return changes ? TARN_ASLEEP_ANIMATED : TARN_ASLEEP;
}
