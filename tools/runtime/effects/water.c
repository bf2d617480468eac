/* [water] and [drop]: a pool, which takes its dye and its current from the fluid. */
#include "runtime/effects/water.h"

#include "runtime/effects/fluid.h"
#include "runtime/effects/obstacle.h"
#include "runtime/fields.h"
#include "runtime/pictures.h"
#include "scene/settings.h"

/* Shares of the domain's shorter side. */
#define FINGER_RADIUS 0.022f
#define FINGER_DEPTH 0.0022f
#define TAP_DEPTH 0.007f

/* Metres; a longer one is seen from further, through thinner fog. */
#define LONGEST_FOGGY_POOL 4.0f

typedef struct water_section {
    struct section base;
    tarn_water_params params;
    section_text normal_map;
} water_section;

typedef struct drop_section {
    event_section event;
    tarn_drop params;
} drop_section;

static bool complete(struct scene *scene, struct section *section, problem *why)
{
    tarn_water_params *params = &((water_section *)section)->params;
    float *size = scene->domain;
    if (!scene_first(scene, &FLUID_SECTION))
        memcpy(size, params->size, sizeof params->size);
    if ((size[0] != params->size[0] || size[1] != params->size[1]) &&
        section_gives(section, "size"))
        return REFUSE(scene, section, "size", why,
                      "the water covers the fluid's domain, which is %g by %g m: "
                      "set fluid.width and fluid.grid in place of water.size",
                      size[0], size[1]);
    memcpy(params->size, size, sizeof params->size);
    inherit_seed(scene, section, &params->seed);
    params->reserve_obstacles = scene_count(scene, &OBSTACLE_SECTION) > 0;
    if (!section_gives(section, "fog_density"))
        params->fog_density *= fminf(LONGEST_FOGGY_POOL / fmaxf(size[0], size[1]), 1);
    if (!section_gives(section, "grid"))
        fit_grid(params->grid, size[0], size[1], params->grid[0], 4);
    if (!section_gives(section, "caustics_grid"))
        fit_grid(params->caustics_grid, size[0], size[1], params->caustics_grid[0], 8);
    return true;
}

static bool is_opaque(const struct scene *scene, const struct section *section)
{
    (void)section;
    return !scene_first(scene, &INK_SECTION);
}

static uint64_t memory(const struct scene *scene, const struct section *section)
{
    return tarn_water_estimate_memory(section_params(section),
                                      scene_count(scene, &OBSTACLE_SECTION) > 0);
}

const section_kind WATER_SECTION = {
    .name = "water",
    .help = "A pool, over the fluid's domain if there is one.",
    .size = sizeof(water_section),
    .tables = {SECTION_TABLE(water_section, params, tarn_water_table)},
    .texts = {TEXT_KEY(water_section, normal_map, TEXT_PICTURE,
                       "Replaces the built-in bumps. It must tile.")},
    .hidden_keys = "origin rotation_degrees reserve_obstacles",
    .is_drawn = true,
    .camera_pitch = 42,
    .is_opaque = is_opaque,
    .is_live = true,
    .fixed_keys = "size",
    .sizing_keys = "grid caustics_grid",
    .complete = complete,
    .memory = memory,
};

static bool complete_drop(struct scene *scene, struct section *section, problem *why)
{
    const event_span *span = &((event_section *)section)->span;
    return span->until == span->at || span->is_stroke ||
           REFUSE(scene, section, "until", why, "a drop with `until` is dragged, and needs `to`");
}

static const section_kind DROP_SECTION = {
    .name = "drop",
    .help = "A ripple, or a dent that is dragged.",
    EVENT_KIND(drop_section, tarn_drop_table, event_stroke_table, EVENT_BRIEF),
    .needs = &WATER_SECTION,
    .complete = complete_drop,
};

DEFINE_LIBRARY_CALLS(water)

static tarn_status set_normal_map(void *water, const gpu_field *picture)
{
    return tarn_water_set_normal_map(water, picture->texture, picture->width, picture->height);
}

static bool start(struct effect *effect, problem *why)
{
    return effect_give_picture(effect, &((const water_section *)effect->section)->normal_map,
                               PICTURE_DATA, 0, set_normal_map, effect->objects[0], why);
}

static bool reset(struct effect *effect, problem *why)
{
    tarn_water_reset(effect->objects[0]);
    return succeeded(
        tarn_water_set_time(effect->objects[0], settings_of(&effect->world->live)->clock),
        effect->world->context, why);
}

static tarn_status add_drop(struct effect *effect, const event_section *event)
{
    tarn_drop drop = ((const drop_section *)event)->params;
    float end[2];
    event_path(&event->span, world_now(effect->world), drop.position, end);
    return event->span.is_stroke ? tarn_water_stroke(effect->objects[0], &drop, end)
                                 : tarn_water_drop(effect->objects[0], &drop);
}

static tarn_water_inputs inputs_from_fluid(struct world *world)
{
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    const tarn_fluid *fluid = world_fluid(world);
    if (fluid) {
        inputs.dye = tarn_fluid_texture(fluid, TARN_FLUID_DYE);
        inputs.velocity = tarn_fluid_texture(fluid, TARN_FLUID_VELOCITY);
    }
    return inputs;
}

static tarn_status step(struct effect *effect)
{
    tarn_water_inputs inputs = inputs_from_fluid(effect->world);
    if (inputs.velocity && tarn_fluid_activity(world_fluid(effect->world)) != TARN_AWAKE)
        inputs.velocity = 0;
    return tarn_water_step(effect->objects[0], &inputs, effect->world->step);
}

static bool is_still(struct effect *effect)
{
    tarn_activity activity = tarn_water_activity(effect->objects[0]);
    bool is_hidden = scene_first(&effect->world->live, &INK_SECTION) != NULL;
    return activity == TARN_ASLEEP || (activity == TARN_ASLEEP_ANIMATED && is_hidden);
}

static bool pick(void *water, const tarn_view *view, const float screen[2], float height,
                 float position[2])
{
    tarn_view raised = *view;
    matrix_store(glms_translate_y(matrix_load(view->view), height), raised.view);
    return tarn_water_pick(water, &raised, screen, position);
}

/* Ink is drawn in place of the pool. */
static set_kind usual_set(const struct scene *scene)
{
    return scene_first(scene, &INK_SECTION) ? SET_NONE : SET_POOL;
}

static void draw(struct effect *effect, frame_builder *builder)
{
    if (builder->frame.backdrop.draw)
        return;
    frame_ask_for_set(builder, SET_POOL);
    builder->frame.pool.water = effect->objects[0];
    builder->frame.pool.inputs = inputs_from_fluid(effect->world);
    builder->pick = pick;
    builder->picked_object = effect->objects[0];
}

static tarn_status draw_caustics(struct effect *effect)
{
    tarn_water_inputs inputs = inputs_from_fluid(effect->world);
    return tarn_water_draw_caustics(effect->objects[0], &inputs);
}

static bool add_figures(struct effect *effect, struct figures *figures, problem *why)
{
    array_summary height;
    if (!((const water_section *)effect->section)->params.ripples)
        return true;
    if (!effect_summarize(effect, TARN_WATER_HEIGHT, &height, why))
        return false;
    figures_add(figures, effect->section, "mean_height", height.sum / height.count);
    figures_add(figures, effect->section, "rms_height", sqrt(height.squares / height.count));
    figures_add(figures, effect->section, "max_height", height.largest);
    return true;
}

static bool brush(struct effect *effect, const struct gesture *gesture, problem *why)
{
    float scale = fminf(effect->world->live.domain[0], effect->world->live.domain[1]);
    for (const touch *each = gesture->touches; each < gesture->touches + gesture->touch_count;
         each++) {
        drop_section *event =
            world_post(effect->world, &DROP_SECTION, each->lands ? NULL : each->to, why);
        if (!event)
            return false;
        memcpy(event->params.position, each->from, sizeof each->from);
        event->params.radius = fmaxf(FINGER_RADIUS * scale, 1e-6f);
        event->params.depth = fminf((each->lands ? TAP_DEPTH : FINGER_DEPTH) * scale, 100);
    }
    return true;
}

/* clang-format off */
static const field_kind FIELDS[] = {
    {.name = "height", .field = TARN_WATER_HEIGHT, .switch_key = "ripples"},
    {.name = "foam", .field = TARN_WATER_FOAM, .switch_key = "ripples"},
    {.name = "caustics", .field = TARN_WATER_CAUSTICS, .switch_key = "caustics", .refresh = draw_caustics},
    {.name = "bed", .field = TARN_WATER_BED, .switch_key = "model"},
    {.name = "velocity", .field = TARN_WATER_VELOCITY, .switch_key = "model"},
    {.name = "dye", .field = TARN_WATER_DYE, .switch_key = "model"},
    {0},
};
/* clang-format on */

static const preset PRESETS[] = {
    {"calm", {{"bump_strength", "0.05"}, {"rainfall", "0"}}},
    {"breeze", {{"bump_strength", "0.18"}, {"rainfall", "0.3"}}},
    {"shower", {{"bump_strength", "0.1"}, {"rainfall", "14"}}},
    {0},
};

const effect_type WATER_EFFECT = {
    .sections = (const section_kind *const[]){&WATER_SECTION, &DROP_SECTION, NULL},
    .library = &LIBRARY,
    .start = start,
    .reset = reset,
    .events = (const event_handler[]){{&DROP_SECTION, add_drop}, {0}},
    .step = step,
    .is_still = is_still,
    .draw = draw,
    .usual_set = usual_set,
    .fields = FIELDS,
    .figures = add_figures,
    .brush = brush,
    .hint = "left drag makes ripples",
    .presets = PRESETS,
    .grids = (const coarsenable_grid[]){{"grid", 96}, {"caustics_grid", 96}, {0}},
};
