/* How the ball and the petals drift. */
#include "runtime/effects/floats.h"
#include "runtime/effects/fluid.h"
#include "runtime/effects/obstacle.h"
#include "runtime/effects/water.h"

#define PETAL_DRAG 12.0f /* 1/s at which each takes up the water's velocity */
#define BALL_DRAG 1.1f
#define HAND_RATE 14.0f    /* 1/s at which a held ball closes on the hand */
#define FASTEST_BALL 40.0f /* radii a second */
#define RESTITUTION 0.4f
#define BALL_DRAUGHT 0.075f /* the dent that it drags, over its radius */
#define BALL_STIR 0.55f     /* the share of its speed through the water that it gives the water */
#define BALL_ROLL 0.35f     /* the share of a true roll */

static vec2s vector(const float values[2])
{
    return (vec2s){{values[0], values[1]}};
}

/* Returns how deep a circle is in the obstacle, and the way out. A mask is ignored: the flow around
 * it keeps things off. */
static float penetration(const tarn_obstacle *obstacle, vec2s centre, float radius, vec2s *normal)
{
    vec2s offset = glms_vec2_sub(centre, vector(obstacle->position));
    if (obstacle->shape == TARN_OBSTACLE_BOX) {
        float angle = to_radians(obstacle->rotation_degrees);
        vec2s local = glms_vec2_rotate(offset, -angle);
        for (int axis = 0; axis < 2; axis++)
            local.raw[axis] -=
                clamp_float(local.raw[axis], -obstacle->size[axis] / 2, obstacle->size[axis] / 2);
        if (local.x != 0 || local.y != 0)
            offset = glms_vec2_rotate(local, angle);
        else
            radius += glms_vec2_norm(offset);
    } else {
        radius = obstacle->shape == TARN_OBSTACLE_CIRCLE ? radius + obstacle->radius : 0;
    }
    *normal = glms_vec2_norm(offset) > 0 ? glms_vec2_normalize(offset) : (vec2s){{1, 0}};
    return radius - glms_vec2_norm(offset);
}

static void rebound(floater *item, vec2s normal, float depth)
{
    if (depth <= 0)
        return;
    float approach = fmaxf(-glms_vec2_dot(item->velocity, normal), 0);
    item->position = glms_vec2_muladds(normal, depth, item->position);
    item->velocity = glms_vec2_muladds(normal, (1 + RESTITUTION) * approach, item->velocity);
}

void floater_collide(floater *item, struct world *world)
{
    const obstacle_state *obstacles = world_obstacles(world);
    const float *domain = world->live.domain;
    for (int i = 0; obstacles && i < obstacles->count; i++) {
        vec2s normal;
        float depth = penetration(&obstacles->items[i], item->position, item->radius, &normal);
        rebound(item, normal, depth);
    }
    for (int axis = 0; axis < 2; axis++) {
        vec2s inward = {{(float)(1 - axis), (float)axis}};
        float margin = fminf(1.2f * item->radius, domain[axis] / 2);
        rebound(item, inward, margin - item->position.raw[axis]);
        rebound(item, glms_vec2_negate(inward), item->position.raw[axis] + margin - domain[axis]);
    }
}

static void rotate(floater *item, vec3s rotation)
{
    versors turn;
    memcpy(turn.raw, item->orientation, sizeof item->orientation);
    if (glms_vec3_norm(rotation) > 1e-6f)
        turn = glms_quat_normalize(
            glms_quat_mul(glms_quatv(glms_vec3_norm(rotation), rotation), turn));
    memcpy(item->orientation, turn.raw, sizeof item->orientation);
}

/* `hand` is NULL unless it is held. */
static void drift(floater *item, vec2s flow, const vec2s *hand, float dt)
{
    bool is_ball = item->shape == PROP_BALL;
    vec2s before = item->velocity;
    vec2s velocity = glms_vec2_lerp(flow, before, expf(-(is_ball ? BALL_DRAG : PETAL_DRAG) * dt));
    if (hand) {
        velocity =
            glms_vec2_scale(glms_vec2_sub(*hand, item->position), -expm1f(-HAND_RATE * dt) / dt);
        velocity = glms_vec2_scale_as(velocity,
                                      fminf(glms_vec2_norm(velocity), FASTEST_BALL * item->radius));
    }
    item->velocity = velocity;
    item->position = glms_vec2_muladds(velocity, dt, item->position);

    /* A petal swings round as its course does, and a ball rolls on the water. */
    float swerve = glms_vec2_cross(before, velocity) / (glms_vec2_norm2(velocity) + 1e-4f);
    vec2s roll =
        glms_vec2_scale(glms_vec2_sub(velocity, flow), is_ball ? BALL_ROLL * dt / item->radius : 0);
    rotate(item, (vec3s){{-roll.y, is_ball ? swerve / 4 : swerve, -roll.x}});
}

/* Only motion through the water stirs it, or a drifting ball would drive itself. */
static tarn_status leave_wake(const floater *ball, vec2s flow, struct world *world)
{
    vec2s through = glms_vec2_clamp(glms_vec2_sub(ball->velocity, flow), -100, 100);
    if (floater_is_at_rest(ball, through)) /* so that the water can fall asleep */
        return TARN_OK;
    vec2s from = glms_vec2_muladds(through, -(float)world->step, ball->position);
    tarn_drop dent = tarn_drop_defaults();
    memcpy(dent.position, from.raw, sizeof dent.position);
    dent.radius = ball->radius * 0.8f;
    dent.depth = fminf(BALL_DRAUGHT * ball->radius, 100);
    tarn_status status = tarn_water_stroke(world_water(world), &dent, ball->position.raw);
    if (status || !world_fluid(world))
        return status;

    tarn_splat push = tarn_splat_defaults();
    memcpy(push.position, from.raw, sizeof push.position);
    memcpy(push.velocity, glms_vec2_scale(through, BALL_STIR).raw, sizeof push.velocity);
    push.radius = ball->radius * 0.8f;
    push.amount = 0;
    return tarn_fluid_stroke(world_fluid(world), &push, ball->position.raw);
}

tarn_status floats_step(float_state *floats, struct world *world)
{
    if (floats->count == 0)
        return TARN_OK;
    tarn_fluid *fluid = world_fluid(world);
    float dt = (float)world->step;
    float flows[MAX_FLOATS][2] = {{0}};
    float points[MAX_FLOATS][2];
    if (fluid)
        tarn_fluid_read_probes(fluid, flows[0], floats->count);
    for (int i = 0; i < floats->count; i++) {
        floater *item = &floats->items[i];
        drift(item, vector(flows[i]), i == 0 && floats->is_held ? &floats->held_at : NULL, dt);
        floater_collide(item, world);
        /* Where it will be when the probe's answer comes. */
        for (int axis = 0; axis < 2; axis++)
            points[i][axis] = item->position.raw[axis] +
                              item->velocity.raw[axis] * dt * (TARN_FLUID_PROBE_LATENCY + 1);
    }
    floats->is_held = false;

    tarn_status status = fluid ? tarn_fluid_set_probes(fluid, points[0], floats->count) : TARN_OK;
    if (status || floats->items[0].shape != PROP_BALL)
        return status;
    return leave_wake(&floats->items[0], vector(flows[0]), world);
}
