/* Create, step, reset and destroy; the parameters and the colliders. */
#include "core/clock.h"
#include "core/table.h"
#include "effects/effect.h"
#include "effects/sph/draw.h"
#include "effects/sph/step.h"
#include "effects/sph/storage.h"
#include "effects/sph/tank.h"
#include "effects/sph/tuning.h"

#define SHADOW_TEXELS 320

static void create_shared_parts(tarn_sph *sph)
{
    gpu_pool *pool = &sph->pool;
    sph_programs *programs = &sph->programs;
    programs->insert = tarn_gpu_compute(pool, "sph/insert.comp", NULL);
    programs->rebin = tarn_gpu_compute(pool, "sph/rebin.comp", NULL);
    programs->forces = tarn_gpu_compute(pool, "sph/forces.comp", NULL);
    programs->sum_cells = tarn_gpu_compute(pool, "sph/scan.comp", "SUMS=1");
    programs->scan_cells = tarn_gpu_compute(pool, "sph/scan.comp", "SUMS=0");
    programs->scatter = tarn_gpu_compute(pool, "sph/scatter.comp", NULL);
    programs->reorder = tarn_gpu_compute(pool, "sph/reorder.comp", NULL);
    programs->density = tarn_gpu_compute(pool, "sph/density.comp", NULL);
    programs->anisotropy_and_foam = tarn_gpu_compute(pool, "sph/anisotropy_and_foam.comp", NULL);
    programs->host_cells = tarn_gpu_compute(pool, "sph/host_cells.comp", NULL);

    programs->splat_surface = tarn_gpu_compute(pool, "sph/draw/splat_surface.comp", NULL);
    programs->splat_spray = tarn_gpu_compute(pool, "sph/draw/splat_spray.comp", NULL);
    programs->splat_thickness = tarn_gpu_compute(pool, "sph/draw/splat_thickness.comp", NULL);
    programs->resolve =
        tarn_gpu_compute_kernel(pool, "sph/draw/resolve.glsl", NULL, GPU_R32F, GPU_RGBA16F);
    programs->resolve_thickness = tarn_gpu_compute_kernel(pool, "sph/draw/resolve_thickness.glsl",
                                                          NULL, GPU_RGBA16F, GPU_NO_FORMAT);
    programs->smooth = tarn_gpu_kernel(pool, "sph/draw/smooth.glsl", NULL, GPU_R32F);
    programs->blur_thickness =
        tarn_gpu_kernel(pool, "sph/draw/blur_thickness.glsl", NULL, GPU_RGBA16F);
    programs->surface = tarn_gpu_program(pool, "common/screen.vert", "sph/draw/surface.frag", NULL);
    programs->spray = tarn_gpu_program(pool, "common/screen.vert", "sph/draw/spray.frag", NULL);
    programs->shadow = tarn_gpu_program(pool, "common/screen.vert", "sph/draw/shadow.frag", NULL);
    sph->shadow_thickness = tarn_sph_thickness_create(pool, SHADOW_TEXELS, SHADOW_TEXELS);
}

static void allocate_dry(tarn_context *context, const void *params)
{
    tarn_sph sph = {.pool = tarn_gpu_pool(context)};
    create_shared_parts(&sph);
    tarn_storage_create(context, params);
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
    return tarn_gpu_dry_run(allocate_dry, &ours);
}

static tarn_status move_to_new_storage(tarn_sph *sph, const tarn_sph_params *params)
{
    particle_arrays particles = {0};
    sph_storage made = tarn_storage_create(sph->context, params);
    tarn_status status = tarn_gpu_pool_check(&made.pool);
    if (!status)
        status = tarn_particles_download(sph, false, &particles);
    if (!status) {
        SWAP(sph_storage, sph->storage, made);
        sph->params = *params;
        sph->tuning = tarn_sph_tune(sph);
        tarn_particles_upload(sph, &particles);
    }
    tarn_storage_destroy(&made);
    tarn_particles_free(&particles);
    return status;
}

tarn_status tarn_sph_set_params(tarn_sph *sph, const tarn_sph_params *params)
{
    const tarn_sph_params *old = &sph->params;
    tarn_sph_params ours;
    tarn_status status =
        tarn_params_import(tarn_sph_table(), params, &ours, tarn_gpu_error(sph->context));
    if (!status && (ours.spacing != old->spacing || ours.max_particles != old->max_particles ||
                    !glms_vec3_eqv(vector_load(ours.tank), vector_load(old->tank)))) {
        tarn_context_begin(sph->context);
        status = move_to_new_storage(sph, &ours);
        tarn_context_end(sph->context);
    }
    if (!status) {
        sph->params = ours;
        float old_speed = sph->tuning.sound_speed;
        sph->tuning = tarn_sph_tune(sph);
        if (sph->tuning.sound_speed > old_speed && sph->storage.bound > 0)
            tarn_sph_keep_pressure(sph, old_speed);
    }
    return tarn_gpu_report(sph->context, status);
}

tarn_status tarn_sph_get_params(const tarn_sph *sph, tarn_sph_params *params)
{
    return tarn_gpu_report(sph->context, tarn_params_export(tarn_sph_table(), &sph->params, params,
                                                            tarn_gpu_error(sph->context)));
}

tarn_sph *tarn_sph_create(tarn_context *context, const tarn_sph_params *params, tarn_error *error)
{
    tarn_sph *sph = effect_allocate(context, sizeof *sph, error);
    if (!sph)
        return NULL;
    sph->context = context;
    tarn_sph_precompile(context, params, NULL);
    sph->pool = tarn_gpu_pool(context);
    sph->tank = sph->goal = POSE_AT_REST;
    tarn_context_begin(context);
    tarn_gpu_require_compute(&sph->pool, "particle liquid");
    create_shared_parts(sph);
    tarn_status status = tarn_gpu_report(context, tarn_gpu_pool_check(&sph->pool));
    tarn_context_end(context);
    if (status || tarn_sph_set_params(sph, params)) {
        tarn_sph_destroy(sph);
        return effect_refuse(context, error);
    }
    tarn_sph_reset(sph);
    return sph;
}

void tarn_sph_destroy(tarn_sph *sph)
{
    if (!sph)
        return;
    tarn_storage_destroy(&sph->storage);
    tarn_gpu_pool_release(&sph->screen.pool);
    tarn_gpu_pool_release(&sph->pool);
    free(sph);
}

void tarn_sph_reset(tarn_sph *sph)
{
    sph->random = random_start(sph->params.seed, 0);
    sph->time = sph->next_id = sph->step_count = 0;
    sph->drain_count = sph->push_count = sph->storage.bound = 0;
    sph->is_placed = false;
    sph->tank = sph->goal = sph->path.is_active ? sph->path.latest : sph->goal;
    sph->path = (trajectory){0};
    tarn_context_begin(sph->context);
    tarn_sph_rebuild_grid(sph, 0, glms_mat4_identity());
    tarn_context_end(sph->context);
}

tarn_status tarn_sph_set_colliders(tarn_sph *sph, const tarn_collider *colliders, int count)
{
    tarn_collider ours[TARN_SPH_MAX_COLLIDERS];
    tarn_status status =
        tarn_params_import_array(tarn_collider_table(), colliders, count, TARN_SPH_MAX_COLLIDERS,
                                 ours, tarn_gpu_error(sph->context));
    if (!status) {
        memcpy(sph->colliders, ours, (size_t)count * sizeof *ours);
        sph->collider_count = count;
        sph->tuning = tarn_sph_tune(sph);
    }
    return tarn_gpu_report(sph->context, status);
}

tarn_status tarn_sph_step(tarn_sph *sph, double dt)
{
    if (tarn_check_step(dt, tarn_gpu_error(sph->context)))
        return tarn_gpu_report(sph->context, TARN_ERROR_INVALID);
    tarn_tank_plan_step(sph, dt);
    if (sph->storage.bound > 0) {
        tarn_gpu_enter(sph->context, "tarn: sph step");
        tarn_sph_advance(sph, dt);
        tarn_gpu_leave(sph->context);
    }
    sph->tank = sph->goal;
    sph->time += dt;
    sph->step_count++;
    sph->drain_count = sph->push_count = 0;
    return TARN_OK;
}
