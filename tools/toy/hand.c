/* The pointer among bottles and at the tank. Like a touch, it becomes a scene's events. */
#include "core/numeric.h"
#include "render/view.h"
#include "toy/toy.h"

#include <string.h>

#define BOTTLE_TILT 540.0f /* degrees, for a drag across the window */
#define TANK_TILT 70.0f
#define MOST_TANK_TILT 30.0f
#define LIFT 0.6f         /* of its half height, while a bottle is tilted */
#define PUSH_RADIUS 0.2f  /* of the tank's mean width */
#define PUSH_HEIGHT 0.12f /* of the tank's */
#define FURTHEST 1e4f

static bool cursor_ray(const toy *it, tarn_view *view, float screen_point[2], view_ray *ray)
{
    *view = toy_view(it);
    if (!toy_cursor(it, screen_point) || view->viewport[2] < 1 || view->viewport[3] < 1)
        return false;
    world_aim(it->shown->running, view);
    return tarn_view_ray(view, screen_point, ray);
}

static bool meet_plane(view_ray ray, vec3s point, vec3s normal, vec3s *met)
{
    float along = glms_vec3_dot(glms_vec3_sub(point, ray.start), normal) /
                  glms_vec3_dot(ray.direction, normal);
    *met = glms_vec3_muladds(ray.direction, along, ray.start);
    return along > 0 && along < FURTHEST;
}

pointer_tool toy_take_hold(toy *it, bool tilts)
{
    const bodies *all = &it->shown->running->bodies;
    grasp *hand = &it->pointer.grasp;
    tarn_view view;
    view_ray ray;
    *hand = (grasp){.is_new = true};
    if (!cursor_ray(it, &view, hand->start, &ray))
        return TOOL_NONE;
    hand->forward = glms_vec3_normalize(point3(-view.view[2], 0, -view.view[10] + 1e-6f));

    float nearest = INFINITY;
    for (const moving_body *each = all->all; each < all->all + all->count; each++) {
        vec3s met;
        if (each->source->type == SECTION_SPH && !hand->held)
            hand->held = each;
        if (each->source->type != SECTION_BOTTLE ||
            !tarn_bottle_pick(each->effect, &view, hand->start, met.raw) ||
            glms_vec3_distance(met, ray.start) > nearest)
            continue;
        nearest = glms_vec3_distance(met, ray.start);
        hand->held = each;
        hand->point = glms_vec3_sub(met, vector_load(each->offset.position));
    }
    if (!hand->held)
        return TOOL_ORBIT;
    return tilts ? TOOL_TILT : hand->held->source->type == SECTION_SPH ? TOOL_PUSH : TOOL_CARRY;
}

bool toy_add_hold(toy *it, const moving_body *held, vec3s offset, vec3s degrees, problem *why)
{
    section *hold = toy_add_event(it, SECTION_HOLD, NULL, why);
    if (!hold)
        return false;
    const section *target = held->source;
    placement *goal = hold->parts[0];
    memcpy(goal->position, offset.raw, sizeof goal->position);
    memcpy(goal->rotation, degrees.raw, sizeof goal->rotation);
    hold->target = target;
    hold->texts[0].text = string_format("%s%s%s", SECTION_KINDS[target->type].name,
                                        *target->name ? " " : "", target->name);
    return hold->texts[0].text || FAIL_MEMORY(why);
}

/* It drags the water along, and lifts it a little as a hand would. */
static bool push_water(toy *it, view_ray ray, problem *why)
{
    grasp *hand = &it->pointer.grasp;
    const moving_body *tank = hand->held;
    vec3s met;
    if (!meet_plane(ray, pose_point(tank->now, point3(0, 2 * PUSH_HEIGHT * tank->half_size.y, 0)),
                    tank->now.turn.col[1], &met))
        return true;
    vec3s place = pose_unturn(tank->now, glms_vec3_sub(met, tank->now.position));
    float radius = PUSH_RADIUS * (tank->half_size.x + tank->half_size.z);
    float fastest = sqrtf(30 * radius);
    hand->point = hand->is_new ? place : hand->point;
    hand->is_new = false;
    vec3s velocity =
        glms_vec3_clamp(glms_vec3_scale(glms_vec3_sub(place, hand->point), 10), -fastest, fastest);
    hand->point = glms_vec3_muladds(velocity, (float)it->shown->running->step, hand->point);
    velocity.y = 0.25f * fastest + 0.4f * glms_vec3_norm(velocity);

    section *event = toy_add_event(it, SECTION_PUSH, NULL, why);
    if (!event)
        return false;
    tarn_push *push = event->parts[0];
    memcpy(push->position, glms_vec3_clamp(hand->point, -FURTHEST, FURTHEST).raw,
           sizeof push->position);
    memcpy(push->velocity, velocity.raw, sizeof push->velocity);
    push->radius = radius;
    return true;
}

bool toy_add_grasp(toy *it, problem *why)
{
    const grasp *hand = &it->pointer.grasp;
    pointer_tool tool = it->pointer.tool;
    tarn_view view;
    view_ray ray;
    float now[2];
    if (tool < TOOL_CARRY || !cursor_ray(it, &view, now, &ray))
        return true;
    if (tool == TOOL_PUSH)
        return push_water(it, ray, why);

    vec3s offset = GLMS_VEC3_ZERO_INIT;
    vec3s degrees = glms_vec3_scale(hand->forward, hand->degrees);
    if (tool == TOOL_CARRY &&
        meet_plane(ray, hand->point,
                   vector_load((const float[]){view.view[2], view.view[6], view.view[10]}),
                   &offset)) {
        offset = glms_vec3_sub(offset, hand->point);
    } else if (hand->held->source->type == SECTION_BOTTLE) {
        offset = point3(0, LIFT * hand->held->half_size.y, 0);
        degrees =
            glms_vec3_scale(hand->forward, hand->degrees + BOTTLE_TILT * (now[0] - hand->start[0]));
    } else {
        vec3s drag = glms_vec3_muladds(
            hand->forward, now[0] - hand->start[0],
            glms_vec3_scale(glms_vec3_cross(GLMS_YUP, hand->forward), now[1] - hand->start[1]));
        degrees =
            glms_vec3_clamp(glms_vec3_scale(drag, TANK_TILT), -MOST_TANK_TILT, MOST_TANK_TILT);
    }
    return toy_add_hold(it, hand->held, offset, degrees, why);
}
