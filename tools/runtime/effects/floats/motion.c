/* What moves the floating things besides the water, and what they do to the fluid. */
#include "runtime/effects/floats/floats.h"
#include "runtime/effects/fluid/fluid.h"

#include <strings.h>

#define HAND_RATE 14.0f      /* 1/s at which what is held closes on the hand */
#define MAX_HAND_SPEED 40.0f /* of its own reach, in a second */
#define THRUST_RATE 3.0f     /* 1/s at which a boat takes up its speed */
#define HELM_RATE 6.0f       /* likewise, its rate of turn */
#define TURNING_RADIUS 3.5f  /* of its reach */
#define STIR 0.5f            /* the share of its speed through the water that it gives the fluid */
#define MIN_STIR 0.01f       /* of its reach in a second: less would keep the fluid awake */

/* Returns -1 if it has not come yet, or has given way to another. */
static int find_target(const float_state *floats, const goal_section *goal)
{
    const char *name = goal->target.text;
    for (int i = 0; i < floats->count; i++) {
        const floater *item = &floats->items[i];
        bool is_ball = item->kind == &BALL_SECTION && goal->event.base.kind == &GRAB_SECTION;
        if (name ? item->name && strcasecmp(item->name, name) == 0 : is_ball || item->name)
            return i;
    }
    return -1;
}

/* Level, from the body to where the event wants it at the step's end. */
static vec3s offset_to_goal(struct effect *effect, const goal_section *goal, const tarn_body *body)
{
    goal_params params = goal->params;
    float target[2];
    event_path(&goal->event.span, world_now(effect->world), params.position, target);
    return point3(target[0] - float_centre(body).x, 0, -target[1] - float_centre(body).z);
}

tarn_status floats_hold(struct effect *effect, const event_section *event)
{
    const float_state *floats = effect->state;
    int slot = find_target(floats, (const goal_section *)event);
    if (slot < 0)
        return TARN_OK;
    tarn_body body = float_body(effect->world, slot);
    float dt = (float)effect->world->step;
    vec3s way = offset_to_goal(effect, (const goal_section *)event, &body);
    float speed = fminf(glms_vec3_norm(way) * smoothing_factor(HAND_RATE, dt) / dt,
                        fminf(MAX_HAND_SPEED * floats->items[slot].reach, 100));
    vec3s velocity = glms_vec3_scale(normalize_or(way, GLMS_XUP), body.density > 0 ? speed : 0);
    body.velocity[0] = velocity.x;
    body.velocity[2] = velocity.z;
    for (int axis = 0; axis < 3; axis++)
        body.angular_velocity[axis] *= 1 - smoothing_factor(HAND_RATE / 4, dt);
    return tarn_water_set_body(world_water(effect->world), slot, &body);
}

/* The push goes with what it displaces, so it has none on land. It slows as it arrives. */
tarn_status floats_steer(struct effect *effect, const event_section *event)
{
    const goal_section *goal = (const goal_section *)event;
    const float_state *floats = effect->state;
    tarn_water *water = world_water(effect->world);
    int slot = find_target(floats, goal);
    tarn_body_load load;
    if (slot < 0 || tarn_water_get_load(water, slot, &load))
        return TARN_OK;
    tarn_body body = float_body(effect->world, slot);
    float reach = floats->items[slot].reach;
    vec3s way = offset_to_goal(effect, goal, &body);
    vec3s ahead = normalize_or(point3(body.transform[0], 0, body.transform[2]), GLMS_XUP);
    float bearing = atan2f(glms_vec3_cross(ahead, way).y, glms_vec3_dot(ahead, way));
    float speed = goal->params.speed * glm_smoothstep(0.5f, 2.5f, glms_vec3_norm(way) / reach);
    float turn = clamp_float(2 * bearing, -1, 1) * speed / (TURNING_RADIUS * reach) * 1.3f;
    speed *= 0.65f + 0.35f * cosf(bearing);

    float dt = (float)effect->world->step;
    float mass = 1500 * load.displaced; /* with the water that it drags */
    float through = glms_vec3_dot(
        ahead, glms_vec3_sub(vector_load(body.velocity), vector_load(load.water.velocity)));
    vec3s force = glms_vec3_scale(ahead, mass * smoothing_factor(THRUST_RATE, dt) / dt *
                                             fminf(speed - through, 1));
    vec3s torque = point3(0,
                          mass * reach * reach / 4 * smoothing_factor(HELM_RATE, dt) / dt *
                              (turn - body.angular_velocity[1]),
                          0);
    return tarn_water_push_body(water, slot, force.raw, torque.raw);
}

/* Only motion through the fluid stirs it, or a drifting body would drive itself. */
static tarn_status stir(struct world *world, const tarn_body *body, float reach,
                        const float flow[2])
{
    vec2s centre = {{float_centre(body).x, -float_centre(body).z}};
    vec2s through = glms_vec2_clamp(
        (vec2s){{body->velocity[0] - flow[0], -body->velocity[2] - flow[1]}}, -100, 100);
    if (glms_vec2_norm(through) < MIN_STIR * reach)
        return TARN_OK;
    tarn_splat push = tarn_splat_defaults();
    vec2s from = glms_vec2_muladds(through, -(float)world->step, centre);
    memcpy(push.position, glms_vec2_clamp(from, -MAX_POSITION, MAX_POSITION).raw,
           sizeof push.position);
    memcpy(push.velocity, glms_vec2_scale(through, STIR).raw, sizeof push.velocity);
    push.radius = 0.8f * reach;
    push.amount = 0;
    return tarn_fluid_stroke(world_fluid(world), &push, centre.raw);
}

/* Each has a probe of the fluid's, where it will be when the answer comes. */
tarn_status floats_stir(struct effect *effect)
{
    const float_state *floats = effect->state;
    struct world *world = effect->world;
    if (!world_fluid(world) || floats->count == 0)
        return TARN_OK;
    float flows[TARN_WATER_MAX_BODIES][2] = {{0}};
    vec2s points[TARN_WATER_MAX_BODIES];
    tarn_fluid_read_probes(world_fluid(world), flows[0], floats->count);
    tarn_status status = TARN_OK;
    for (int i = 0; i < floats->count && !status; i++) {
        tarn_body body = float_body(world, i);
        tarn_body_load load = {0};
        float reach = floats->items[i].reach;
        vec3s ahead = glms_vec3_muladds(vector_load(body.velocity),
                                        (float)world->step * (TARN_FLUID_PROBE_LATENCY + 1),
                                        float_centre(&body));
        points[i] = glms_vec2_clamp((vec2s){{ahead.x, -ahead.z}}, -MAX_POSITION, MAX_POSITION);
        if (body.wake > 0)
            status = tarn_water_get_load(world_water(world), i, &load);
        if (load.displaced > 0 && float_centre(&body).y > load.water.height - reach)
            status = stir(world, &body, reach, flows[i]);
    }
    return status ? status
                  : tarn_fluid_set_probes(world_fluid(world), points[0].raw, floats->count);
}
