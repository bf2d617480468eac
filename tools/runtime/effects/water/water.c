/* The water as it runs. It takes its dye and its current from the fluid, if there is one. */
#include "runtime/effects/water/water.h"

#include "runtime/effects/fluid/fluid.h"
#include "runtime/fields.h"
#include "runtime/pictures.h"
#include "scene/settings.h"

#include <stdlib.h>

#define WET_THRESHOLD 0.01 /* of water.depth: the figures count a shallower cell as land */

DEFINE_LIBRARY_CALLS(water)

static tarn_status set_normal_map(void *water, const gpu_field *picture)
{
    return tarn_water_set_normal_map(water, picture->texture, picture->width, picture->height);
}

static bool start(struct effect *effect, problem *why)
{
    ((water_state *)effect->state)->needs_bed = true;
    return effect_send_picture(effect, &((const water_section *)effect->section)->normal_map,
                               PICTURE_DATA, 0, set_normal_map, effect->objects[0], why);
}

static void stop(struct effect *effect)
{
    free(((water_state *)effect->state)->heights.values);
}

static bool reset(struct effect *effect, problem *why)
{
    ((water_state *)effect->state)->spring_count = 0;
    tarn_water_reset(effect->objects[0]);
    return water_reset_bed(effect, why) &&
           succeeded(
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

static tarn_status add_spring(struct effect *effect, const event_section *event)
{
    water_state *state = effect->state;
    if (state->spring_count == TARN_WATER_MAX_SPRINGS)
        return tarn_fail(tarn_gpu_error(effect->world->context), TARN_ERROR_INVALID,
                         "at most %d springs may run at once", TARN_WATER_MAX_SPRINGS);
    state->springs[state->spring_count++] = ((const spring_section *)event)->params;
    return TARN_OK;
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
    water_state *state = effect->state;
    if (!water_has_bed_model(effect->section)) /* the panel or a key has changed it */
        state->spring_count = 0;
    tarn_status status =
        tarn_water_set_springs(effect->objects[0], state->springs, state->spring_count);
    state->spring_count = 0;
    return status ? status : tarn_water_step(effect->objects[0], &inputs, effect->world->step);
}

static bool is_still(struct effect *effect)
{
    tarn_activity activity = tarn_water_activity(effect->objects[0]);
    bool is_hidden = scene_first(&effect->world->live, &INK_SECTION) != NULL;
    return activity == TARN_ASLEEP || (activity == TARN_ASLEEP_ANIMATED && is_hidden);
}

static void archive_state(struct effect *effect, archive *stream)
{
    water_state *state = effect->state;
    tarn_archive_bool(stream, &state->is_on_land);
    tarn_archive_bool(stream, &state->is_dug);
    tarn_archive_bool(stream, &state->needs_bed);
    tarn_archive_int(stream, &state->land.kind, LANDSCAPE_NONE, LANDSCAPE_STREAM);
    if (stream->input) {
        free(state->heights.values);
        state->heights.values = NULL;
    }
}

/* Ink is drawn in place of the pool. */
static set_kind default_set(const struct scene *scene)
{
    return scene_first(scene, &INK_SECTION) ? SET_NONE
           : scene_has_land(scene)          ? SET_LAND
                                            : SET_POOL;
}

static void draw(struct effect *effect, frame_builder *builder)
{
    if (builder->frame.backdrop.draw)
        return;
    const water_state *state = effect->state;
    frame_request_set(
        builder, state->is_on_land && water_has_bed_model(effect->section) ? SET_LAND : SET_POOL);
    builder->frame.pool.land = state->land;
    builder->frame.pool.land.has_sea =
        ((const water_section *)effect->section)->params.draw_distance > 0;
    builder->frame.pool.bed_version = effect->world->bed_version;
    builder->frame.pool.is_dug = state->is_dug;
    builder->frame.pool.water = effect->objects[0];
    builder->frame.pool.inputs = inputs_from_fluid(effect->world);
    builder->pick = water_pick;
    builder->picked_object = effect;
}

static tarn_status draw_caustics(struct effect *effect)
{
    tarn_water_inputs inputs = inputs_from_fluid(effect->world);
    return tarn_water_draw_caustics(effect->objects[0], &inputs);
}

static void show_land(struct effect *effect)
{
    water_state *state = effect->state;
    water_mark_bed_changed(effect);
    state->is_on_land = true;
    state->land.kind = LANDSCAPE_NONE;
}

/* Keeps the heights of the wet cells alone, and returns the sum of the depths. */
static double keep_wet_cells(npy_array *height, const npy_array *bed, float pool_depth)
{
    double sum = 0;
    size_t wet = 0;
    for (size_t i = 0, count = npy_count(height); i < count; i++) {
        double depth = (double)height->values[i] - (bed->values ? bed->values[i] : -pool_depth);
        sum += depth;
        if (!bed->values || depth > WET_THRESHOLD * pool_depth)
            height->values[wet++] = height->values[i];
    }
    *height = (npy_array){.values = height->values, .rank = 1, .extent = {wet}};
    return sum;
}

static bool add_stats(struct effect *effect, struct stats_line *line, problem *why)
{
    const water_section *water = effect->section;
    const tarn_water_params *params = &water->params;
    if (!params->ripples)
        return true;
    npy_array height = {0};
    npy_array bed = {0};
    bool ok = effect_read(effect, TARN_WATER_HEIGHT, &height, why) &&
              (!water_has_bed_model(water) || effect_read(effect, TARN_WATER_BED, &bed, why));
    if (ok) {
        double cell_area = (double)params->size[0] * params->size[1] / (double)npy_count(&height);
        double volume = cell_area * keep_wet_cells(&height, &bed, params->depth);
        array_summary wet = summarize_array(&height);
        double count = fmax(wet.count, 1);
        stats_line_add(line, effect->section, "volume", volume);
        stats_line_add(line, effect->section, "mean_height", wet.sum / count);
        stats_line_add(line, effect->section, "rms_height", sqrt(wet.squares / count));
        stats_line_add(line, effect->section, "max_height", wet.largest);
    }
    free(height.values);
    free(bed.values);
    return ok;
}

/* clang-format off */
static const field_kind FIELDS[] = {
    {.name = "height", .field = TARN_WATER_HEIGHT, .switch_key = "ripples"},
    {.name = "foam", .field = TARN_WATER_FOAM, .switch_key = "ripples"},
    {.name = "caustics", .field = TARN_WATER_CAUSTICS, .switch_key = "caustics", .refresh = draw_caustics},
    {.name = "bed", .field = TARN_WATER_BED, .switch_key = "model", .loaded = show_land},
    {.name = "velocity", .field = TARN_WATER_VELOCITY, .switch_key = "model"},
    {.name = "dye", .field = TARN_WATER_DYE, .switch_key = "model"},
    {.name = "high_water", .field = TARN_WATER_HIGH_WATER, .switch_key = "drying_speed"},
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
    .sections = (const section_kind *const[]){&WATER_SECTION, &DROP_SECTION, &SPRING_SECTION,
                                              &DIG_SECTION, &BED_SECTION, NULL},
    .library = &LIBRARY,
    .state_size = sizeof(water_state),
    .start = start,
    .stop = stop,
    .reset = reset,
    .events = (const event_handler[]){{&DROP_SECTION, add_drop},
                                      {&SPRING_SECTION, add_spring},
                                      {&DIG_SECTION, water_dig},
                                      {&BED_SECTION, water_replace_bed},
                                      {0}},
    .step = step,
    .is_still = is_still,
    .archive = archive_state,
    .draw = draw,
    .default_set = default_set,
    .fields = FIELDS,
    .add_stats = add_stats,
    .brush = water_brush,
    .brush_keys = "size force",
    .tools = WATER_TOOLS,
    .autoplay = water_autoplay,
    .take_picture = water_take_height_map,
    .hint = "left drag makes ripples",
    .presets = PRESETS,
    .grids = (const coarsenable_grid[]){{"grid", 96}, {"caustics_grid", 96}, {0}},
};
