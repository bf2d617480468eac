/* [obstacle]: solids in the fluid and the water, which may move. */
#include "runtime/effects/obstacle.h"

#include "geometry/obstacles.h"
#include "runtime/effects/drawing/drawing.h"
#include "runtime/effects/fluid/fluid.h"
#include "runtime/effects/water/water.h"
#include "runtime/pictures.h"
#include "scene/keyframes.h"

typedef struct obstacle_motion {
    uint32_t struct_size;
    float swing[2];
    double at, until, period;
} obstacle_motion;

typedef struct obstacle_section {
    struct section base;
    tarn_obstacle params;
    obstacle_motion motion;
    section_text mask;
} obstacle_section;

/* clang-format off */
#define PARAMS obstacle_motion
static const tarn_param MOTION_ROWS[] = {
    {PARAM_TIME(at, 0, "When it starts to move.")},
    {PARAM_TIME(until, LATEST_TIME, "When it stops moving.")},
    {PARAM(FLOAT, swing), {0, 0}, {-100, 100}, {-1, 1}, "m", "How far it sways to either side."},
    {PARAM(DOUBLE, period), {2}, {0.01, LATEST_TIME}, {0.2, 10}, "s", "The time that one whole sway takes."},
};
LOCAL_TABLE(motion_table, "obstacle", MOTION_ROWS)
/* clang-format on */

static bool complete_shape(const struct scene *scene, obstacle_section *obstacle, problem *why)
{
    const struct section *section = &obstacle->base;
    tarn_obstacle *params = &obstacle->params;
    bool has_mask = obstacle->mask.file != NULL;
    if (!section_gives(section, "shape") &&
        (has_mask || (section_gives(section, "size") && !section_gives(section, "radius"))))
        params->shape = has_mask ? TARN_OBSTACLE_MASK : TARN_OBSTACLE_BOX;
    if (has_mask != (params->shape == TARN_OBSTACLE_MASK))
        return REFUSE(scene, section, has_mask ? "mask" : "shape", why,
                      "shape = mask and mask = PICTURE go together, and this has only one of them");

    tarn_obstacle defaults = tarn_obstacle_defaults();
    bool is_circle = params->shape == TARN_OBSTACLE_CIRCLE;
    bool has_other =
        is_circle ? params->size[0] != defaults.size[0] || params->size[1] != defaults.size[1]
                  : params->radius != defaults.radius;
    /* --set may change the shape and leave the file's size behind. */
    if (has_other && section_key_place(section, "shape") >= 0)
        return REFUSE(
            scene, section, is_circle ? "size" : "radius", why,
            "a circle has a radius, and a box or a mask has a size; this has the other's");
    if (is_circle)
        memcpy(params->size, defaults.size, sizeof defaults.size);
    else
        params->radius = defaults.radius;
    if (has_mask && !section_gives(section, "size"))
        memcpy(params->size, scene->domain, sizeof params->size);
    return true;
}

static bool complete(struct scene *scene, struct section *section, problem *why)
{
    obstacle_section *obstacle = (obstacle_section *)section;
    const obstacle_motion *motion = &obstacle->motion;
    if (scene->domain[0] == 0)
        return REFUSE(scene, section, "", why, "[obstacle] needs a [fluid] or [water] section");
    if (motion->until < motion->at)
        return REFUSE(scene, section, "until", why, "until is %g, which is before at, %g",
                      motion->until, motion->at);
    return complete_shape(scene, obstacle, why);
}

const section_kind OBSTACLE_SECTION = {
    .name = "obstacle",
    .help = "A solid, in the fluid and in the water.",
    .size = sizeof(obstacle_section),
    .tables = {SECTION_TABLE(obstacle_section, params, tarn_obstacle_table),
               SECTION_TABLE(obstacle_section, motion, motion_table)},
    .texts = {TEXT_KEY(
        obstacle_section, mask, TEXT_PICTURE,
        "A picture of its outline: solid where it is opaque, or if it all is, where it is white.")},
    .is_named = true,
    .limit = TARN_MAX_OBSTACLES,
    .complete = complete,
};

/* Obstacles that name one picture share its texture. */
static bool start(struct effect *effect, problem *why)
{
    obstacle_state *state = effect->state;
    for (const obstacle_section *obstacle = effect->section; obstacle;
         obstacle = obstacle->base.next) {
        int index = state->count++;
        int first = 0;
        state->items[index] = obstacle->params;
        state->masks[index] = text_picture(&obstacle->mask);
        while (state->masks[first] != state->masks[index])
            first++;
        if (first < index)
            state->items[index].mask = state->items[first].mask;
        else if (!effect_upload_picture(effect, &obstacle->mask, PICTURE_MASK,
                                        &state->items[index].mask, why))
            return false;
    }
    return true;
}

static tarn_obstacle obstacle_at(const obstacle_section *section, double seconds, double step)
{
    tarn_obstacle placed = section->params;
    const obstacle_motion *motion = &section->motion;
    double now = fmin(fmax(seconds, motion->at), motion->until) - motion->at;
    double before = fmin(fmax(seconds - step, motion->at), motion->until) - motion->at;
    double sway = sin(2 * PI * now / motion->period);
    double swayed = sway - sin(2 * PI * before / motion->period);

    /* The velocity is the mean over the step that ends now. */
    double moving = fabs(now - before - step) < 1e-6 * step ? 1 : (now - before) / step;
    for (int axis = 0; axis < 2; axis++) {
        double place =
            placed.position[axis] + placed.velocity[axis] * now + motion->swing[axis] * sway;
        double speed = placed.velocity[axis] * moving + motion->swing[axis] * swayed / step;
        placed.position[axis] = clamp_float((float)place, -MAX_POSITION, MAX_POSITION);
        placed.velocity[axis] = clamp_float((float)speed, -1000, 1000);
    }
    placed.rotation_degrees = (float)fmod(placed.rotation_degrees + placed.spin_degrees * now, 360);
    placed.spin_degrees *= (float)moving;
    return placed;
}

/* The integral of a rate while the obstacle moves, which is from its `at` until then. */
static double travel(const struct scene *scene, const obstacle_section *section, const char *key,
                     int component, double rate, double power, double seconds)
{
    key_track track = keyframes_track(scene, &section->base, key);
    double until = fmin(fmax(seconds, section->motion.at), section->motion.until);
    return track.first ? track_integral(track, component, power, section->motion.at, until)
                       : pow(rate, power) * (until - section->motion.at);
}

/* x, y and degrees. */
static void keyed_place(const struct scene *scene, const obstacle_section *section, double seconds,
                        double place[3])
{
    tarn_obstacle given = section->params;
    obstacle_motion motion = section->motion;
    track_sample(keyframes_track(scene, &section->base, "position"), seconds, given.position);
    track_sample(keyframes_track(scene, &section->base, "rotation_degrees"), seconds,
                 &given.rotation_degrees);
    track_sample(keyframes_track(scene, &section->base, "swing"), seconds, motion.swing);
    double sway = sin(2 * PI * travel(scene, section, "period", 0, motion.period, -1, seconds));
    for (int axis = 0; axis < 2; axis++)
        place[axis] = given.position[axis] + motion.swing[axis] * sway +
                      travel(scene, section, "velocity", axis, given.velocity[axis], 1, seconds);
    place[2] = given.rotation_degrees +
               travel(scene, section, "spin_degrees", 0, given.spin_degrees, 1, seconds);
}

/* Its velocity is whatever takes it from one place to the next, so the liquid feels any keyed move.
 */
static tarn_obstacle keyed_obstacle_at(const struct scene *scene, const obstacle_section *section,
                                       double seconds, double step)
{
    tarn_obstacle placed = section->params;
    double now[3];
    double before[3];
    keyed_place(scene, section, seconds, now);
    keyed_place(scene, section, seconds - step, before);
    for (int axis = 0; axis < 2; axis++) {
        placed.position[axis] = clamp_float((float)now[axis], -MAX_POSITION, MAX_POSITION);
        placed.velocity[axis] =
            clamp_float((float)((now[axis] - before[axis]) / step), -1000, 1000);
    }
    placed.rotation_degrees = (float)fmod(now[2], 360);
    placed.spin_degrees = clamp_float((float)((now[2] - before[2]) / step), -1e5f, 1e5f);
    track_sample(keyframes_track(scene, &section->base, "radius"), seconds, &placed.radius);
    track_sample(keyframes_track(scene, &section->base, "size"), seconds, placed.size);
    return placed;
}

static bool same_pose(const tarn_obstacle *a, const tarn_obstacle *b)
{
    return a->position[0] == b->position[0] && a->position[1] == b->position[1] &&
           a->velocity[0] == b->velocity[0] && a->velocity[1] == b->velocity[1] &&
           a->rotation_degrees == b->rotation_degrees && a->spin_degrees == b->spin_degrees &&
           a->radius == b->radius && a->size[0] == b->size[0] && a->size[1] == b->size[1];
}

/* Returns whether they have changed. */
static bool place_walls(struct effect *effect)
{
    obstacle_state *state = effect->state;
    const drawing_state *drawing = world_drawing(effect->world);
    int index = scene_count(&effect->world->live, &OBSTACLE_SECTION);
    bool had_walls = state->count > index;
    bool is_new = drawing->version != state->walls_version;
    state->walls_version = drawing->version;
    state->count = index + (drawing->texture.texture != 0);
    if (state->count == index)
        return had_walls;
    tarn_obstacle *walls = &state->items[index];
    *walls = tarn_obstacle_defaults();
    walls->shape = TARN_OBSTACLE_MASK;
    walls->mask = drawing->texture.texture;
    for (int axis = 0; axis < 2; axis++) {
        walls->size[axis] = effect->world->live.domain[axis];
        walls->position[axis] = walls->size[axis] / 2;
    }
    state->masks[index] = &drawing->walls;
    return is_new;
}

/* Puts them where they are after that many steps. */
static tarn_status place(struct effect *effect, int64_t steps)
{
    obstacle_state *state = effect->state;
    struct world *world = effect->world;
    bool changed = place_walls(effect) || (steps == 0 && effect->section);
    for (const obstacle_section *obstacle = effect->section; obstacle;
         obstacle = obstacle->base.next) {
        tarn_obstacle *item = &state->items[obstacle->base.ordinal];
        double seconds = (double)steps * world->step;
        tarn_obstacle now = obstacle->base.keyframe_count > 0
                                ? keyed_obstacle_at(&world->live, obstacle,
                                                    seconds - world->script_delay, world->step)
                                : obstacle_at(obstacle, seconds, world->step);
        now.mask = item->mask;
        changed = changed || !same_pose(&now, item);
        *item = now;
    }

    state->has_moved = changed;
    tarn_status status = TARN_OK;
    if (changed && world_fluid(world))
        status = tarn_fluid_set_obstacles(world_fluid(world), state->items, state->count);
    if (changed && world_water(world) && !status)
        status = tarn_water_set_obstacles(world_water(world), state->items, state->count);
    return status;
}

static bool reset(struct effect *effect, problem *why)
{
    return succeeded(place(effect, 0), effect->world->context, why);
}

static tarn_status before_step(struct effect *effect)
{
    return place(effect, effect->world->steps + 1);
}

static bool is_still(struct effect *effect)
{
    return !((const obstacle_state *)effect->state)->has_moved;
}

/* They are set again on a load, so that the effects have their masks. */
static void archive_state(struct effect *effect, archive *stream)
{
    obstacle_state *state = effect->state;
    int32_t count = scene_count(&effect->world->live, &OBSTACLE_SECTION);
    tarn_archive_expect(stream, "the number of obstacles", &count, 1);
    if (archive_is_loading(stream))
        tarn_archive_check(stream, place(effect, effect->world->steps),
                           tarn_context_error(effect->world->context));
    tarn_archive_bool(stream, &state->has_moved);
}

static void draw(struct effect *effect, frame_builder *builder)
{
    obstacle_state *state = effect->state;
    for (int i = 0; i < state->count; i++) {
        state->shown[i] = state->items[i];
        tarn_obstacle_extrapolate(&state->shown[i], -effect->world->lag);
    }
    builder->frame.pool.obstacles = state->shown;
    builder->frame.pool.masks = state->masks;
    builder->frame.pool.obstacle_count = state->count;
    builder->frame.pool.mask_version = state->walls_version;
}

const effect_type OBSTACLE_EFFECT = {
    .sections = (const section_kind *const[]){&OBSTACLE_SECTION, NULL},
    .companion_of = {&FLUID_SECTION, &WATER_SECTION},
    .state_size = sizeof(obstacle_state),
    .start = start,
    .reset = reset,
    .before_step = before_step,
    .is_still = is_still,
    .archive = archive_state,
    .draw = draw,
};
