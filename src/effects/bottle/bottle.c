/* Creates, configures, moves and steps a bottle. */
#include "core/clock.h"
#include "core/table.h"
#include "effects/bottle/interpolate.h"
#include "effects/bottle/pouring/contents.h"
#include "effects/bottle/sleep.h"
#include "effects/effect.h"

#define MAX_SUBSTEP (1.0 / 30)      /* a longer step is split */
#define MAX_SLOSH_STEP (1.0f / 240) /* breaking and foaming need this to converge */
#define CHOP 0.2f                   /* the agitation whose waves are like those of a full churn */
#define PHOTON_SIDE 88
#define REFIT_ANGLE 0.03f /* radians */

static tarn_status report_failure(const tarn_bottle *bottle)
{
    return tarn_gpu_report(bottle->context, tarn_context_error(bottle->context)->status);
}

tarn_status tarn_bottle_set_foam_texture(tarn_bottle *bottle, uint32_t texture, int width,
                                         int height)
{
    foam_texture *foam = tarn_foam_acquire(bottle->context, texture, width, height);
    if (!foam)
        return tarn_context_error(bottle->context)->status;
    tarn_foam_release(bottle->foam);
    bottle->foam = foam;
    bottle_wake(bottle);
    return TARN_OK;
}

static void settle_neck(tarn_bottle *bottle)
{
    tarn_neck_step(&bottle->neck, &bottle->vessel->mouth, &bottle->slosh, slosh_inputs_of(bottle),
                   0, INFINITY);
}

static void place_surface(tarn_bottle *bottle)
{
    bottle_wake(bottle);
    bottle->shown = (draw_time){0};
    tarn_slosh_fit_plane(&bottle->slosh, slosh_inputs_of(bottle));
    settle_neck(bottle);
    tarn_film_dry(&bottle->film, &bottle->slosh, half_size_of(bottle));
}

static bool use_shape(tarn_bottle *bottle, const tarn_bottle_params *params)
{
    vessel *shape = tarn_vessel_of_shape(bottle->context, params);
    if (shape) {
        tarn_vessel_release(bottle->built_in);
        bottle->vessel = bottle->built_in = shape;
    }
    return shape;
}

tarn_status tarn_bottle_set_mesh(tarn_bottle *bottle, const float *positions, int vertex_count,
                                 const uint32_t *indices, int triangle_count)
{
    mesh_arrays arrays = {positions, indices, vertex_count, triangle_count};
    vessel *mesh = triangle_count ? tarn_vessel_of_mesh(bottle->context, arrays) : NULL;
    if (triangle_count ? !mesh : !use_shape(bottle, &bottle->params))
        return report_failure(bottle);
    tarn_vessel_release(bottle->mesh);
    bottle->mesh = mesh;
    bottle->vessel = mesh ? mesh : bottle->built_in;
    place_surface(bottle);
    return TARN_OK;
}

static bottle_tracer create_tracer(tarn_context *context)
{
    bottle_tracer tracer = {.pool = tarn_gpu_pool(context)};
    gpu_pool *pool = &tracer.pool;
    for (int i = 0; i < 2; i++)
        tracer.views[i] = tarn_gpu_program(pool, "bottle/traced/traced.vert",
                                           "bottle/traced/traced.frag", i ? "FROTH=1" : "FROTH=0");
    tracer.silhouette =
        tarn_gpu_program(pool, "bottle/vessel.vert", "bottle/traced/silhouette.frag", NULL);
    tracer.trace_photons =
        tarn_gpu_program(pool, "bottle/vessel.vert", "bottle/traced/photons.frag", NULL);
    tracer.splat_photons =
        tarn_gpu_program(pool, "bottle/traced/caustics.vert", "bottle/traced/caustics.frag", NULL);
    tracer.photons = tarn_gpu_field(pool, "photons", PHOTON_SIDE, PHOTON_SIDE, GPU_RGBA16F);
    return tracer;
}

static bool use_style(tarn_bottle *bottle, const tarn_bottle_params *params)
{
    if (params->style != TARN_BOTTLE_TRACED)
        return true;
    if (!bottle->mesh && params->glass_thickness > 0 &&
        !tarn_glassware_fit(&bottle->glass, bottle->context, params, bottle->motion.scale))
        return false;
    if (bottle->tracer.silhouette)
        return true;
    tarn_context_begin(bottle->context);
    bottle_tracer tracer = create_tracer(bottle->context);
    bool ok = tarn_gpu_pool_check(&tracer.pool) == TARN_OK;
    tarn_context_end(bottle->context);
    if (ok)
        bottle->tracer = tracer;
    return ok;
}

tarn_status tarn_bottle_set_params(tarn_bottle *bottle, const tarn_bottle_params *params)
{
    const tarn_bottle_params *old = &bottle->host_params;
    tarn_bottle_params imported;
    tarn_status status =
        tarn_params_import(tarn_bottle_table(), params, &imported, tarn_gpu_error(bottle->context));
    if (status)
        return tarn_gpu_report(bottle->context, status);
    bool is_reshaped =
        !bottle->mesh && (imported.shape != old->shape || imported.radius != old->radius ||
                          imported.height != old->height);
    if (!use_style(bottle, &imported) || (is_reshaped && !use_shape(bottle, &imported)))
        return report_failure(bottle);

    if (!same_bytes(&imported, old, sizeof imported))
        bottle_wake(bottle);
    bool is_refilled = imported.fill != old->fill;
    tarn_contents_set_params(bottle, &imported);
    tarn_slosh_fit_plane(&bottle->slosh, slosh_inputs_of(bottle));
    if (is_reshaped || is_refilled)
        settle_neck(bottle);
    if (is_reshaped)
        tarn_film_dry(&bottle->film, &bottle->slosh, half_size_of(bottle));
    return TARN_OK;
}

tarn_status tarn_bottle_get_params(const tarn_bottle *bottle, tarn_bottle_params *params)
{
    return tarn_gpu_export(bottle->context, tarn_bottle_table(), &bottle->host_params, params);
}

static bottle_programs load_programs(gpu_pool *pool)
{
    bottle_programs programs;
    programs.film = tarn_gpu_program(pool, "bottle/vessel.vert", "bottle/layered/film.frag", NULL);
    programs.top = tarn_gpu_program(pool, "bottle/vessel.vert", "bottle/layered/top.frag", NULL);
    programs.side = tarn_gpu_program(pool, "bottle/vessel.vert", "bottle/layered/side.frag", NULL);
    programs.tint = tarn_gpu_program(pool, "bottle/vessel.vert", "bottle/layered/tint.frag", NULL);
    programs.glass =
        tarn_gpu_program(pool, "bottle/vessel.vert", "bottle/layered/glass.frag", NULL);
    return programs;
}

static tarn_status create_programs(tarn_bottle *bottle)
{
    gpu_pool *pool = &bottle->pool;
    tarn_context_begin(bottle->context);
    bottle->programs = load_programs(pool);
    bottle->wave_texels = tarn_gpu_field(pool, "waves", WAVE_SIDE, WAVE_SIDE, GPU_RGBA16F);
    tarn_context_end(bottle->context);
    return tarn_gpu_report(bottle->context, tarn_gpu_pool_check(pool));
}

static void allocate_dry(tarn_context *context, const void *params)
{
    if (((const tarn_bottle_params *)params)->style == TARN_BOTTLE_TRACED)
        create_tracer(context);
    gpu_pool pool = tarn_gpu_pool(context);
    load_programs(&pool);
    tarn_foam_allocate_dry(&pool);
}

tarn_status tarn_bottle_precompile(tarn_context *context, const tarn_bottle_params *params,
                                   tarn_error *error)
{
    return effect_precompile(context, tarn_bottle_table(), params, &(tarn_bottle_params){0},
                             allocate_dry, error);
}

tarn_bottle *tarn_bottle_create(tarn_context *context, const tarn_bottle_params *params,
                                tarn_error *error)
{
    tarn_bottle *bottle = effect_allocate(context, sizeof *bottle, error);
    if (!bottle)
        return NULL;
    bottle->context = context;
    tarn_bottle_precompile(context, params, NULL);
    bottle->pool = bottle->tracer.pool = tarn_gpu_pool(context);
    bottle->motion = (bottle_motion){.now = POSE_IDENTITY, .scale = 1};
    bottle->slosh.up = GLMS_YUP;
    bottle->slosh.across = GLMS_XUP;
    if (tarn_bottle_set_params(bottle, params) || create_programs(bottle) ||
        tarn_bottle_set_foam_texture(bottle, 0, 0, 0)) {
        tarn_bottle_destroy(bottle);
        return effect_fail(context, error);
    }
    tarn_bottle_reset(bottle);
    return bottle;
}

void tarn_bottle_destroy(tarn_bottle *bottle)
{
    if (!bottle)
        return;
    tarn_vessel_release(bottle->built_in);
    tarn_vessel_release(bottle->mesh);
    tarn_glassware_release(bottle->glass);
    tarn_foam_release(bottle->foam);
    tarn_gpu_pool_release(&bottle->pool);
    tarn_gpu_pool_release(&bottle->tracer.pool);
    free(bottle);
}

void tarn_bottle_reset(tarn_bottle *bottle)
{
    bottle->random = random_start(bottle->params.seed, 0);
    bottle->motion = (bottle_motion){
        .now = bottle->motion.now, .stepped = bottle->motion.now, .scale = bottle->motion.scale};
    bottle_wake(bottle);
    bottle->shown = (draw_time){0};
    bottle->waves = (bottle_waves){0};
    bottle->froth = (bottle_froth){.noise_phase = random_between(&bottle->random, 0, 100)};
    tarn_contents_reset(bottle);
    tarn_slosh_settle(&bottle->slosh, slosh_inputs_of(bottle));
    settle_neck(bottle);
    tarn_film_dry(&bottle->film, &bottle->slosh, half_size_of(bottle));
}

static tarn_status set_pose(tarn_bottle *bottle, const float transform[16], bool teleports)
{
    bottle_motion *motion = &bottle->motion;
    const bottle_motion before = *motion;
    if (tarn_motion_set_transform(motion, transform, tarn_gpu_error(bottle->context)))
        return tarn_gpu_report(bottle->context, TARN_ERROR_INVALID);
    if (!same_bytes(&motion->now, &before.now, sizeof before.now) || motion->scale != before.scale)
        bottle_wake(bottle);
    /* No rigid motion mirrors a vessel, so that is a teleport too. */
    if (teleports || !motion->is_placed || handedness(motion) != handedness(&before)) {
        motion->stepped = motion->now;
        motion->has_teleported = motion->is_placed;
        if (motion->path.is_active)
            tarn_trajectory_jump(&motion->path, motion->now);
        place_surface(bottle);
    } else if (motion->scale != before.scale) {
        tarn_slosh_fit_plane(&bottle->slosh, slosh_inputs_of(bottle));
    }
    motion->is_placed = true;
    return TARN_OK;
}

tarn_status tarn_bottle_move(tarn_bottle *bottle, const float transform[16])
{
    tarn_status status = set_pose(bottle, transform, false);
    if (!status)
        bottle->motion.path = (trajectory){0};
    return status;
}

tarn_status tarn_bottle_follow(tarn_bottle *bottle, const float transform[16], double elapsed)
{
    bottle_motion *motion = &bottle->motion;
    if (tarn_gpu_report(bottle->context,
                        tarn_check_elapsed(elapsed, tarn_gpu_error(bottle->context))) ||
        set_pose(bottle, transform, false))
        return TARN_ERROR_INVALID;
    if (!motion->path.is_active)
        motion->path = tarn_trajectory_start(motion->stepped);
    tarn_trajectory_add(&motion->path, motion->now, elapsed);
    return TARN_OK;
}

tarn_status tarn_bottle_teleport(tarn_bottle *bottle, const float transform[16])
{
    return set_pose(bottle, transform, true);
}

/* From 0 to 1: how much air a jet or a glug drives in. */
static float churn_of(const tarn_bottle *bottle)
{
    return fmaxf(bottle->plunge.strength, bottle->outflow.glug);
}

static void step_liquid(tarn_bottle *bottle, float dt)
{
    const bottle_slosh *slosh = &bottle->slosh;
    int substeps = (int)ceilf(dt / MAX_SLOSH_STEP * (1 - 1e-4f));
    float substep = dt / (float)substeps;
    float radius = bottle->motion.scale * bottle->vessel->tree.radius;
    for (int i = 0; i < substeps; i++) {
        tarn_slosh_step(&bottle->slosh, slosh_inputs_of(bottle), bottle->froth.foam, substep);
        /* A stale cross-section delays the restoring force, which acts as damping. */
        tarn_slosh_refit_if_turned(&bottle->slosh, slosh_inputs_of(bottle),
                                   i + 1 < substeps ? REFIT_ANGLE : 1e-6f);
        tarn_contents_flow(bottle, substep);
        tarn_froth_step(&bottle->froth, &bottle->params, slosh, radius, churn_of(bottle), substep);
    }
    tarn_waves_step(&bottle->waves, slosh, fmaxf(bottle->froth.agitation, CHOP * churn_of(bottle)),
                    &bottle->random, dt);
    tarn_film_step(&bottle->film, slosh, half_size_of(bottle), bottle->params.viscosity, dt);
}

tarn_status tarn_bottle_step(tarn_bottle *bottle, double dt)
{
    if (tarn_check_step(dt, tarn_gpu_error(bottle->context)))
        return tarn_gpu_report(bottle->context, TARN_ERROR_INVALID);
    tarn_bottle_save_history(bottle, dt);
    if (tarn_bottle_is_asleep(bottle)) {
        tarn_bottle_step_asleep(bottle, dt);
        return TARN_OK;
    }
    tarn_motion_step(&bottle->motion, bottle->vessel->centre, (float)dt);
    tarn_contents_plunge(bottle, (float)dt);
    int steps = count_substeps(dt, MAX_SUBSTEP);
    for (int i = 0; i < steps; i++)
        step_liquid(bottle, (float)(dt / steps));
    tarn_bottle_check_rest(bottle, dt);
    return TARN_OK;
}
