/* What the pointer does to the particle liquid. */
#include "runtime/effects/sph/sph.h"

#define TILT_PER_WIDTH 70.0f /* degrees, for a drag across the window */
#define MAX_TILT 30.0f
#define PUSH_RADIUS 0.2f  /* of the tank's mean width */
#define PUSH_HEIGHT 0.12f /* of the tank's */
#define AUTOPLAY_SECONDS 2.2f
#define AUTOPLAY_TILT 16.0f

static bool ray_hits_tank(const struct body *tank, view_ray ray)
{
    vec3s start = glms_vec3_sub(
        pose_inverse_rotate(tank->now, glms_vec3_sub(ray.start, tank->now.position)), tank->centre);
    vec3s direction = pose_inverse_rotate(tank->now, ray.direction);
    float enters = 0;
    float leaves = MAX_PICK_DISTANCE;
    for (int axis = 0; axis < 3; axis++) {
        float near = (-tank->half_size.raw[axis] - start.raw[axis]) / direction.raw[axis];
        float far = (tank->half_size.raw[axis] - start.raw[axis]) / direction.raw[axis];
        enters = fmaxf(enters, fminf(near, far));
        leaves = fminf(leaves, fmaxf(near, far));
    }
    return enters <= leaves;
}

/* It takes any press that nothing else holds, unless there is a 2D domain to brush. */
bool sph_grab(struct effect *effect, const struct gesture *gesture, struct grip *grip)
{
    *grip =
        (struct grip){.distance = MAX_PICK_DISTANCE, .body = ((sph_state *)effect->state)->tank};
    return effect->world->live.domain[0] == 0 || ray_hits_tank(grip->body, gesture->ray);
}

/* Drags the water along, and lifts it a little as a hand would. */
static bool push_water(struct effect *effect, struct gesture *gesture, problem *why)
{
    struct grip *grip = &gesture->grip;
    const struct body *tank = grip->body;
    vec3s level = pose_point(tank->now, point3(0, 2 * PUSH_HEIGHT * tank->half_size.y, 0));
    vec3s hit;
    if (!gesture_hit_plane(gesture, level, tank->now.rotation.col[1], &hit))
        return true;
    vec3s place = pose_inverse_rotate(tank->now, glms_vec3_sub(hit, tank->now.position));
    float radius = PUSH_RADIUS * (tank->half_size.x + tank->half_size.z);
    float fastest = sqrtf(30 * radius);
    if (gesture->is_new)
        grip->point = place;
    vec3s velocity =
        glms_vec3_clamp(glms_vec3_scale(glms_vec3_sub(place, grip->point), 10), -fastest, fastest);
    grip->point = glms_vec3_muladds(velocity, (float)effect->world->step, grip->point);
    velocity.y = 0.25f * fastest + 0.4f * glms_vec3_norm(velocity);
    velocity = glms_vec3_scale(velocity, gesture->brush.force);

    push_section *event = world_post(effect->world, &PUSH_SECTION, NULL, why);
    if (!event)
        return false;
    memcpy(event->params.position,
           glms_vec3_clamp(grip->point, -MAX_PICK_DISTANCE, MAX_PICK_DISTANCE).raw,
           sizeof event->params.position);
    memcpy(event->params.velocity, velocity.raw, sizeof event->params.velocity);
    event->params.radius = radius * gesture->brush.size;
    return true;
}

static bool has_walls(const struct effect *effect)
{
    return sph_params_of(effect)->walls == TARN_WALLS_CLOSED;
}

/* The left button pushes the water, and the right one tilts the tank if there is one. */
bool sph_drag(struct effect *effect, struct gesture *gesture, problem *why)
{
    if (!gesture->is_secondary || !has_walls(effect))
        return push_water(effect, gesture, why);
    vec3s sideways = glms_vec3_cross(GLMS_YUP, gesture->forward);
    vec3s axis = glms_vec3_muladds(gesture->forward, gesture->now[0] - gesture->start[0],
                                   glms_vec3_scale(sideways, gesture->now[1] - gesture->start[1]));
    return world_post_hold(
        effect->world, gesture->grip.body, GLMS_VEC3_ZERO,
        glms_vec3_clamp(glms_vec3_scale(axis, TILT_PER_WIDTH), -MAX_TILT, MAX_TILT), why);
}

/* Tilts the tank one way, and then the other. */
bool sph_autoplay(struct effect *effect, int turn, float seconds, problem *why)
{
    return seconds > AUTOPLAY_SECONDS || !has_walls(effect) ||
           world_post_hold(effect->world, ((sph_state *)effect->state)->tank, GLMS_VEC3_ZERO,
                           point3(0, 0, turn % 2 ? -AUTOPLAY_TILT : AUTOPLAY_TILT), why);
}
