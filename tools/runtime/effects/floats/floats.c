/* The floating things as they run: putting them in the water, and drawing them. */
#include "runtime/effects/floats/floats.h"

#include "core/random.h"
#include "scene/keyframes.h"
#include "scene/settings.h"

#include <stdlib.h>

#define PETAL_STREAM 0x706574
#define BALL_LIFT 0.3f /* of its radius: how far its centre starts above the water */

static void clear(struct effect *effect)
{
    float_state *floats = effect->state;
    for (int i = 0; i < floats->count; i++)
        free(floats->items[i].name);
    floats->count = floats->next_replaced = 0;
}

/* Returns -1 if all are taken by what was there at the start. */
static int take_slot(float_state *floats)
{
    if (floats->count < TARN_WATER_MAX_BODIES)
        return floats->count++;
    for (int i = 0; i < TARN_WATER_MAX_BODIES; i++) {
        int slot = floats->next_replaced++ % TARN_WATER_MAX_BODIES;
        if (floats->items[slot].is_recyclable) {
            free(floats->items[slot].name);
            return slot;
        }
    }
    return -1;
}

/* Takes over the item's name. */
static tarn_status add(struct effect *effect, floater item, const float color[3], tarn_body *body,
                       pose place)
{
    float_state *floats = effect->state;
    int slot = take_slot(floats);
    if (slot < 0) {
        free(item.name);
        return tarn_fail(tarn_gpu_error(effect->world->context), TARN_ERROR_INVALID,
                         "the water can hold %d bodies, petals included", TARN_WATER_MAX_BODIES);
    }
    memcpy(item.color, color, sizeof item.color);
    floats->items[slot] = item;
    matrix_store(tarn_pose_matrix(place), body->transform);
    tarn_water_remove_body(world_water(effect->world), slot);
    return tarn_water_set_body(world_water(effect->world), slot, body);
}

static tarn_status add_ball(struct effect *effect, const ball_params *ball)
{
    tarn_body body = tarn_body_defaults();
    body.shape = TARN_BODY_SPHERE;
    body.radius = ball->radius;
    body.density = ball->density;
    body.drag[0] = body.drag[1] = body.drag[2] = 0;
    body.damping = 1.65f;
    body.restitution = 0.4f;
    body.friction = 0;
    body.keeps_water_out = 0;
    memcpy(body.velocity, point3(ball->velocity[0], 0, -ball->velocity[1]).raw,
           sizeof body.velocity);
    pose place = {point3(ball->position[0], BALL_LIFT * ball->radius, -ball->position[1]),
                  glms_quat_mat3(glms_quat(0.6f, 1, 0, 0.5f))};
    floater item = {&BALL_SECTION, .shape = PROP_BALL, .scale = glms_vec3_fill(ball->radius),
                    .reach = ball->radius};
    return add(effect, item, ball->color, &body, place);
}

static tarn_status scatter_petals(struct effect *effect, const petal_section *section)
{
    static const float LEAF_COLOR[] = {0.5f, 0.66f, 0.2f};
    const struct scene *scene = &effect->world->live;
    const petal_params *petals = &section->params;
    int count = (int)track_largest(keyframes_track(scene, &section->base, "count"), petals->count);
    random_stream random = random_start(settings_of(scene)->seed, PETAL_STREAM);
    tarn_body body = tarn_body_defaults();
    body.damping = 18;
    body.wake = body.restitution = 0;
    body.collides = body.keeps_water_out = 0;
    tarn_status status = TARN_OK;
    for (int i = 0; i < count && !status; i++) {
        bool is_leaf = i % 4 == 3;
        vec3s centre = GLMS_VEC3_ZERO_INIT;
        centre.x = scene->domain[0] * random_between(&random, 0.05f, 0.95f);
        centre.z = -scene->domain[1] * random_between(&random, 0.05f, 0.95f);
        float radius = petals->size * random_between(&random, 0.42f, 0.58f) * (is_leaf ? 1.6f : 1);
        pose place = {centre,
                      glms_quat_mat3(glms_quat(random_between(&random, 0, 6.28f), 0, 1, 0))};
        memcpy(body.size, point3(2 * radius, fmaxf(0.1f * radius, 1e-5f), radius).raw,
               sizeof body.size);
        floater item = {&PETAL_SECTION, .shape = is_leaf ? PROP_LEAF : PROP_PETAL,
                        .scale = glms_vec3_fill(radius)};
        status = add(effect, item, is_leaf ? LEAF_COLOR : petals->color, &body, place);
    }
    return status;
}

floater floats_shape_body(const float_state *floats, const body_section *section, tarn_body *body)
{
    const body_params *params = &section->params;
    bool sinks = params->density > SINKING_DENSITY;
    floater item = {&BODY_SECTION, .scale = glms_vec3_scale(vector_load(params->size), 0.5f)};
    body->shape = min_int(params->shape, TARN_BODY_MESH);
    body->keeps_water_out = body->shape == TARN_BODY_MESH;
    if (params->shape == BODY_SPHERE) {
        item.shape = sinks ? PROP_STONE : PROP_BUOY;
        item.scale = glms_vec3_fill(params->radius);
    } else if (params->shape == BODY_BOX) {
        item.shape = sinks ? PROP_BLOCK : PROP_CRATE;
    } else {
        body->mesh = floats_find_hull(floats, section);
        item.shape = params->shape == BODY_BOAT ? PROP_BOAT : PROP_HULL;
        item.model = &floats->hulls[body->mesh].model;
        item.scale = params->shape == BODY_BOAT ? item.scale : GLMS_VEC3_ONE;
    }
    item.reach = item.model ? floats->hulls[body->mesh].reach : glms_vec3_max(item.scale);
    memcpy(body->size, params->size, sizeof body->size);
    memcpy(body->center_of_mass, params->center_of_mass, sizeof body->center_of_mass);
    memcpy(body->drag, params->drag, sizeof body->drag);
    body->radius = params->radius;
    body->density = params->density;
    body->friction = params->friction;
    body->restitution = params->restitution;
    body->wake = params->wake;
    return item;
}

static tarn_status add_body(struct effect *effect, const body_section *section, bool is_recyclable)
{
    const body_params *params = &section->params;
    tarn_body body = tarn_body_defaults();
    floater item = floats_shape_body(effect->state, section, &body);
    item.is_recyclable = is_recyclable;
    item.name = strdup(section->event.base.name);
    if (!item.name)
        return tarn_fail(tarn_gpu_error(effect->world->context), TARN_ERROR_MEMORY,
                         "out of memory");
    if (params->density > 0)
        memcpy(body.velocity,
               point3(params->velocity[0], params->vertical_velocity, -params->velocity[1]).raw,
               sizeof body.velocity);
    return add(
        effect, item, params->color, &body,
        tarn_pose_from_euler(point3(params->position[0], params->height, -params->position[1]).raw,
                             params->rotation));
}

/* The scene's own bodies of time zero are there before the first step. */
static tarn_status spawn_body(struct effect *effect, const event_section *event)
{
    bool is_there = event->span.at == 0 && event->base.place != 0;
    return is_there ? TARN_OK : add_body(effect, (const body_section *)event, event->span.at > 0);
}

static bool reset(struct effect *effect, problem *why)
{
    const struct scene *scene = &effect->world->live;
    const ball_section *ball = effect->section;
    const petal_section *petals = scene_first(scene, &PETAL_SECTION);
    for (int i = 0; i < ((float_state *)effect->state)->count; i++)
        tarn_water_remove_body(world_water(effect->world), i);
    clear(effect);
    tarn_status status = ball ? add_ball(effect, &ball->params) : TARN_OK;
    if (petals && !status)
        status = scatter_petals(effect, petals);
    for (const body_section *body = scene_first(scene, &BODY_SECTION); body && !status;
         body = body->event.base.next) {
        if (body->event.span.at == 0 &&
            !succeeded(add_body(effect, body, false), effect->world->context, why))
            return scene_blame(scene, body->event.base.place, why);
    }
    return succeeded(status, effect->world->context, why);
}

static tarn_status before_step(struct effect *effect)
{
    tarn_status status = floats_follow_keys(effect);
    return status ? status : floats_stir(effect);
}

/* The water says when they move. */
static bool is_still(struct effect *effect)
{
    (void)effect;
    return true;
}

static void draw(struct effect *effect, frame_builder *builder)
{
    const float_state *floats = effect->state;
    for (int i = 0; i < floats->count && set_has_water(builder->frame.set); i++) {
        floater shown = floats->items[i];
        const floater *item = &shown;
        if (item->kind == &PETAL_SECTION && !floats_apply_petal_keys(effect, i, &shown))
            continue;
        tarn_body body = float_body(effect->world, i);
        tarn_body_extrapolate(&body, -effect->world->lag);
        frame_add_prop(builder, item->shape, matrix_load(body.transform), GLMS_VEC3_ZERO,
                       item->scale, item->color);
        if (!builder->is_out_of_memory)
            builder->frame.props[builder->frame.prop_count - 1].mesh = item->model;
    }
}

static bool add_stats(struct effect *effect, struct stats_line *line, problem *why)
{
    (void)why;
    const float_state *floats = effect->state;
    for (int i = 0; i < floats->count; i++) {
        const floater *item = &floats->items[i];
        if (item->kind == &PETAL_SECTION)
            continue;
        const struct section *owner =
            item->name ? &(struct section){item->kind, .name = item->name} : effect->section;
        tarn_body body = float_body(effect->world, i);
        stats_line_add(line, owner, "x", float_centre(&body).x);
        stats_line_add(line, owner, "y", -float_centre(&body).z);
        stats_line_add(line, owner, "height", float_centre(&body).y);
    }
    return true;
}

const effect_type FLOATS_EFFECT = {
    .sections = (const section_kind *const[]){&BALL_SECTION, &PETAL_SECTION, &BODY_SECTION,
                                              &GRAB_SECTION, &STEER_SECTION, NULL},
    .companion_of = {&WATER_SECTION},
    .state_size = sizeof(float_state),
    .start = floats_make_hulls,
    .stop = clear,
    .reset = reset,
    .events = (const event_handler[]){{&BODY_SECTION, spawn_body},
                                      {&GRAB_SECTION, floats_hold},
                                      {&STEER_SECTION, floats_steer},
                                      {0}},
    .before_step = before_step,
    .is_still = is_still,
    .archive = floats_archive,
    .draw = draw,
    .add_stats = add_stats,
    .grab = floats_grab,
    .drag = floats_drag,
    .autoplay = floats_autoplay,
    .tools = FLOAT_TOOLS,
};
