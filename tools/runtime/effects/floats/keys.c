/* Keyframes of what floats. A keyed place or velocity drives a body until its last keyframe, and
 * the body is then free. */
#include "runtime/effects/floats/floats.h"
#include "scene/keyframes.h"

#include <strings.h>

/* Zeros once the step that follows its last keyframe is over. */
static key_track running_track(const struct world *world, const struct section *section,
                               const char *key)
{
    key_track track = keyframes_track(&world->live, section, key);
    return world_script_time(world) < track_end_time(track) + world->step * (1 - STEP_SLACK)
               ? track
               : (key_track){0};
}

static bool has_running_track(const struct world *world, const struct section *section)
{
    bool any = false;
    for (int i = 0; i < section->keyframe_count && !any; i++)
        any = keyframe_time(&world->live.keyframes[section->first_keyframe + i]) >
              world_script_time(world) - world->step;
    return any;
}

/* Its pose at a time, in what is keyed; and in the rest, as it is now. */
static pose keyed_pose(const struct world *world, const struct section *section,
                       const tarn_body *body, double seconds)
{
    pose place = {float_centre(body), glms_mat4_pick3(matrix_load(body->transform))};
    float position[] = {place.position.x, -place.position.z};
    float degrees[3];
    key_track rotation = running_track(world, section, "rotation");
    track_sample(running_track(world, section, "position"), seconds, position);
    track_sample(running_track(world, section, "height"), seconds, &place.position.y);
    track_sample(rotation, seconds, degrees);
    place.position = point3(position[0], place.position.y, -position[1]);
    return rotation.first ? tarn_pose_from_euler(place.position.raw, degrees) : place;
}

static void drive(const struct world *world, const struct section *section, tarn_body *body)
{
    double seconds = world_script_time(world);
    float dt = (float)world->step;
    pose now = keyed_pose(world, section, body, seconds);
    pose next = keyed_pose(world, section, body, seconds + world->step);
    vec3s velocity =
        glms_vec3_clamp(glms_vec3_divs(glms_vec3_sub(next.position, now.position), dt), -100, 100);
    float level[] = {body->velocity[0], -body->velocity[2]};
    track_sample(running_track(world, section, "velocity"), seconds, level);
    track_sample(running_track(world, section, "vertical_velocity"), seconds, &body->velocity[1]);
    bool is_led = running_track(world, section, "position").first != NULL;
    body->velocity[0] = is_led ? velocity.x : level[0];
    body->velocity[2] = is_led ? velocity.z : -level[1];
    if (running_track(world, section, "height").first)
        body->velocity[1] = velocity.y;
    if (running_track(world, section, "rotation").first)
        memcpy(body->angular_velocity,
               glms_vec3_clamp(glms_vec3_divs(tarn_pose_rotation_between(now, next), dt), -100, 100)
                   .raw,
               sizeof body->angular_velocity);
    matrix_store(tarn_pose_matrix(now), body->transform);
}

static tarn_status follow_ball(struct effect *effect, const ball_section *ball)
{
    floater *item = &((float_state *)effect->state)->items[0];
    tarn_body body = float_body(effect->world, 0);
    item->reach = body.radius = ball->params.radius;
    item->scale = glms_vec3_fill(body.radius);
    body.density = ball->params.density;
    memcpy(item->color, ball->params.color, sizeof item->color);
    drive(effect->world, &ball->base, &body);
    return tarn_water_set_body(world_water(effect->world), 0, &body);
}

/* It may not have come yet. It keeps the model that it came with, whatever its density becomes. */
static tarn_status follow_body(struct effect *effect, const body_section *section)
{
    float_state *floats = effect->state;
    for (int slot = 0; slot < floats->count; slot++) {
        floater *item = &floats->items[slot];
        if (!item->name || strcasecmp(item->name, section->event.base.name) != 0)
            continue;
        tarn_body body = float_body(effect->world, slot);
        floater shaped = floats_shape_body(floats, section, &body);
        item->scale = shaped.scale;
        item->reach = shaped.reach;
        memcpy(item->color, section->params.color, sizeof item->color);
        drive(effect->world, &section->event.base, &body);
        return tarn_water_set_body(world_water(effect->world), slot, &body);
    }
    return TARN_OK;
}

tarn_status floats_follow_keys(struct effect *effect)
{
    const struct world *world = effect->world;
    const ball_section *ball = effect->section;
    tarn_status status =
        ball && has_running_track(world, &ball->base) ? follow_ball(effect, ball) : TARN_OK;
    for (const body_section *body = scene_first(&world->live, &BODY_SECTION); body && !status;
         body = body->event.base.next) {
        if (has_running_track(world, &body->event.base))
            status = follow_body(effect, body);
    }
    return status;
}

/* Petals push nothing, so their keyframes change only how they are drawn. As many float as the
 * greatest count. */
bool floats_apply_petal_keys(const struct effect *effect, int slot, floater *shown)
{
    const struct scene *live = &effect->world->live;
    const petal_section *petals = scene_first(live, &PETAL_SECTION);
    if (!petals || petals->base.keyframe_count == 0)
        return true;
    const petal_section *first = scene_first(live->origin, &PETAL_SECTION);
    shown->scale = glms_vec3_scale(shown->scale, petals->params.size / first->params.size);
    if (shown->shape == PROP_PETAL)
        memcpy(shown->color, petals->params.color, sizeof shown->color);
    return slot - (effect->section != NULL) < petals->params.count;
}
