/* What the pointer does to bottles: it carries, tilts, uncorks and pours them. */
#include "io/files.h"
#include "runtime/effects/bottle/bottle.h"

#define TILT_PER_WIDTH 540.0f /* degrees, for a drag across the window */
#define TILT_PER_NOTCH 20.0f
#define TILT_LIFT 0.6f /* of its half height, while it is tilted */
#define SHAKE_SECONDS 2.6f
#define MAX_POUR_TILT 150.0f /* degrees */
#define POUR_RATE 55.0f      /* degrees a second, until it flows */
#define POURING_RATE 7.0f    /* and from then on */

enum {
    BY_GLASS,
    BY_CORK
};

/* How far along the ray it passes through the ellipsoid about a cork, or infinity. */
static float cork_distance(const bottle_section *bottle, pose place, const view_ray *ray)
{
    cork_shape cork = bottle_cork(bottle);
    float top = bottle->params.height;
    vec3s start = pose_inverse_rotate(place, glms_vec3_sub(ray->start, place.position));
    vec3s direction = pose_inverse_rotate(place, ray->direction);
    /* The cork is squashed into a ball of radius 1. */
    vec3s size = point3(1.3f * cork.radius, 0.65f * (cork.high - top), 1.3f * cork.radius);
    start = glms_vec3_div(glms_vec3_sub(start, point3(0, (cork.high + top) / 2, 0)), size);
    direction = glms_vec3_div(direction, size);
    float nearest = -glms_vec3_dot(start, direction) / glms_vec3_norm2(direction);
    float room = 1 - glms_vec3_norm2(glms_vec3_muladds(direction, nearest, start));
    return cork.radius > 0 && nearest > 0 && room > 0
               ? nearest - sqrtf(room / glms_vec3_norm2(direction))
               : INFINITY;
}

bool bottle_grab(struct effect *effect, const struct gesture *gesture, struct grip *grip)
{
    for (const bottle_section *bottle = effect->section; bottle; bottle = bottle->base.next) {
        struct body *body = bottle_body(effect, bottle->base.ordinal);
        vec3s hit = GLMS_VEC3_ZERO_INIT;
        float to_glass = tarn_bottle_pick(effect->objects[bottle->base.ordinal], &gesture->view,
                                          gesture->now, hit.raw)
                             ? glms_vec3_distance(hit, gesture->ray.start)
                             : INFINITY;
        float to_cork = gesture->is_secondary || gesture->tool
                            ? INFINITY
                            : cork_distance(bottle, body->now, &gesture->ray);
        float distance = fminf(to_glass, to_cork);
        if (distance < (grip->body ? grip->distance : INFINITY))
            *grip = (struct grip){.distance = distance,
                                  .body = body,
                                  .point = glms_vec3_sub(hit, vector_load(body->offset.position)),
                                  .takes_wheel = !gesture->is_secondary,
                                  .index = to_cork < to_glass ? BY_CORK : BY_GLASS};
    }
    return grip->body != NULL;
}

static bool post_cork(struct effect *effect, const bottle_section *bottle, bool opens, problem *why)
{
    cork_section *cork = world_post(effect->world, &CORK_SECTION, NULL, why);
    if (!cork)
        return false;
    cork->params.open = opens;
    cork->target_ordinal = bottle->base.ordinal;
    cork->target.text = string_format("%s", *bottle->base.name ? bottle->base.name : "bottle");
    return cork->target.text || FAIL_MEMORY(why);
}

static vec3s toward_eye(const struct gesture *gesture)
{
    return point3(gesture->view.view[2], gesture->view.view[6], gesture->view.view[10]);
}

/* The left button carries it in the plane that faces the eye, and the right one tilts it. */
bool bottle_drag(struct effect *effect, struct gesture *gesture, problem *why)
{
    const struct grip *grip = &gesture->grip;
    const bottle_section *bottle = (const bottle_section *)grip->body->section;
    if (grip->index == BY_CORK)
        return !gesture->is_new || post_cork(effect, bottle, !bottle_is_open(effect, bottle), why);
    float degrees = -TILT_PER_NOTCH * gesture->wheel;
    vec3s offset;
    if (!gesture->is_secondary &&
        gesture_hit_plane(gesture, grip->point, toward_eye(gesture), &offset)) {
        offset = glms_vec3_sub(offset, grip->point);
    } else {
        offset = point3(0, TILT_LIFT * grip->body->half_size.y, 0);
        degrees += TILT_PER_WIDTH * (gesture->now[0] - gesture->start[0]);
    }
    return world_post_hold(effect->world, grip->body, offset,
                           glms_vec3_scale(gesture->forward, degrees), why);
}

/* The middle of its body, where its poses have it. */
static vec3s unheld_centre(const struct body *body)
{
    return glms_vec3_sub(pose_point(body->now, body->centre), vector_load(body->offset.position));
}

/* The other open vessel whose axis is nearest a point, or NULL if none is within its reach. */
static const struct body *receiver_near(struct effect *effect, const struct body *held, vec3s point,
                                        vec3s right)
{
    const struct body *nearest = NULL;
    float least = INFINITY;
    for (const bottle_section *bottle = effect->section; bottle; bottle = bottle->base.next) {
        const struct body *body = bottle_body(effect, bottle->base.ordinal);
        float aside = fabsf(glms_vec3_dot(glms_vec3_sub(unheld_centre(body), point), right));
        if (body != held && bottle_is_open(effect, bottle) &&
            aside < fminf(least, 2 * body->half_size.x)) {
            nearest = body;
            least = aside;
        }
    }
    return nearest;
}

/* The bottle's mouth follows the pointer, and comes forward or back to be over an open vessel. It
 * tips further for as long as it is held clear of where it stood, slowly once it flows. */
static bool pour(struct effect *effect, const struct gesture *gesture, problem *why)
{
    pouring_hand *hand = &((bottles_state *)effect->state)->hand;
    if (gesture->is_new) {
        *hand = (pouring_hand){0};
        struct gesture press = *gesture; /* which may have moved on before its first step */
        memcpy(press.now, press.start, sizeof press.now);
        if (tarn_view_ray(&press.view, press.now, &press.ray) &&
            bottle_grab(effect, &press, &hand->grip) &&
            !post_cork(effect, (const bottle_section *)hand->grip.body->section, true, why))
            return false;
    }
    const struct body *body = hand->grip.body;
    vec3s point;
    if (!body || !gesture_hit_plane(gesture, hand->grip.point, gesture->forward, &point))
        return true;
    vec3s right = glms_vec3_cross(gesture->forward, GLMS_YUP);
    const struct body *receiver = receiver_near(effect, body, point, right);
    if (receiver)
        gesture_hit_plane(gesture, unheld_centre(receiver), gesture->forward, &point);
    vec3s moved = glms_vec3_sub(point, hand->grip.point);
    float aside = glms_vec3_dot(moved, right);
    float lead = glm_smoothstep(body->half_size.x, 2.5f * body->half_size.x, fabsf(aside));

    tarn_parcel contents = tarn_parcel_defaults();
    tarn_bottle_get_contents(effect->objects[body->section->ordinal], &contents);
    bool flows = contents.volume < hand->volume;
    hand->volume = contents.volume;
    float rate = lead < 1 ? -2 * POUR_RATE : flows ? POURING_RATE : POUR_RATE;
    hand->degrees =
        clamp_float(hand->degrees + rate * (float)effect->world->step, 0, MAX_POUR_TILT);

    float degrees = copysignf(hand->degrees, aside);
    vec3s to_mouth =
        glms_vec3_rotate(point3(0, body->half_size.y, 0), to_radians(degrees), gesture->forward);
    vec3s by_mouth = glms_vec3_sub(glms_vec3_sub(point, to_mouth), unheld_centre(body));
    return world_post_hold(effect->world, body,
                           glms_vec3_lerp(moved, by_mouth, glm_smoothstep(0, 60, hand->degrees)),
                           glms_vec3_scale(gesture->forward, degrees), why);
}

const effect_tool BOTTLE_TOOLS[] = {
    {"decant", "drag a bottle aside: it opens, and tips until it pours at the pointer", NULL, pour,
     NULL, false},
    {0},
};

/* Shakes one closed bottle after another. */
bool bottle_autoplay(struct effect *effect, int turn, float seconds, problem *why)
{
    int closed[MAX_BOTTLES];
    int count = 0;
    for (const bottle_section *bottle = effect->section; bottle; bottle = bottle->base.next) {
        if (!bottle_is_open(effect, bottle))
            closed[count++] = bottle->base.ordinal;
    }
    if (count == 0 || seconds > SHAKE_SECONDS)
        return true;
    const struct body *body = bottle_body(effect, closed[turn % count]);
    float envelope = sinf((float)PI / SHAKE_SECONDS * seconds);
    float reach = body->half_size.x * envelope;
    vec3s offset =
        point3(0.7f * reach * sinf(14 * seconds), reach * (1.6f + 0.4f * sinf(23 * seconds)), 0);
    return world_post_hold(effect->world, body, offset,
                           point3(0, 0, 40 * envelope * sinf(3.5f * seconds)), why);
}
