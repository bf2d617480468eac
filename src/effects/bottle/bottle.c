/* Creates, configures, moves and steps a bottle. */
#include "core/clock.h"
#include "core/table.h"
#include "effects/bottle/shapes.h"
#include "effects/bottle/state.h"
#include "effects/effect.h"

#define MAX_SUBSTEP (1.0 / 30) /* a longer step is split */

static const pattern_recipe FOAM = {"foam", "bottle/make_foam.glsl", 192};

tarn_status tarn_bottle_set_foam_texture(tarn_bottle *bottle, uint32_t texture, int width,
                                         int height)
{
    return tarn_pattern_set(bottle->context, &bottle->foam, &FOAM, texture, width, height);
}

static void place_surface(tarn_bottle *bottle)
{
    tarn_slosh_fit_plane(&bottle->slosh, setting_of(bottle));
    tarn_film_dry(&bottle->film, &bottle->slosh, bottle->vessel.half_size);
}

/* `status` is the result of making `source`, which this frees. */
static tarn_status replace_vessel(tarn_bottle *bottle, indexed_mesh *source, tarn_status status)
{
    vessel made;
    tarn_context_begin(bottle->context);
    if (!status)
        status = tarn_vessel_build(bottle->context, source, &made);
    if (!status) {
        tarn_vessel_destroy(&bottle->vessel);
        bottle->vessel = made;
    }
    tarn_context_end(bottle->context);
    tarn_mesh_free(source);
    return status;
}

static tarn_status use_shape(tarn_bottle *bottle, const tarn_bottle_params *params)
{
    indexed_mesh shape;
    return replace_vessel(bottle, &shape,
                          tarn_shape_mesh(params, &shape, tarn_gpu_error(bottle->context)));
}

tarn_status tarn_bottle_set_mesh(tarn_bottle *bottle, const float *positions, int vertex_count,
                                 const uint32_t *indices, int triangle_count)
{
    indexed_mesh mesh;
    tarn_status status =
        triangle_count == 0
            ? use_shape(bottle, &bottle->params)
            : replace_vessel(bottle, &mesh,
                             tarn_mesh_import(positions, vertex_count, indices, triangle_count,
                                              TARN_BOTTLE_MAX_TRIANGLES, &mesh,
                                              tarn_gpu_error(bottle->context)));
    if (!status) {
        bottle->has_mesh = triangle_count > 0;
        place_surface(bottle);
    }
    return tarn_gpu_report(bottle->context, status);
}

tarn_status tarn_bottle_set_params(tarn_bottle *bottle, const tarn_bottle_params *params)
{
    const tarn_bottle_params *old = &bottle->params;
    tarn_bottle_params imported;
    tarn_status status =
        tarn_params_import(tarn_bottle_table(), params, &imported, tarn_gpu_error(bottle->context));
    if (status)
        return tarn_gpu_report(bottle->context, status);
    bool is_reshaped =
        !bottle->has_mesh && (imported.shape != old->shape || imported.radius != old->radius ||
                              imported.height != old->height);
    if (is_reshaped && use_shape(bottle, &imported))
        return tarn_gpu_report(bottle->context, tarn_context_error(bottle->context)->status);

    bottle->params = imported;
    tarn_slosh_fit_plane(&bottle->slosh, setting_of(bottle));
    if (is_reshaped)
        tarn_film_dry(&bottle->film, &bottle->slosh, bottle->vessel.half_size);
    return TARN_OK;
}

tarn_status tarn_bottle_get_params(const tarn_bottle *bottle, tarn_bottle_params *params)
{
    return tarn_gpu_report(bottle->context,
                           tarn_params_export(tarn_bottle_table(), &bottle->params, params,
                                              tarn_gpu_error(bottle->context)));
}

static tarn_status create_programs(tarn_bottle *bottle)
{
    gpu_pool *pool = &bottle->pool;
    bottle_programs *programs = &bottle->programs;
    tarn_context_begin(bottle->context);
    programs->film = tarn_gpu_program(pool, "bottle/vessel.vert", "bottle/film.frag", NULL);
    programs->top = tarn_gpu_program(pool, "bottle/vessel.vert", "bottle/top.frag", NULL);
    programs->side = tarn_gpu_program(pool, "bottle/vessel.vert", "bottle/side.frag", NULL);
    programs->tint = tarn_gpu_program(pool, "bottle/vessel.vert", "bottle/tint.frag", NULL);
    programs->glass = tarn_gpu_program(pool, "bottle/vessel.vert", "bottle/glass.frag", NULL);
    bottle->wave_texels = tarn_gpu_field(pool, "waves", WAVE_SIDE, WAVE_SIDE, GPU_RGBA16F);
    tarn_context_end(bottle->context);
    return tarn_gpu_report(bottle->context, tarn_gpu_pool_check(pool));
}

tarn_bottle *tarn_bottle_create(tarn_context *context, const tarn_bottle_params *params,
                                tarn_error *error)
{
    tarn_bottle *bottle = effect_allocate(context, sizeof *bottle, error);
    if (!bottle)
        return NULL;
    bottle->context = context;
    bottle->pool = tarn_gpu_pool(context);
    bottle->motion.now = POSE_AT_REST;
    bottle->slosh.up = GLMS_YUP;
    bottle->slosh.across = GLMS_XUP;
    if (tarn_bottle_set_params(bottle, params) || create_programs(bottle) ||
        tarn_bottle_set_foam_texture(bottle, 0, 0, 0)) {
        tarn_bottle_destroy(bottle);
        return effect_refuse(context, error);
    }
    tarn_bottle_reset(bottle);
    return bottle;
}

void tarn_bottle_destroy(tarn_bottle *bottle)
{
    if (!bottle)
        return;
    tarn_vessel_destroy(&bottle->vessel);
    tarn_gpu_pool_release(&bottle->foam.pool);
    tarn_gpu_pool_release(&bottle->pool);
    free(bottle);
}

void tarn_bottle_reset(tarn_bottle *bottle)
{
    bottle->random = random_start(bottle->params.seed, 0);
    bottle->motion = (bottle_motion){.now = bottle->motion.now, .stepped = bottle->motion.now};
    bottle->waves = (bottle_waves){0};
    bottle->froth = (bottle_froth){.noise_phase = random_between(&bottle->random, 0, 100)};
    tarn_slosh_settle(&bottle->slosh, setting_of(bottle));
    tarn_film_dry(&bottle->film, &bottle->slosh, bottle->vessel.half_size);
}

static tarn_status set_pose(tarn_bottle *bottle, const float transform[16], bool teleports)
{
    bottle_motion *motion = &bottle->motion;
    if (tarn_pose_import("bottle", transform, &motion->now, tarn_gpu_error(bottle->context)))
        return tarn_gpu_report(bottle->context, TARN_ERROR_INVALID);
    if (teleports || !motion->is_placed) {
        motion->stepped = motion->now;
        motion->has_teleported = motion->is_placed;
        place_surface(bottle);
    }
    motion->is_placed = true;
    return TARN_OK;
}

tarn_status tarn_bottle_move(tarn_bottle *bottle, const float transform[16])
{
    return set_pose(bottle, transform, false);
}

tarn_status tarn_bottle_teleport(tarn_bottle *bottle, const float transform[16])
{
    return set_pose(bottle, transform, true);
}

static void step_liquid(tarn_bottle *bottle, float dt)
{
    const bottle_slosh *slosh = &bottle->slosh;
    tarn_slosh_step(&bottle->slosh, setting_of(bottle), bottle->froth.foam, &bottle->random, dt);
    tarn_waves_step(&bottle->waves, slosh, bottle->froth.agitation, &bottle->random, dt);
    tarn_froth_step(&bottle->froth, &bottle->params, slosh, bottle->vessel.tree.radius, dt);
    tarn_film_step(&bottle->film, slosh, bottle->vessel.half_size, bottle->params.viscosity, dt);
}

tarn_status tarn_bottle_step(tarn_bottle *bottle, double dt)
{
    if (tarn_check_step(dt, tarn_gpu_error(bottle->context)))
        return tarn_gpu_report(bottle->context, TARN_ERROR_INVALID);
    tarn_motion_step(&bottle->motion, bottle->vessel.centre, (float)dt);
    int steps = (int)ceil(dt / MAX_SUBSTEP * (1 - 1e-6));
    for (int i = 0; i < steps; i++)
        step_liquid(bottle, (float)(dt / steps));
    return TARN_OK;
}
