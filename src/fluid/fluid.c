/* The life of a fluid, and its step: Stam, "Stable Fluids" (1999), on the staggered grid of Harlow
 * and Welch (1965). */
#include "common/effect.h"
#include "core/clock.h"
#include "core/table.h"
#include "fluid/state.h"

#include <stdlib.h>
#include <string.h>

static void step(tarn_fluid *fluid)
{
    tarn_fluid_advect_velocity(fluid);
    tarn_fluid_apply_forces(fluid);
    tarn_fluid_diffuse_velocity(fluid);
    tarn_fluid_project(fluid);
    tarn_fluid_advect_dye(fluid);
    tarn_fluid_add_dye(fluid);
    tarn_fluid_diffuse_dye(fluid);
    tarn_fluid_advect_picture(fluid);
    tarn_fluid_sample_probes(fluid);
}

tarn_status tarn_fluid_step(tarn_fluid *fluid, double dt)
{
    if (tarn_check_step(dt, tarn_gpu_error(fluid->context)))
        return tarn_gpu_report(fluid->context, TARN_ERROR_INVALID);

    fluid->domain.dt = (float)dt;
    tarn_sources_gather(&fluid->sources, &fluid->setup.params, dt);
    tarn_context_begin(fluid->context);
    step(fluid);
    tarn_context_end(fluid->context);
    fluid->sources.dab_count = 0;
    fluid->storage->solid.moved = false;
    return TARN_OK;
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
        return effect_refuse(context, error);
    }
    return fluid;
}

void tarn_fluid_destroy(tarn_fluid *fluid)
{
    if (!fluid)
        return;
    tarn_fluid_free_storage(fluid->storage);
    tarn_gpu_pool_release(&fluid->probes.pool);
    tarn_gpu_pool_release(&fluid->picture_pool);
    tarn_sources_free(&fluid->sources);
    free(fluid);
}

tarn_status tarn_fluid_set_params(tarn_fluid *fluid, const tarn_fluid_params *params)
{
    fluid_setup setup = fluid->setup;
    tarn_status status = tarn_fluid_import(params, &setup.params, tarn_gpu_error(fluid->context));
    return tarn_gpu_report(fluid->context, status ? status : tarn_fluid_apply_setup(fluid, &setup));
}

tarn_status tarn_fluid_get_params(const tarn_fluid *fluid, tarn_fluid_params *params)
{
    return tarn_gpu_report(fluid->context, tarn_params_export(tarn_fluid_table(), &fluid->setup.params,
                                                              params, tarn_gpu_error(fluid->context)));
}

tarn_status tarn_fluid_set_force(tarn_fluid *fluid, uint32_t texture, float scale)
{
    fluid_setup setup = fluid->setup;
    setup.force = texture;
    setup.force_scale = scale;
    tarn_status status = isfinite(scale) ? tarn_fluid_apply_setup(fluid, &setup)
                                         : tarn_fail(tarn_gpu_error(fluid->context), TARN_ERROR_INVALID,
                                                     "the force's scale is %g; it must be finite", scale);
    return tarn_gpu_report(fluid->context, status);
}

void tarn_fluid_reset(tarn_fluid *fluid)
{
    fluid_storage *storage = fluid->storage;
    const gpu_field *state[] = {&storage->velocity.now, &storage->pressure.now, &storage->dye.now,
                                &storage->ledger.now, &storage->origin.now};
    tarn_context_begin(fluid->context);
    for (int i = 0; i < COUNT_OF(state); i++) {
        if (state[i]->texture)
            tarn_gpu_clear(fluid->context, state[i]);
    }
    tarn_fluid_show_picture(fluid);
    tarn_context_end(fluid->context);

    tarn_sources_reset(&fluid->sources);
    memset(fluid->probes.slot_counts, 0, sizeof fluid->probes.slot_counts);
    fluid->has_dye = false;
}
