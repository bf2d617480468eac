/* Creates and steps a spill. */
#include "core/clock.h"
#include "effects/bottle/pouring/contents.h"
#include "effects/bottle/spill/draw.h"
#include "effects/bottle/spill/falling.h"
#include "effects/bottle/spill/jets.h"
#include "effects/bottle/spill/puddles.h"
#include "effects/effect.h"

#define MAX_SUBSTEP (1.0 / 240)
#define SPILL_STREAM 0x7370696c

static void allocate_dry(tarn_context *context, const void *params)
{
    (void)params;
    tarn_spill_drawing_create(context);
}

tarn_status tarn_spill_precompile(tarn_context *context, const tarn_spill_params *params,
                                  tarn_error *error)
{
    return effect_precompile(context, tarn_spill_table(), params, &(tarn_spill_params){0},
                             allocate_dry, error);
}

tarn_spill *tarn_spill_create(tarn_context *context, const tarn_spill_params *params,
                              tarn_error *error)
{
    tarn_spill *spill = effect_allocate(context, sizeof *spill, error);
    if (!spill)
        return NULL;
    spill->context = context;
    spill->drawing.pool = tarn_gpu_pool(context);
    tarn_spill_precompile(context, params, NULL);
    if (tarn_spill_set_params(spill, params) || tarn_spill_drawing_start(spill)) {
        tarn_spill_destroy(spill);
        return effect_fail(context, error);
    }
    tarn_spill_reset(spill);
    return spill;
}

void tarn_spill_destroy(tarn_spill *spill)
{
    if (!spill)
        return;
    tarn_gpu_pool_release(&spill->drawing.pool);
    free(spill->drawing.staged);
    free(spill);
}

tarn_status tarn_spill_set_params(tarn_spill *spill, const tarn_spill_params *params)
{
    tarn_spill_params ours;
    tarn_status status =
        tarn_params_import(tarn_spill_table(), params, &ours, tarn_gpu_error(spill->context));
    if (!status)
        spill->params = ours;
    return tarn_gpu_report(spill->context, status);
}

tarn_status tarn_spill_get_params(const tarn_spill *spill, tarn_spill_params *params)
{
    return tarn_gpu_export(spill->context, tarn_spill_table(), &spill->params, params);
}

void tarn_spill_reset(tarn_spill *spill)
{
    memset(spill->jets, 0, sizeof spill->jets);
    for (int i = 0; i < MAX_JETS; i++)
        spill->jets[i].source = NO_VESSEL;
    spill->random = random_start(spill->params.seed, SPILL_STREAM);
    spill->drop_count = spill->puddle_count = spill->landing_count = 0;
    spill->time = spill->landed = 0;
    spill->puddles_move = false;
    spill->shown = (draw_time){0};
}

void tarn_spill_set_ground(tarn_spill *spill, tarn_ground_function ground, void *user)
{
    spill->ground = ground;
    spill->ground_user = user;
}

tarn_status tarn_spill_step(tarn_spill *spill, tarn_bottle *const *bottles, int count, double dt)
{
    tarn_error *error = tarn_gpu_error(spill->context);
    bool is_array = count == 0 || (count > 0 && bottles);
    if (!is_array)
        tarn_fail(error, TARN_ERROR_INVALID, "the array of %d bottles is %s", count,
                  count < 0 ? "of a negative length" : "NULL");
    if (!is_array || tarn_check_step(dt, error))
        return tarn_gpu_report(spill->context, TARN_ERROR_INVALID);

    spill->bottles = bottles;
    spill->bottle_count = count;
    spill->landing_count = 0;
    tarn_jets_begin_step(spill, (float)dt);
    int substeps = count_substeps(dt, MAX_SUBSTEP);
    for (int i = 0; i < substeps; i++) {
        tarn_drops_step(spill, (float)(dt / substeps));
        tarn_jets_step(spill, (float)i / (float)substeps, (float)(i + 1) / (float)substeps,
                       (float)(dt / substeps));
    }
    tarn_puddles_step(spill, (float)dt);
    for (int i = 0; i < count; i++) {
        if (bottles[i] && bottles[i]->needs_refit)
            tarn_contents_refit(bottles[i]);
    }
    spill->bottles = NULL;
    spill->bottle_count = 0;
    spill->time += dt;
    spill->shown = (draw_time){.step = (float)dt};
    return TARN_OK;
}

tarn_status tarn_spill_interpolate(tarn_spill *spill, double fraction)
{
    return tarn_gpu_report(spill->context, tarn_draw_time_set(&spill->shown, fraction,
                                                              tarn_gpu_error(spill->context)));
}

tarn_activity tarn_spill_activity(const tarn_spill *spill)
{
    bool is_awake = spill->drop_count > 0 || spill->puddles_move;
    for (int i = 0; i < MAX_JETS; i++)
        is_awake |= spill->jets[i].source != NO_VESSEL;
    return is_awake ? TARN_AWAKE : TARN_ASLEEP;
}
