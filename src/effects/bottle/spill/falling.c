#include "effects/bottle/spill/falling.h"
#include "effects/bottle/pouring/contents.h"
#include "effects/bottle/spill/landings.h"
#include "effects/bottle/spill/puddles.h"

#define TERMINAL_SPEED 200.0f /* times the root of a drop's radius: 9 m/s at 2 mm */
#define WALL_SPEED 0.45f      /* m/s of a rivulet of water */
#define WALL_FRICTION 60.0f   /* 1/s at which it takes that speed */
#define ROUNDING_RATE 12.0f   /* 1/s at which it rounds off once it has left the glass */
#define MAX_SLIDE_TIME 8.0f   /* seconds, after which nothing holds it up */
#define MAX_FLIGHT_TIME 60.0f /* after which it counts as landed */
#define SPLASH_SPEED 0.8f     /* m/s, below which a landing throws nothing */

void tarn_particle_integrate(const tarn_spill *spill, particle *point, float dt)
{
    liquid_parcel *body = &point->body;
    vec3s gravity = vector_load(spill->params.gravity);
    body->position =
        glms_vec3_muladds(glms_vec3_muladds(gravity, dt / 2, body->velocity), dt, body->position);
    body->velocity = glms_vec3_muladds(gravity, dt, body->velocity);
    point->age += dt;
}

void tarn_add_drop(tarn_spill *spill, particle drop)
{
    if (spill->drop_count < MAX_DROPS) {
        spill->drops[spill->drop_count++] = drop;
        return;
    }
    particle *nearest = spill->drops;
    float minimum = INFINITY;
    for (particle *each = spill->drops; each < spill->drops + MAX_DROPS; each++) {
        float squared = glms_vec3_distance2(each->body.position, drop.body.position);
        nearest = squared < minimum ? each : nearest;
        minimum = fminf(minimum, squared);
    }
    tarn_parcel_merge(&nearest->body, &drop.body);
}

/* Takes a droplet out of what is landing. */
static void splash(tarn_spill *spill, particle *point, vec3s up, float depth)
{
    random_stream *random = &spill->random;
    liquid_parcel *body = &point->body;
    float speed = -glms_vec3_dot(body->velocity, up);
    float chance = spill->params.spray * point->splashing * liquid_fluidity(&body->material) *
                   glm_smoothstep(SPLASH_SPEED, 2.5f * SPLASH_SPEED, speed);
    if (spill->drop_count > MAX_DROPS / 2 || chance <= 0 || random_between(random, 0, 1) >= chance)
        return;
    float size = random_between(random, 0.3f, 0.8f);
    float angle = random_between(random, 0, 2 * (float)PI);
    float outward = random_between(random, 0.08f, 0.35f);
    float upward = random_between(random, 0.2f, 0.65f - 0.3f * size);
    vec3s across = glms_vec3_rotate(any_perpendicular(up), angle, up);

    particle droplet = *point;
    droplet.body.volume = body->volume * square(square(size));
    droplet.body.position = glms_vec3_muladds(
        across, 1.5f * sphere_radius(body->volume),
        glms_vec3_muladds(up, depth + sphere_radius(droplet.body.volume), body->position));
    droplet.body.velocity =
        glms_vec3_scale(glms_vec3_muladds(across, outward, glms_vec3_scale(up, upward)), speed);
    droplet.stretched = normalize_or(droplet.body.velocity, up);
    droplet.stretch = 0.4f;
    droplet.age = droplet.splashing = 0;
    body->volume -= droplet.body.volume;
    tarn_add_drop(spill, droplet);
}

/* Liquid that has met glass creeps down it. `out` is the glass's normal, in the world. */
static void cling(const tarn_bottle *bottle, liquid_parcel *body, vec3s out, float dt)
{
    vec3s carried = bottle->motion.velocity[0];
    vec3s relative = glms_vec3_sub(body->velocity, carried);
    relative = glms_vec3_muladds(out, -fminf(glms_vec3_dot(relative, out), 0), relative);
    float speed = glms_vec3_norm(relative);
    float maximum = WALL_SPEED * (0.1f + 0.9f * liquid_fluidity(&body->material));
    float kept =
        speed > maximum ? mix_float(1, maximum / speed, smoothing_factor(WALL_FRICTION, dt)) : 1;
    body->velocity = glms_vec3_muladds(relative, kept, carried);
}

/* A point in metres from a bottle's centre, against one of its stacks. */
static float depth_in(const tarn_bottle *bottle, const section_stack *stack, vec3s point,
                      vec3s *outward)
{
    float scale = bottle->motion.scale;
    return scale *
           tarn_stack_depth(&bottle->vessel->mouth, stack, glms_vec3_divs(point, scale), outward);
}

static enclosure enclosure_at(const tarn_bottle *bottle, vec3s point)
{
    const vessel_mouth *mouth = &bottle->vessel->mouth;
    vec3s half = half_size_of(bottle);
    float height = glms_vec3_dot(point, mouth->axis);
    float reach = glms_vec3_max(
        glms_vec3_mul(half, glms_vec3_subs(glms_vec3_negate(glms_vec3_abs(mouth->axis)), -1)));
    bool is_round = !bottle->mesh && bottle->params.shape != TARN_VESSEL_BOX &&
                    bottle->params.shape != TARN_VESSEL_DECANTER;
    return (enclosure){
        glms_mat3_mulv(bottle->motion.now.rotation, glms_vec3_muladds(mouth->axis, -height, point)),
        (is_round ? 1 : 1.42f) * (reach + 2 * bottle_wall(bottle)),
        bottle->motion.scale * mouth->height + bottle_wall(bottle) - height};
}

static void fall_inside(tarn_spill *spill, particle *point, tarn_bottle *bottle, float dt)
{
    const vessel_mouth *mouth = &bottle->vessel->mouth;
    const bottle_slosh *slosh = &bottle->slosh;
    float scale = bottle->motion.scale;
    liquid_parcel *body = &point->body;
    vec3s local = bottle_from_world(bottle, body->position);
    float height = glms_vec3_dot(local, mouth->axis);
    if (height > scale * mouth->height) {
        point->vessel = NO_VESSEL;
        return;
    }
    vec3s outward;
    float depth = depth_in(bottle, &mouth->inside, local, &outward);
    if (depth < 0) {
        local = glms_vec3_muladds(outward, depth, local);
        body->position = bottle_to_world(bottle, local);
        cling(bottle, body, glms_mat3_mulv(bottle->motion.now.rotation, glms_vec3_negate(outward)),
              dt);
        point->stretched =
            glms_mat3_mulv(bottle->motion.now.rotation, glms_vec3_cross(outward, mouth->axis));
        point->clinging = 1;
    }
    point->around = enclosure_at(bottle, local);
    point->clearance = fminf(glms_vec3_dot(local, slosh->frame.col[1]) - slosh->level,
                             height - scale * mouth->inside.low);
    if (point->clearance > 0 && point->age < MAX_SLIDE_TIME)
        return;
    splash(spill, point, slosh->up, -fminf(point->clearance, 0));
    tarn_contents_add(bottle, body);
    body->volume = 0;
}

/* It is moved out sideways at a rivulet's speed, and rides on what is level meanwhile. */
static void slide_outside(particle *point, const tarn_bottle *bottle, vec3s from, vec3s to,
                          float dt)
{
    const vessel_mouth *mouth = &bottle->vessel->mouth;
    liquid_parcel *body = &point->body;
    vec3s outward;
    float depth = depth_in(bottle, &mouth->outside, to, &outward) + bottle_shell(bottle) +
                  0.5f * sphere_radius(body->volume);
    if (depth <= 0)
        return;
    float push = WALL_SPEED * dt + fmaxf(-glms_vec3_dot(glms_vec3_sub(to, from), outward), 0);
    float descent = glms_vec3_dot(glms_vec3_sub(from, to), mouth->axis);
    to = glms_vec3_muladds(outward, fminf(depth, push), to);
    to = glms_vec3_muladds(mouth->axis, descent * fmaxf(1 - push / depth, 0), to);
    body->position = bottle_to_world(bottle, to);
    cling(bottle, body, glms_mat3_mulv(bottle->motion.now.rotation, outward), dt);
    point->is_sliding = true;
    point->stretched =
        glms_mat3_mulv(bottle->motion.now.rotation, glms_vec3_cross(outward, mouth->axis));
    point->clinging = 1;
}

/* `before` is where it was in the world. */
static void collide_with_vessel(particle *point, const tarn_bottle *bottle, int index, vec3s before,
                                float dt)
{
    const vessel_mouth *mouth = &bottle->vessel->mouth;
    float scale = bottle->motion.scale;
    float reach =
        scale * (fmaxf(bottle->vessel->tree.radius, -mouth->outside.low) + mouth->radius) +
        2 * bottle_wall(bottle);
    vec3s to = bottle_from_world(bottle, point->body.position);
    float height = glms_vec3_dot(to, mouth->axis);
    if (glms_vec3_norm2(to) > square(reach) || height < scale * mouth->outside.low)
        return;
    vec3s from =
        bottle_from_world(bottle, glms_vec3_muladds(bottle->motion.velocity[0], dt, before));
    vec3s outward;
    float top = scale * mouth->height;
    float depth = depth_in(bottle, &mouth->inside, to, &outward);
    bool is_in_mouth = bottle->params.open && depth > -0.5f * bottle_wall(bottle);
    if (height > top) {
        if (is_in_mouth && glms_vec3_dot(bottle->slosh.frame.col[1], mouth->axis) > 0.7f)
            point->around = enclosure_at(bottle, to);
    } else if (is_in_mouth &&
               (glms_vec3_dot(from, mouth->axis) > top ||
                (!point->is_sliding && depth_in(bottle, &mouth->inside, from, &outward) > 0))) {
        point->vessel = index;
        point->around = enclosure_at(bottle, to);
    } else {
        slide_outside(point, bottle, from, to, dt);
    }
}

static void collide_with_ground(tarn_spill *spill, particle *point)
{
    liquid_parcel *body = &point->body;
    int is_taken = 0;
    float level = spill->ground ? spill->ground(spill->ground_user, body->position.raw, &is_taken)
                                : spill->params.floor_height;
    if (point->age > MAX_FLIGHT_TIME) {
        tarn_spill_land(spill, body);
        body->volume = 0;
    }
    if (!(fabsf(level) <= MAX_POSITION) || body->volume <= 0)
        return;
    spill->ground_level = level;
    point->clearance = body->position.y - level;
    if (point->clearance > 0)
        return;
    body->position.y = level;
    splash(spill, point, GLMS_YUP, 0);
    if (is_taken)
        tarn_spill_land(spill, body);
    else
        tarn_puddles_add(spill, body);
    body->volume = 0;
}

void tarn_particle_step(tarn_spill *spill, particle *point, float dt)
{
    vec3s before = point->body.position;
    tarn_particle_integrate(spill, point, dt);
    if (point->body.volume <= 0)
        return;
    point->around.reach = 0;
    point->clinging *= 1 - smoothing_factor(ROUNDING_RATE, dt);
    if (point->vessel >= spill->bottle_count ||
        (point->vessel >= 0 && !spill->bottles[point->vessel]))
        point->vessel = NO_VESSEL;
    for (int i = 0; i < spill->bottle_count && point->vessel == NO_VESSEL; i++) {
        if (spill->bottles[i] && point->age < MAX_SLIDE_TIME)
            collide_with_vessel(point, spill->bottles[i], i, before, dt);
    }
    if (point->vessel == NO_VESSEL)
        collide_with_ground(spill, point);
    else
        fall_inside(spill, point, spill->bottles[point->vessel], dt);
}

/* The air's drag is as the square of the speed. Droplets that a step throws wait for the next. */
void tarn_drops_step(tarn_spill *spill, float dt)
{
    for (int i = 0, count = spill->drop_count; i < count; i++) {
        liquid_parcel *body = &spill->drops[i].body;
        float drag = 9.81f * glms_vec3_norm(body->velocity) /
                     (square(TERMINAL_SPEED) * sphere_radius(body->volume) + 1e-9f);
        body->velocity = glms_vec3_divs(body->velocity, 1 + drag * dt);
        tarn_particle_step(spill, &spill->drops[i], dt);
    }
    int kept = 0;
    for (int i = 0; i < spill->drop_count; i++) {
        if (spill->drops[i].body.volume > 0)
            spill->drops[kept++] = spill->drops[i];
    }
    spill->drop_count = kept;
}
