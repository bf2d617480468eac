/* Create, step, reset and destroy; and the parameters. */
#include "core/clock.h"
#include "core/table.h"
#include "effects/effect.h"
#include "effects/sph/draw/draw.h"
#include "effects/sph/draw/level_set.h"
#include "effects/sph/reports.h"
#include "effects/sph/solids/colliders.h"
#include "effects/sph/sort.h"
#include "effects/sph/step.h"
#include "effects/sph/storage.h"
#include "effects/sph/tank.h"
#include "effects/sph/tuning.h"

static bool uses_buffers(const tarn_context *context, const tarn_sph_params *params)
{
    return params->backend == TARN_BACKEND_AUTO ? tarn_gpu_has_buffers(context)
                                                : params->backend == TARN_BACKEND_COMPUTE;
}

static void create_shared_parts(tarn_sph *sph)
{
    sph->programs.anisotropy_and_foam =
        tarn_gpu_array_pass(&sph->pool, "sph/anisotropy_and_foam.glsl", NULL, sph->on_buffers);
    tarn_sort_create(sph);
    tarn_colliders_create(sph);
    tarn_reports_create(sph);
    tarn_sph_create_drawing(sph);
}

static void allocate_dry(tarn_context *context, const void *params)
{
    tarn_sph sph = {.context = context,
                    .params = *(const tarn_sph_params *)params,
                    .pool = tarn_gpu_pool(context),
                    .on_buffers = uses_buffers(context, params)};
    create_shared_parts(&sph);
    tarn_storage_create(context, params, sph.on_buffers);
    if (sph.params.style == TARN_SPH_TRACED)
        tarn_level_set_allocate_dry(&sph);
}

tarn_status tarn_sph_precompile(tarn_context *context, const tarn_sph_params *params,
                                tarn_error *error)
{
    return effect_precompile(context, tarn_sph_table(), params, &(tarn_sph_params){0}, allocate_dry,
                             error);
}

uint64_t tarn_sph_estimate_memory(const tarn_sph_params *params)
{
    tarn_sph_params ours;
    if (tarn_params_import(tarn_sph_table(), params, &ours, NULL))
        return 0;
    if (ours.backend == TARN_BACKEND_AUTO)
        ours.backend = TARN_BACKEND_COMPUTE;
    return tarn_gpu_dry_run(allocate_dry, &ours);
}

static bool needs_new_storage(const tarn_sph *sph, const tarn_sph_params *params)
{
    const tarn_sph_params *old = &sph->params;
    return params->spacing != old->spacing || params->max_particles != old->max_particles ||
           params->walls != old->walls ||
           !glms_vec3_eqv(vector_load(params->tank), vector_load(old->tank)) ||
           tarn_sph_tune(params, 0).is_thick != sph->tuning.is_thick;
}

static void apply_params(tarn_sph *sph, const tarn_sph_params *params)
{
    sph->params = *params;
    tarn_colliders_update(sph);
}

static tarn_status move_to_new_storage(tarn_sph *sph, const tarn_sph_params *params)
{
    particle_arrays particles = {0};
    sph_storage created = tarn_storage_create(sph->context, params, sph->on_buffers);
    tarn_status status = tarn_gpu_pool_check(&created.pool);
    if (!status && sph->solids.any_is_measured)
        status = tarn_colliders_check_storage(sph, &created, params);
    if (!status)
        status = tarn_particles_download(sph, false, &particles);
    if (!status) {
        SWAP(sph_storage, sph->storage, created);
        apply_params(sph, params);
        status = tarn_particles_upload(sph, &particles);
    }
    tarn_storage_destroy(&created);
    tarn_particles_free(&particles);
    return status;
}

tarn_status tarn_sph_set_params(tarn_sph *sph, const tarn_sph_params *params)
{
    tarn_sph_params ours;
    tarn_status status =
        tarn_params_import(tarn_sph_table(), params, &ours, tarn_gpu_error(sph->context));
    ours.backend = sph->params.backend;
    if (!status && needs_new_storage(sph, &ours)) {
        tarn_context_begin(sph->context);
        status = move_to_new_storage(sph, &ours);
        tarn_context_end(sph->context);
    }
    if (!status) {
        float old_speed = sph->tuning.sound_speed;
        apply_params(sph, &ours);
        if (sph->tuning.sound_speed > old_speed && sph->storage.bound > 0)
            tarn_sph_keep_pressure(sph, old_speed);
    }
    return tarn_gpu_report(sph->context, status);
}

tarn_status tarn_sph_get_params(const tarn_sph *sph, tarn_sph_params *params)
{
    return tarn_gpu_export(sph->context, tarn_sph_table(), &sph->params, params);
}

static tarn_status choose_backend(tarn_sph *sph, const tarn_sph_params *params)
{
    tarn_error *error = tarn_gpu_error(sph->context);
    tarn_sph_params ours;
    if (tarn_params_import(tarn_sph_table(), params, &ours, error))
        return TARN_ERROR_INVALID;
    sph->params.backend = ours.backend;
    sph->on_buffers = uses_buffers(sph->context, &ours);
    if (sph->on_buffers && !tarn_gpu_has_buffers(sph->context))
        return tarn_fail(error, TARN_ERROR_UNSUPPORTED,
                         "sph.backend is compute, which needs GL 4.3 or GLES 3.1 with 8 storage "
                         "buffers in a shader, and this context is %s",
                         tarn_context_gl_version(sph->context));
    return TARN_OK;
}

tarn_sph *tarn_sph_create(tarn_context *context, const tarn_sph_params *params, tarn_error *error)
{
    tarn_sph *sph = effect_allocate(context, sizeof *sph, error);
    if (!sph)
        return NULL;
    sph->context = context;
    sph->pool = tarn_gpu_pool(context);
    sph->tank = sph->goal = POSE_IDENTITY;
    tarn_status status = choose_backend(sph, params);
    if (!status) {
        tarn_sph_precompile(context, params, NULL);
        tarn_context_begin(context);
        create_shared_parts(sph);
        status = tarn_gpu_pool_check(&sph->pool);
        tarn_context_end(context);
    }
    if (tarn_gpu_report(context, status) || tarn_sph_set_params(sph, params)) {
        tarn_sph_destroy(sph);
        return effect_fail(context, error);
    }
    tarn_sph_reset(sph);
    return sph;
}

void tarn_sph_destroy(tarn_sph *sph)
{
    if (!sph)
        return;
    tarn_storage_destroy(&sph->storage);
    tarn_colliders_destroy(&sph->solids);
    tarn_gpu_pool_release(&sph->screen.pool);
    tarn_gpu_pool_release(&sph->level_set.pool);
    tarn_gpu_pool_release(&sph->lamp_view.pool);
    tarn_gpu_pool_release(&sph->pool);
    free(sph);
}

void tarn_sph_reset(tarn_sph *sph)
{
    sph->random = random_start(sph->params.seed, 0);
    sph->time = sph->next_id = sph->step_count = 0;
    sph->drain_count = sph->push_count = sph->nozzle_count = sph->storage.bound = 0;
    sph->is_placed = sph->has_sink = false;
    sph->motion = (tank_motion){0};
    sph->shown = (draw_time){0};
    tarn_colliders_restart(&sph->solids);
    tarn_reports_clear(&sph->reports);
    sph->tank = sph->goal = sph->path.is_active ? sph->path.latest : sph->goal;
    sph->path = (trajectory){0};
    tarn_context_begin(sph->context);
    tarn_sph_rebuild_grid(sph, glms_mat4_identity(), &(sph_additions){0});
    tarn_context_end(sph->context);
}

tarn_status tarn_sph_step(tarn_sph *sph, double dt)
{
    if (tarn_check_step(dt, tarn_gpu_error(sph->context)))
        return tarn_gpu_report(sph->context, TARN_ERROR_INVALID);
    tarn_tank_plan_step(sph, dt);
    sph->earlier = sph->tank;
    tarn_gpu_enter(sph->context, "tarn: sph step");
    if (sph->storage.bound > 0 || sph->solids.any_is_measured)
        tarn_sph_advance(sph, dt);
    tarn_status status = tarn_reports_collect(sph);
    tarn_gpu_leave(sph->context);
    sph->tank = sph->goal;
    sph->shown = (draw_time){.step = (float)dt};
    sph->time += dt;
    sph->step_count++;
    sph->drain_count = sph->push_count = sph->nozzle_count = 0;
    sph->has_sink = false;
    return tarn_gpu_report(sph->context, status);
}

tarn_status tarn_sph_interpolate(tarn_sph *sph, double fraction)
{
    return tarn_gpu_report(sph->context,
                           tarn_draw_time_set(&sph->shown, fraction, tarn_gpu_error(sph->context)));
}
