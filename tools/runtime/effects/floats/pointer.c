/* What the pointer does to the floating things. */
#include "core/random.h"
#include "runtime/effects/floats/floats.h"
#include "runtime/view.h"

#define GRIP_REACH 1.25f  /* of a body's own, within which a press takes it */
#define BOAT_FROUDE 0.38f /* its speed over sqrt(g length), when the toy steers */
#define STONE_DENSITY 2600.0f
#define FLIGHT 9.0f     /* hand sizes that a stone falls */
#define CRATE_SIZE 3.6f /* hand sizes */

static bool post_goal(struct effect *effect, int slot, const section_kind *kind, vec2s goal,
                      problem *why)
{
    const floater *item = &((const float_state *)effect->state)->items[slot];
    goal_section *event = world_post(effect->world, kind, NULL, why);
    if (!event)
        return false;
    memcpy(event->params.position, glms_vec2_clamp(goal, -MAX_PICK_DISTANCE, MAX_PICK_DISTANCE).raw,
           sizeof event->params.position);
    event->params.speed = fminf(BOAT_FROUDE * sqrtf(9.81f * 2 * item->reach), 100);
    event->target.text = item->name ? strdup(item->name) : NULL;
    return !item->name || event->target.text || FAIL_MEMORY(why);
}

bool floats_grab(struct effect *effect, const struct gesture *gesture, struct grip *grip)
{
    const float_state *floats = effect->state;
    grip->distance = INFINITY;
    for (int i = 0; i < floats->count && set_has_water(effect->world->builder.frame.set); i++) {
        tarn_body body = float_body(effect->world, i);
        vec3s offset = glms_vec3_sub(float_centre(&body), gesture->ray.start);
        float along = glms_vec3_dot(offset, gesture->ray.direction);
        float miss = glms_vec3_norm(glms_vec3_cross(offset, gesture->ray.direction));
        bool may_take =
            body.density > 0 && (!gesture->is_secondary || floats->items[i].shape == PROP_BOAT);
        if (may_take && along > 0 && along < grip->distance &&
            miss < GRIP_REACH * floats->items[i].reach)
            *grip = (struct grip){.distance = along, .index = i, .point = float_centre(&body)};
    }
    return grip->distance < INFINITY;
}

/* A boat is steered, unless it is dragged with the right button. */
bool floats_drag(struct effect *effect, struct gesture *gesture, problem *why)
{
    const floater *item = &((const float_state *)effect->state)->items[gesture->grip.index];
    vec3s hit;
    return !gesture_hit_plane(gesture, gesture->grip.point, GLMS_YUP, &hit) ||
           post_goal(effect, gesture->grip.index,
                     item->shape == PROP_BOAT && !gesture->is_secondary ? &STEER_SECTION
                                                                        : &GRAB_SECTION,
                     (vec2s){{hit.x, -hit.z}}, why);
}

/* Round and round the open water, once the scene's own steering is over. */
bool floats_autoplay(struct effect *effect, int turn, float seconds, problem *why)
{
    (void)turn;
    (void)seconds;
    int slot = floats_find_boat(effect->state);
    if (slot < 0 || effect->world->events.active_count > 0)
        return true;
    const float *size = effect->world->live.domain;
    tarn_body boat = float_body(effect->world, slot);
    vec2s middle = {{0.38f * size[0], 0.46f * size[1]}};
    float angle =
        0.6f + atan2f(-float_centre(&boat).z - middle.y, float_centre(&boat).x - middle.x);
    return post_goal(effect, slot, &STEER_SECTION,
                     glms_vec2_muladds((vec2s){{cosf(angle), sinf(angle)}},
                                       0.3f * fminf(size[0], size[1]), middle),
                     why);
}

static bool has_boat(struct effect *effect)
{
    return floats_find_boat(effect->state) >= 0;
}

static bool steer(struct effect *effect, const struct gesture *gesture, problem *why)
{
    vec2s goal;
    return !has_boat(effect) ||
           !world_pick(effect->world, &gesture->view, gesture->now, 0, goal.raw) ||
           post_goal(effect, floats_find_boat(effect->state), &STEER_SECTION, goal, why);
}

/* It is let go above the point and short of it, so that it lands there. */
static bool toss(struct effect *effect, const struct gesture *gesture, bool is_stone, problem *why)
{
    struct world *world = effect->world;
    float point[2];
    if (!gesture->is_new || !world_pick(world, &gesture->view, gesture->start, 0, point))
        return true;
    body_section *event = world_post(world, &BODY_SECTION, NULL, why);
    if (!event)
        return false;
    body_params *body = &event->params;
    random_stream random = random_start((int32_t)(world->steps % INT32_MAX), 0);
    float hand = gesture->brush.size * water_hand_size(world);
    float fall = hand * (is_stone ? FLIGHT : CRATE_SIZE);
    float time = sqrtf(2 * fall / 9.81f);
    const float forward[] = {gesture->forward.x, -gesture->forward.z};
    for (int axis = 0; axis < 2; axis++) {
        body->position[axis] = clamp_float(point[axis] - (is_stone ? fall / 2 : 0) * forward[axis],
                                           0, world->live.domain[axis]);
        body->velocity[axis] =
            is_stone ? clamp_float((point[axis] - body->position[axis]) / time, -100, 100) : 0;
    }
    for (int axis = 0; axis < 3; axis++) {
        body->rotation[axis] = random_between(&random, -20, 20) * (axis == 1 ? 9.0f : 1);
        body->size[axis] = fmaxf(CRATE_SIZE * hand *
                                     (axis == 0   ? 1.3f
                                      : axis == 1 ? 0.7f
                                                  : 1),
                                 1e-4f);
    }
    body->height = fminf(water_height_at(world_effect(world, &WATER_SECTION), point) + fall, 1e4f);
    body->shape = is_stone ? BODY_SPHERE : BODY_BOX;
    body->radius = fmaxf(hand, 1e-4f);
    body->density = is_stone ? STONE_DENSITY : 350;
    body_set_defaults(event);
    return true;
}

static bool throw_stone(struct effect *effect, const struct gesture *gesture, problem *why)
{
    return toss(effect, gesture, true, why);
}

static bool drop_crate(struct effect *effect, const struct gesture *gesture, problem *why)
{
    return toss(effect, gesture, false, why);
}

const effect_tool FLOAT_TOOLS[] = {
    {"stone", "a click throws a stone", NULL, throw_stone, "size", true},
    {"crate", "a click drops a crate, which the hand can drag", NULL, drop_crate, "size", true},
    {"helm", "hold the left button where the boat should go", has_boat, steer, NULL, false},
    {0},
};
