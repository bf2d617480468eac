/* [ball], [petals] and [grab]. Their motion is in float_motion.c. */
#include "runtime/effects/floats.h"

#include "core/random.h"
#include "renderer/sets/layout.h"
#include "runtime/effects/water.h"
#include "runtime/view.h"
#include "scene/settings.h"

#define PETAL_STREAM 0x706574
#define BALL_REACH 1.25f /* radii within which a press takes the ball */

typedef struct ball_params {
    uint32_t struct_size;
    float position[2], radius, velocity[2], color[3];
} ball_params;

typedef struct petal_params {
    uint32_t struct_size;
    int32_t count;
    float size, color[3];
} petal_params;

typedef struct grab_params {
    uint32_t struct_size;
    float position[2];
} grab_params;

typedef struct ball_section {
    struct section base;
    ball_params params;
} ball_section;

typedef struct petal_section {
    struct section base;
    petal_params params;
} petal_section;

typedef struct grab_section {
    event_section event;
    grab_params params;
} grab_section;

#define PARAMS ball_params
static const tarn_param BALL_ROWS[] = {
    {PARAM_POINT(position, "Where it starts.")},
    {PARAM(FLOAT, radius), {0.1}, {1e-4, 1e4}, {0.03, 0.3}, "m", "Of the ball."},
    {PARAM(FLOAT, velocity), {0, 0}, {-100, 100}, {-1, 1}, "m/s", "How it is thrown in."},
    {PARAM_COLOR(color, 0.92, 0.2, 0.14, "Of its stripes.")},
};
LOCAL_TABLE(ball_table, "ball", BALL_ROWS)
#undef PARAMS

#define PARAMS petal_params
static const tarn_param PETAL_ROWS[] = {
    {PARAM(INT, count), {12}, {0, MAX_PETALS}, {0, 60}, "", "One in four is a leaf."},
    {PARAM(FLOAT, size), {0.06}, {1e-4, 1e4}, {0.02, 0.2}, "m", "A petal's length."},
    {PARAM_COLOR(color, 1, 0.62, 0.74, "Of the petals.")},
};
LOCAL_TABLE(petal_table, "petals", PETAL_ROWS)
#undef PARAMS

#define PARAMS grab_params
static const tarn_param GRAB_ROWS[] = {
    {PARAM_POINT(position, "Where the ball is pulled to.")},
};
LOCAL_TABLE(grab_table, "grab", GRAB_ROWS)

const section_kind BALL_SECTION = {
    .name = "ball",
    .help = "A ball that floats in the pool.",
    .size = sizeof(ball_section),
    .tables = {SECTION_TABLE(ball_section, params, ball_table)},
    .needs = &WATER_SECTION,
};

static const section_kind PETAL_SECTION = {
    .name = "petals",
    .help = "Petals and leaves that ride the flow.",
    .size = sizeof(petal_section),
    .tables = {SECTION_TABLE(petal_section, params, petal_table)},
    .needs = &WATER_SECTION,
};

static const section_kind GRAB_SECTION = {
    .name = "grab",
    .help = "Holds the ball from `at` to `until`, and drags it if there is a `to`.",
    EVENT_KIND(grab_section, grab_table, event_stroke_table, EVENT_BRIEF),
    .needs = &BALL_SECTION,
};

static void add_ball(float_state *floats, const ball_params *ball)
{
    floater *item = &floats->items[floats->count++];
    *item = (floater){.shape = PROP_BALL,
                      .position = {{ball->position[0], ball->position[1]}},
                      .velocity = {{ball->velocity[0], ball->velocity[1]}},
                      .radius = ball->radius};
    memcpy(item->color, ball->color, sizeof item->color);
    memcpy(item->orientation, glms_quat(0.6f, 1, 0, 0.5f).raw, sizeof item->orientation);
}

static void scatter_petals(float_state *floats, const petal_params *petals,
                           const struct scene *scene)
{
    static const float LEAF_COLOR[] = {0.5f, 0.66f, 0.2f};
    random_stream random = random_start(settings_of(scene)->seed, PETAL_STREAM);
    for (int i = 0; i < petals->count; i++) {
        floater *item = &floats->items[floats->count++];
        bool is_leaf = i % 4 == 3;
        item->shape = is_leaf ? PROP_LEAF : PROP_PETAL;
        item->position.x = scene->domain[0] * random_between(&random, 0.05f, 0.95f);
        item->position.y = scene->domain[1] * random_between(&random, 0.05f, 0.95f);
        item->radius = petals->size * random_between(&random, 0.42f, 0.58f) * (is_leaf ? 1.6f : 1);
        memcpy(item->orientation, glms_quat(random_between(&random, 0, 6.28f), 0, 1, 0).raw,
               sizeof item->orientation);
        memcpy(item->color, is_leaf ? LEAF_COLOR : petals->color, sizeof item->color);
    }
}

static bool reset(struct effect *effect, problem *why)
{
    (void)why;
    const ball_section *ball = effect->section;
    const petal_section *petals = scene_first(&effect->world->live, &PETAL_SECTION);
    float_state *floats = memset(effect->state, 0, sizeof *floats);
    if (ball)
        add_ball(floats, &ball->params);
    if (petals)
        scatter_petals(floats, &petals->params, &effect->world->live);
    for (int i = 0; i < floats->count; i++)
        floater_collide(&floats->items[i], effect->world);
    return true;
}

static tarn_status hold_ball(struct effect *effect, const event_section *event)
{
    float_state *floats = effect->state;
    grab_params grab = ((const grab_section *)event)->params;
    event_path(&event->span, world_now(effect->world), grab.position, floats->held_at.raw);
    floats->is_held = true;
    return TARN_OK;
}

static tarn_status before_step(struct effect *effect)
{
    return floats_step(effect->state, effect->world);
}

static bool is_still(struct effect *effect)
{
    const float_state *floats = effect->state;
    bool still = true;
    for (int i = 0; i < floats->count && still; i++)
        still = floater_is_at_rest(&floats->items[i], floats->items[i].velocity);
    return still;
}

static vec3s centre_of(const floater *item)
{
    return point3(item->position.x, item->shape == PROP_BALL ? BALL_LIFT * item->radius : 0,
                  -item->position.y);
}

static void draw(struct effect *effect, frame_builder *builder)
{
    const float_state *floats = effect->state;
    for (int i = 0; i < floats->count && builder->frame.set == SET_POOL; i++) {
        const floater *item = &floats->items[i];
        versors turn;
        memcpy(turn.raw, item->orientation, sizeof item->orientation);
        frame_add_prop(builder, item->shape,
                       glms_quat_rotate(glms_translate_make(centre_of(item)), turn), GLMS_VEC3_ZERO,
                       glms_vec3_fill(item->radius), item->color);
    }
}

static bool add_figures(struct effect *effect, struct figures *figures, problem *why)
{
    (void)why;
    const floater *ball = &((const float_state *)effect->state)->items[0];
    if (effect->section) {
        figures_add(figures, effect->section, "x", ball->position.x);
        figures_add(figures, effect->section, "y", ball->position.y);
    }
    return true;
}

/* The point of the domain under the pointer, at the level of the ball's centre. */
static bool pick(struct effect *effect, const struct gesture *gesture, vec2s *position)
{
    const floater *ball = &((const float_state *)effect->state)->items[0];
    return world_pick(effect->world, &gesture->view, gesture->now, centre_of(ball).y,
                      position->raw) &&
           effect->world->builder.frame.set == SET_POOL;
}

static bool grab(struct effect *effect, const struct gesture *gesture, struct grip *grip)
{
    const floater *ball = &((const float_state *)effect->state)->items[0];
    vec2s position;
    grip->distance = glms_vec3_distance(centre_of(ball), gesture->ray.start);
    return effect->section && !gesture->is_secondary && pick(effect, gesture, &position) &&
           glms_vec2_distance(position, ball->position) < BALL_REACH * ball->radius;
}

static bool drag(struct effect *effect, struct gesture *gesture, problem *why)
{
    vec2s position;
    if (!pick(effect, gesture, &position))
        return true;
    grab_section *event = world_post(effect->world, &GRAB_SECTION, NULL, why);
    if (event)
        memcpy(event->params.position,
               glms_vec2_clamp(position, -FURTHEST_REACH, FURTHEST_REACH).raw,
               sizeof event->params.position);
    return event != NULL;
}

const effect_type FLOATS_EFFECT = {
    .sections = (const section_kind *const[]){&BALL_SECTION, &PETAL_SECTION, &GRAB_SECTION, NULL},
    .state_size = sizeof(float_state),
    .reset = reset,
    .events = (const event_handler[]){{&GRAB_SECTION, hold_ball}, {0}},
    .before_step = before_step,
    .is_still = is_still,
    .draw = draw,
    .figures = add_figures,
    .grab = grab,
    .drag = drag,
};
