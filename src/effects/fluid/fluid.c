/* Create, step, reset and destroy. The method is Stam, "Stable Fluids" (1999), on the staggered
 * (MAC) grid of Harlow and Welch (1965). */
#include "core/clock.h"
#include "effects/effect.h"
#include "effects/fluid/probes.h"
#include "effects/fluid/sleep.h"
#include "effects/fluid/solver/dye.h"
#include "effects/fluid/solver/project.h"
#include "effects/fluid/solver/velocity.h"
#include "effects/fluid/solver/vorticity_map.h"
#include "effects/fluid/sources/picture.h"
#include "effects/fluid/storage.h"

#include <stdlib.h>
#include <string.h>

static const char *const STAGE_NAMES[] = {"advect", "forces", "project", "dye"};

static void advect(tarn_fluid *fluid)
{
    if (fluid->storage->layout.flow_map)
        tarn_fluid_predict_velocity(fluid);
    else
        tarn_fluid_advect_velocity(fluid);
}

static void accelerate(tarn_fluid *fluid, double dt)
{
    tarn_sources_gather(&fluid->sources, &fluid->setup.params, dt);
    tarn_fluid_apply_forces(fluid);
    tarn_fluid_diffuse_velocity(fluid);
}

static void project(tarn_fluid *fluid)
{
    tarn_fluid_project(fluid);
    tarn_fluid_correct_vorticity(fluid);
    tarn_fluid_sample_probes(fluid);
}

static void transport_dye(tarn_fluid *fluid)
{
    tarn_fluid_advect_dye(fluid);
    tarn_fluid_add_dye(fluid);
    tarn_fluid_diffuse_dye(fluid);
    tarn_fluid_advect_pictures(fluid);
}

static void finish_step(tarn_fluid *fluid)
{
    if (tarn_fluid_age_pictures(fluid))
        tarn_fluid_wake(fluid);
    tarn_fluid_composite_dye(fluid);
    tarn_fluid_check_rest(fluid);
    tarn_sources_finish(&fluid->sources);
    fluid->storage->solid.moved = false;
}

static void run_stage(tarn_fluid *fluid, tarn_fluid_stage stage, double dt)
{
    switch (stage) {
    case TARN_FLUID_STAGE_ADVECT:
        advect(fluid);
        break;
    case TARN_FLUID_STAGE_FORCES:
        accelerate(fluid, dt);
        break;
    case TARN_FLUID_STAGE_PROJECT:
        project(fluid);
        break;
    case TARN_FLUID_STAGE_DYE:
        transport_dye(fluid);
        finish_step(fluid);
        break;
    }
}

/* It makes no GL call unless there are probes, or something fades. */
static void run_stage_asleep(tarn_fluid *fluid, tarn_fluid_stage stage)
{
    if (stage == TARN_FLUID_STAGE_PROJECT)
        tarn_fluid_probe_asleep(fluid);
    if (stage == TARN_FLUID_STAGE_DYE)
        tarn_fluid_fade_asleep(fluid);
}

tarn_status tarn_fluid_step_stage(tarn_fluid *fluid, tarn_fluid_stage stage, double dt)
{
    tarn_error *error = tarn_gpu_error(fluid->context);
    tarn_status status = tarn_check_step(dt, error);
    if (!status && stage != fluid->next_stage)
        status = tarn_fail(error, TARN_ERROR_INVALID,
                           "the fluid's stages run in order, and %s is next; for a pass alone, see "
                           "tarn/fluid_passes.h",
                           STAGE_NAMES[fluid->next_stage]);
    if (!status && stage <= TARN_FLUID_STAGE_FORCES)
        status = tarn_gpu_check_texture(fluid->context, "force", fluid->setup.force, NULL, error);
    if (status)
        return tarn_gpu_report(fluid->context, status);

    fluid->domain.dt = (float)dt;
    fluid->shown = (draw_time){.step = stage == TARN_FLUID_STAGE_DYE ? (float)dt : 0};
    if (tarn_fluid_stays_asleep(fluid)) {
        run_stage_asleep(fluid, stage);
    } else {
        char group[32] = "tarn: fluid ";
        strncat(group, STAGE_NAMES[stage], sizeof group - strlen(group) - 1);
        tarn_gpu_enter(fluid->context, group);
        tarn_fluid_apply_pending_fade(fluid);
        run_stage(fluid, stage, dt);
        tarn_gpu_leave(fluid->context);
    }
    fluid->step_count += stage == TARN_FLUID_STAGE_DYE;
    fluid->next_stage = (tarn_fluid_stage)(((int)stage + 1) % COUNT_OF(STAGE_NAMES));
    return TARN_OK;
}

tarn_status tarn_fluid_step(tarn_fluid *fluid, double dt)
{
    tarn_status status = TARN_OK;
    bool is_awake = !tarn_fluid_stays_asleep(fluid);
    if (is_awake)
        tarn_context_begin(fluid->context);
    for (int stage = 0; stage < COUNT_OF(STAGE_NAMES) && !status; stage++)
        status = tarn_fluid_step_stage(fluid, (tarn_fluid_stage)stage, dt);
    if (is_awake)
        tarn_context_end(fluid->context);
    return status;
}

tarn_fluid *tarn_fluid_create(tarn_context *context, const tarn_fluid_params *params,
                              tarn_error *error)
{
    tarn_fluid *fluid = effect_allocate(context, sizeof *fluid, error);
    if (!fluid)
        return NULL;
    fluid->context = context;
    if (tarn_sources_reserve(&fluid->sources, tarn_gpu_error(context)) ||
        tarn_fluid_set_params(fluid, params)) {
        tarn_fluid_destroy(fluid);
        return effect_fail(context, error);
    }
    return fluid;
}

void tarn_fluid_destroy(tarn_fluid *fluid)
{
    if (!fluid)
        return;
    tarn_fluid_free_storage(fluid->storage);
    tarn_gpu_pool_release(&fluid->probes.pool);
    for (int i = 0; i < fluid->setup.picture_count; i++)
        tarn_gpu_pool_release(&fluid->pictures[i].pool);
    tarn_sources_free(&fluid->sources);
    free(fluid);
}

void tarn_fluid_reset(tarn_fluid *fluid)
{
    fluid_storage *storage = fluid->storage;
    const gpu_field *state[] = {&storage->velocity.now, &storage->pressure.now, &storage->dye.now,
                                &storage->mass_fixer.now};
    tarn_context_begin(fluid->context);
    for (int i = 0; i < COUNT_OF(state); i++) {
        if (state[i]->texture)
            tarn_gpu_clear(fluid->context, state[i]);
    }
    for (int i = 0; i < fluid->setup.picture_count; i++)
        tarn_fluid_restart_picture(fluid, i);
    tarn_fluid_composite_dye(fluid);
    tarn_context_end(fluid->context);

    restart_maps(storage);
    tarn_sources_reset(&fluid->sources);
    memset(fluid->probes.slot_counts, 0, sizeof fluid->probes.slot_counts);
    tarn_fluid_wake(fluid);
    fluid->has_dye = false;
    fluid->pending_fade = 0;
    fluid->step_count = 0;
    fluid->shown = (draw_time){0};
    fluid->next_stage = TARN_FLUID_STAGE_ADVECT;
}
