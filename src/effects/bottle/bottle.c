/* The life of a bottle, and its step. */
#include "core/clock.h"
#include "core/table.h"
#include "effects/bottle/state.h"
#include "effects/effect.h"

#define LONGEST_STEP (1.0 / 30) /* a longer one is cut up */
#define SMOOTHING_RATE 90.0f    /* 1/s, of each of the velocity's two filters */
#define FASTEST 1e4f            /* m/s */

static const pattern_recipe FOAM = {"foam", "bottle/make_foam.glsl", 192};

tarn_status tarn_bottle_set_foam_texture(tarn_bottle *bottle, uint32_t texture, int width,
                                         int height)
{
    return tarn_pattern_set(bottle->context, &bottle->foam, &FOAM, texture, width, height);
}

static void place_surface(tarn_bottle *bottle)
{
    bottle->slosh.is_stale = true;
    tarn_slosh_find_plane(bottle);
    tarn_film_dry(bottle);
}

/* Frees the solid, which `status` says was made or was not. */
static tarn_status replace_vessel(tarn_bottle *bottle, solid *source, tarn_status status)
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
    tarn_solid_free(source);
    return status;
}

static tarn_status use_shape(tarn_bottle *bottle, const tarn_bottle_params *params)
{
    solid shape;
    return replace_vessel(bottle, &shape,
                          tarn_solid_of_shape(params, &shape, tarn_gpu_error(bottle->context)));
}

tarn_status tarn_bottle_set_mesh(tarn_bottle *bottle, const float *positions, int vertex_count,
                                 const uint32_t *indices, int triangle_count)
{
    solid mesh;
    tarn_status status =
        triangle_count == 0
            ? use_shape(bottle, &bottle->params)
            : replace_vessel(bottle, &mesh,
                             tarn_solid_import(positions, vertex_count, indices, triangle_count,
                                               &mesh, tarn_gpu_error(bottle->context)));
    if (!status) {
        bottle->has_mesh = triangle_count > 0;
        place_surface(bottle);
    }
    return tarn_gpu_report(bottle->context, status);
}

tarn_status tarn_bottle_set_params(tarn_bottle *bottle, const tarn_bottle_params *params)
{
    const tarn_bottle_params *old = &bottle->params;
    tarn_bottle_params ours;
    tarn_status status =
        tarn_params_import(tarn_bottle_table(), params, &ours, tarn_gpu_error(bottle->context));
    if (status)
        return tarn_gpu_report(bottle->context, status);
    bool is_reshaped =
        !bottle->has_mesh &&
        (ours.shape != old->shape || ours.radius != old->radius || ours.height != old->height);
    if (is_reshaped && use_shape(bottle, &ours))
        return tarn_gpu_report(bottle->context, tarn_context_error(bottle->context)->status);

    bottle->params = ours;
    bottle->slosh.is_stale = true;
    tarn_slosh_find_plane(bottle);
    if (is_reshaped)
        tarn_film_dry(bottle);
    return TARN_OK;
}

tarn_status tarn_bottle_get_params(const tarn_bottle *bottle, tarn_bottle_params *params)
{
    return tarn_gpu_report(bottle->context,
                           tarn_params_export(tarn_bottle_table(), &bottle->params, params,
                                              tarn_gpu_error(bottle->context)));
}

static tarn_status create_shared_parts(tarn_bottle *bottle)
{
    gpu_pool *pool = &bottle->pool;
    bottle_programs *programs = &bottle->programs;
    tarn_context_begin(bottle->context);
    programs->lining = tarn_gpu_program(pool, "bottle/vessel.vert", "bottle/lining.frag", NULL);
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
    if (tarn_bottle_set_params(bottle, params) || create_shared_parts(bottle) ||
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
    bottle->froth = (bottle_froth){.churned = random_between(&bottle->random, 0, 100)};
    tarn_slosh_settle(bottle);
    tarn_film_dry(bottle);
}

static tarn_status put(tarn_bottle *bottle, const float transform[16], bool jumps)
{
    bottle_motion *motion = &bottle->motion;
    if (tarn_pose_import("bottle", transform, &motion->now, tarn_gpu_error(bottle->context)))
        return tarn_gpu_report(bottle->context, TARN_ERROR_INVALID);
    if (jumps || !motion->is_placed) {
        motion->stepped = motion->now;
        motion->has_jumped = motion->is_placed;
        place_surface(bottle);
    }
    motion->is_placed = true;
    return TARN_OK;
}

tarn_status tarn_bottle_move(tarn_bottle *bottle, const float transform[16])
{
    return put(bottle, transform, false);
}

tarn_status tarn_bottle_teleport(tarn_bottle *bottle, const float transform[16])
{
    return put(bottle, transform, true);
}

/* The mean of two steps has no answer to a host that moves it only every other step, and two
 * filters take out the rest of the jitter. None of this changes the impulse that the liquid gets.
 */
static void feel_motion(bottle_motion *it, vec3s centre, float dt)
{
    if (!it->has_jumped) {
        vec3s moved = glms_vec3_sub(pose_point(it->now, centre), pose_point(it->stepped, centre));
        it->measured[1] = it->measured[0];
        it->measured[0] = glms_vec3_clamp(glms_vec3_divs(moved, dt), -FASTEST, FASTEST);
        it->spin = glms_vec3_clamp(glms_vec3_divs(tarn_pose_turn_between(it->stepped, it->now), dt),
                                   -100, 100);
    }
    float share = approach(SMOOTHING_RATE, dt);
    it->velocity[0] =
        glms_vec3_lerp(it->velocity[0], glms_vec3_center(it->measured[0], it->measured[1]), share);
    vec3s change = glms_vec3_scale(glms_vec3_sub(it->velocity[0], it->velocity[1]), share);
    it->velocity[1] = glms_vec3_add(it->velocity[1], change);
    it->acceleration = glms_vec3_divs(change, dt);
    if (glms_vec3_norm2(it->velocity[0]) + glms_vec3_norm2(it->velocity[1]) < 1e-24f)
        it->velocity[0] = it->velocity[1] = GLMS_VEC3_ZERO;
    it->stepped = it->now;
    it->has_jumped = false;
}

tarn_status tarn_bottle_step(tarn_bottle *bottle, double dt)
{
    if (tarn_check_step(dt, tarn_gpu_error(bottle->context)))
        return tarn_gpu_report(bottle->context, TARN_ERROR_INVALID);
    feel_motion(&bottle->motion, bottle->vessel.centre, (float)dt);
    int steps = (int)ceil(dt / LONGEST_STEP * (1 - 1e-6));
    float time = (float)(dt / steps);
    for (int i = 0; i < steps; i++) {
        tarn_slosh_step(bottle, time);
        tarn_waves_step(bottle, time);
        tarn_froth_step(bottle, time);
        tarn_film_step(bottle, time);
    }
    return TARN_OK;
}
