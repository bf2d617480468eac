#include "runtime/floats.h"

#include "core/numeric.h"
#include "core/random.h"

#include <cglm/struct.h>

#include <string.h>

#define PETAL_STREAM 0x706574
#define PETAL_GRIP 12.0f /* 1/s at which each takes up the water's velocity */
#define BALL_GRIP 1.1f
#define HAND_GRIP 14.0f    /* 1/s at which a held ball closes on the hand */
#define FASTEST_BALL 40.0f /* radii a second */
#define BOUNCE 0.4f
#define BALL_DRAUGHT 0.075f /* the dent that it drags, over its radius */
#define BALL_STIR 0.55f     /* the share of its speed through the water that it gives the water */
#define BALL_ROLL 0.35f     /* the share of a true roll */

static vec2s vector(const float values[2])
{
    return (vec2s){{values[0], values[1]}};
}

/* Returns how deep a circle is in the obstacle, and the way out. A mask counts as not there: the
 * flow around it is what keeps things off. */
static float overlap(const tarn_obstacle *obstacle, vec2s centre, float radius, vec2s *out)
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
    *out = glms_vec2_norm(offset) > 0 ? glms_vec2_normalize(offset) : (vec2s){{1, 0}};
    return radius - glms_vec2_norm(offset);
}

static void rebound(vec2s *position, vec2s *velocity, vec2s out, float depth)
{
    if (depth <= 0)
        return;
    *position = glms_vec2_muladds(out, depth, *position);
    *velocity =
        glms_vec2_muladds(out, (1 + BOUNCE) * fmaxf(-glms_vec2_dot(*velocity, out), 0), *velocity);
}

static void keep_in_water(floats *all, int index)
{
    floating_prop *it = &all->items[index];
    vec2s position = vector(it->position);
    vec2s velocity = vector(all->velocities[index]);
    for (int i = 0; i < all->obstacle_count; i++) {
        vec2s out;
        float depth = overlap(&all->obstacles[i], position, it->radius, &out);
        rebound(&position, &velocity, out, depth);
    }
    for (int axis = 0; axis < 2; axis++) {
        vec2s inward = {{(float)(1 - axis), (float)axis}};
        float margin = fminf(1.2f * it->radius, all->domain[axis] / 2);
        rebound(&position, &velocity, inward, margin - position.raw[axis]);
        rebound(&position, &velocity, glms_vec2_negate(inward),
                position.raw[axis] + margin - all->domain[axis]);
    }
    memcpy(it->position, position.raw, sizeof it->position);
    memcpy(all->velocities[index], velocity.raw, sizeof velocity.raw);
}

static void scatter_petals(floats *all, const petal_params *petals, int32_t seed)
{
    static const float LEAF_COLOR[] = {0.5f, 0.66f, 0.2f};
    random_stream random = random_start(seed, PETAL_STREAM);
    for (int i = 0; i < petals->count; i++) {
        floating_prop *it = &all->items[all->count++];
        it->kind = i % 4 == 3 ? PROP_LEAF : PROP_PETAL;
        it->position[0] = all->domain[0] * random_between(&random, 0.05f, 0.95f);
        it->position[1] = all->domain[1] * random_between(&random, 0.05f, 0.95f);
        it->radius = petals->size * random_between(&random, 0.42f, 0.58f) *
                     (it->kind == PROP_LEAF ? 1.6f : 1);
        memcpy(it->turn, glms_quat(random_between(&random, 0, 6.28f), 0, 1, 0).raw,
               sizeof it->turn);
        memcpy(it->color, it->kind == PROP_LEAF ? LEAF_COLOR : petals->color, sizeof it->color);
    }
}

void floats_start(floats *all, const scene *source, const tarn_obstacle *obstacles,
                  int obstacle_count)
{
    const scene_settings *settings = scene_params(source, SECTION_SCENE);
    const ball_params *ball = scene_params(source, SECTION_BALL);
    const petal_params *petals = scene_params(source, SECTION_PETALS);
    *all = (floats){
        .has_ball = ball != NULL, .obstacles = obstacles, .obstacle_count = obstacle_count};
    scene_domain(source, all->domain);
    if (ball) {
        floating_prop *it = &all->items[all->count++];
        *it = (floating_prop){.kind = PROP_BALL, .radius = ball->radius};
        memcpy(it->position, ball->position, sizeof it->position);
        memcpy(it->color, ball->color, sizeof it->color);
        memcpy(it->turn, glms_quat(0.6f, 1, 0, 0.5f).raw, sizeof it->turn);
        memcpy(all->velocities[0], ball->velocity, sizeof ball->velocity);
    }
    if (petals)
        scatter_petals(all, petals, settings->seed);
    for (int i = 0; i < all->count; i++)
        keep_in_water(all, i);
}

static void turn_by(floating_prop *it, vec3s rotation)
{
    versors turn;
    memcpy(turn.raw, it->turn, sizeof it->turn);
    if (glms_vec3_norm(rotation) > 1e-6f)
        turn = glms_quat_normalize(
            glms_quat_mul(glms_quatv(glms_vec3_norm(rotation), rotation), turn));
    memcpy(it->turn, turn.raw, sizeof it->turn);
}

static void drift(floats *all, int index, vec2s flow, float dt)
{
    floating_prop *it = &all->items[index];
    bool is_ball = it->kind == PROP_BALL;
    vec2s before = vector(all->velocities[index]);
    vec2s velocity = glms_vec2_lerp(flow, before, expf(-(is_ball ? BALL_GRIP : PETAL_GRIP) * dt));
    if (is_ball && all->is_held) {
        velocity = glms_vec2_scale(glms_vec2_sub(vector(all->held_at), vector(it->position)),
                                   -expm1f(-HAND_GRIP * dt) / dt);
        velocity = glms_vec2_scale_as(velocity,
                                      fminf(glms_vec2_norm(velocity), FASTEST_BALL * it->radius));
    }
    memcpy(all->velocities[index], velocity.raw, sizeof velocity.raw);
    it->position[0] += velocity.x * dt;
    it->position[1] += velocity.y * dt;

    /* A petal swings round as its course does, and a ball rolls on the water. */
    float swerve = glms_vec2_cross(before, velocity) / (glms_vec2_norm2(velocity) + 1e-4f);
    vec2s roll =
        glms_vec2_scale(glms_vec2_sub(velocity, flow), is_ball ? BALL_ROLL * dt / it->radius : 0);
    turn_by(it, (vec3s){{-roll.y, is_ball ? swerve / 4 : swerve, -roll.x}});
    keep_in_water(all, index);
}

/* Only motion through the water stirs it, or a drifting ball would drive itself. */
static tarn_status leave_wake(const floating_prop *ball, vec2s through, tarn_fluid *fluid,
                              tarn_water *water, float dt)
{
    through = glms_vec2_clamp(through, -100, 100);
    vec2s from = glms_vec2_muladds(through, -dt, vector(ball->position));
    tarn_drop dent = tarn_drop_defaults();
    memcpy(dent.position, from.raw, sizeof dent.position);
    dent.radius = ball->radius * 0.8f;
    dent.depth = fminf(BALL_DRAUGHT * ball->radius, 100);
    tarn_status status = tarn_water_stroke(water, &dent, ball->position);
    if (status || !fluid)
        return status;

    tarn_splat push = tarn_splat_defaults();
    memcpy(push.position, from.raw, sizeof push.position);
    memcpy(push.velocity, glms_vec2_scale(through, BALL_STIR).raw, sizeof push.velocity);
    push.radius = ball->radius * 0.8f;
    push.amount = 0;
    return tarn_fluid_stroke(fluid, &push, ball->position);
}

tarn_status floats_step(floats *all, tarn_fluid *fluid, tarn_water *water, float dt)
{
    if (all->count == 0)
        return TARN_OK;
    float flows[MAX_FLOATS][2] = {{0}};
    float points[MAX_FLOATS][2];
    if (fluid)
        tarn_fluid_read_probes(fluid, flows[0], all->count);
    for (int i = 0; i < all->count; i++) {
        drift(all, i, vector(flows[i]), dt);
        /* Where it will be when the answer comes. */
        for (int axis = 0; axis < 2; axis++)
            points[i][axis] = all->items[i].position[axis] +
                              all->velocities[i][axis] * dt * (TARN_FLUID_PROBE_LATENCY + 1);
    }
    all->is_held = false;

    tarn_status status = fluid ? tarn_fluid_set_probes(fluid, points[0], all->count) : TARN_OK;
    if (status || !all->has_ball)
        return status;
    return leave_wake(&all->items[0], glms_vec2_sub(vector(all->velocities[0]), vector(flows[0])),
                      fluid, water, dt);
}
