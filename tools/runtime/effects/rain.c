/* [rain] and [wipe]: a wet pane in front of everything else. */
#include "runtime/pictures.h"
#include "scene/settings.h"

#include <tarn/rain.h>

#define MIN_SUN_FACING 0.3f /* a sun beside the pane would give the drops no highlight */

typedef struct rain_scenery {
    uint32_t struct_size;
    int32_t street, follow_sun, busy_street;
} rain_scenery;

typedef struct rain_section {
    struct section base;
    tarn_rain_params params;
    rain_scenery scenery;
    section_text background, runs_tile, droplets_tile, distortion_tile;
} rain_section;

typedef struct wipe_section {
    event_section event;
    tarn_wipe params;
} wipe_section;

typedef struct rain_state {
    uint32_t background;
    tarn_rain *stand_in; /* another world's, which is drawn in its place; or NULL */
} rain_state;

/* clang-format off */
#define PARAMS rain_scenery
static const tarn_param SCENERY_ROWS[] = {
    {PARAM_BOOL(street, 1,
        "Draws a street, and not `background_color`, if nothing else is behind the glass.")},
    {PARAM_BOOL(follow_sun, 1,
        "Takes the highlights from the sun of a 3D scene behind the glass, and not from `sun_direction`.")},
    {PARAM_BOOL(busy_street, 0, "Gives the street shops, trees, traffic and a rippled road.")},
};
LOCAL_TABLE(scenery_table, "rain", SCENERY_ROWS)
/* clang-format on */

static bool has_liquid_behind(const struct scene *scene)
{
    return scene->domain[0] > 0 || scene_first_3d(scene);
}

static void derive(const struct scene *scene, struct section *section)
{
    (void)scene;
    rain_scenery *scenery = &((rain_section *)section)->scenery;
    if (!section_gives(section, "street"))
        scenery->street = !section_gives(section, "background_color");
    if (!section_gives(section, "follow_sun"))
        scenery->follow_sun = !section_gives(section, "sun_direction");
}

static bool complete(struct scene *scene, struct section *section, problem *why)
{
    rain_section *rain = (rain_section *)section;
    inherit_seed(scene, section, &rain->params.seed);
    if (!has_liquid_behind(scene))
        return true;
    /* What moves behind the glass is there to be seen. */
    set_default(section, "blur", &rain->params.blur, 0.006f);
    set_default(section, "mist", &rain->params.mist, 0.2f);
    return !rain->background.file ||
           REFUSE(scene, section, "background", why,
                  "the rest of the scene is behind the rain, so rain.background would not be seen");
}

static bool is_opaque(const struct scene *scene, const struct section *section)
{
    (void)scene;
    return !((const rain_section *)section)->params.transparent;
}

static uint64_t memory(const struct scene *scene, const struct section *section)
{
    (void)scene;
    return tarn_rain_estimate_memory(section_params(section));
}

/* clang-format off */
static const section_kind RAIN_SECTION = {
    .name = "rain",
    .help = "A wet window, in front of the rest of the scene. Alone, it looks onto a street.",
    .size = sizeof(rain_section),
    .tables = {SECTION_TABLE(rain_section, params, tarn_rain_table),
               SECTION_TABLE(rain_section, scenery, scenery_table)},
    .texts = {
        TEXT_KEY(rain_section, background, TEXT_PICTURE, "A picture behind the glass, cropped to fit."),
        TEXT_KEY(rain_section, runs_tile, TEXT_PICTURE, "Layered: replaces the running drops. See `tarn tiles`."),
        TEXT_KEY(rain_section, droplets_tile, TEXT_PICTURE, "Replaces the still droplets, and the mist's grain."),
        TEXT_KEY(rain_section, distortion_tile, TEXT_PICTURE,
            "Layered: replaces the normal map that bends the tracks.")},
    .is_drawn = true,
    .is_opaque = is_opaque,
    .excludes_stage_keys = "transparent",
    .is_live = true,
    .sizing_keys = "glass_grid",
    .complete = complete,
    .derive = derive,
    .derived = (const derived_key[]){{"street", "background_color"}, {"follow_sun", "sun_direction"}, {0}},
    .memory = memory,
};
/* clang-format on */

static bool complete_wipe(struct scene *scene, struct section *section, problem *why)
{
    (void)why;
    const rain_section *rain = scene_first(scene, &RAIN_SECTION);
    for (int axis = 0; axis < 2; axis++)
        set_default(section, "position", &((wipe_section *)section)->params.position[axis],
                    rain->params.size[axis] / 2);
    return true;
}

static const section_kind WIPE_SECTION = {
    .name = "wipe",
    .help = "A fingertip that clears the mist, or a stroke of one.",
    EVENT_KIND(wipe_section, tarn_wipe_table, event_stroke_table, EVENT_BRIEF),
    .needs = &RAIN_SECTION,
    .complete = complete_wipe,
};

DEFINE_LIBRARY_CALLS(rain)

typedef struct tile_slot {
    tarn_rain *rain;
    tarn_rain_field tile;
} tile_slot;

static tarn_status set_tile(void *user, const gpu_field *picture)
{
    const tile_slot *slot = user;
    return tarn_rain_set_tile(slot->rain, slot->tile, picture->texture, picture->width,
                              picture->height);
}

static bool start(struct effect *effect, problem *why)
{
    const rain_section *rain = effect->section;
    const section_text *tiles[] = {&rain->runs_tile, &rain->droplets_tile, &rain->distortion_tile};
    bool ok = effect_upload_picture(effect, &rain->background, PICTURE_COLOR,
                                    &((rain_state *)effect->state)->background, why);
    for (int i = 0; i < COUNT_OF(tiles) && ok; i++) {
        tile_slot slot = {effect->objects[0], (tarn_rain_field)(TARN_RAIN_RUNS + i)};
        ok = effect_send_picture(effect, tiles[i], PICTURE_DATA, 0, set_tile, &slot, why);
    }
    return ok;
}

static bool reset(struct effect *effect, problem *why)
{
    tarn_rain_reset(effect->objects[0]);
    return succeeded(
        tarn_rain_set_time(effect->objects[0], settings_of(&effect->world->live)->clock),
        effect->world->context, why);
}

static tarn_status add_wipe(struct effect *effect, const event_section *event)
{
    tarn_wipe wipe = ((const wipe_section *)event)->params;
    float end[2];
    event_path(&event->span, world_now(effect->world), wipe.position, end);
    return tarn_rain_stroke(effect->objects[0], &wipe, end);
}

static tarn_status step(struct effect *effect)
{
    return tarn_rain_step(effect->objects[0], effect->world->step);
}

static tarn_status crossfade(struct effect *effect, struct effect *from, double fraction)
{
    ((rain_state *)from->state)->stand_in = effect->objects[0];
    return tarn_rain_crossfade(effect->objects[0], from->objects[0], fraction);
}

static tarn_rain *drawn_rain(const struct effect *effect)
{
    tarn_rain *stand_in = ((const rain_state *)effect->state)->stand_in;
    return stand_in ? stand_in : effect->objects[0];
}

/* The pane faces the camera, so its frame is the eye's. A sun behind it shines through the drops,
 * and lights them from the same side. */
static tarn_status follow_sun(struct effect *effect, const render_frame *frame, tarn_view view)
{
    tarn_rain_params params = ((const rain_section *)effect->section)->params;
    renderer_aim(frame, &view);
    vec3s sun =
        glms_mat4_mulv3(matrix_load(view.view), renderer_sun_direction(effect->world->renderer), 0);
    sun.z = fmaxf(fabsf(sun.z), MIN_SUN_FACING);
    memcpy(params.sun_direction, sun.raw, sizeof params.sun_direction);
    return tarn_rain_set_params(drawn_rain(effect), &params);
}

static tarn_status draw_pane(void *object, uint32_t background, const tarn_view *view)
{
    struct effect *effect = object;
    const render_frame *frame = &effect->world->builder.frame;
    tarn_rain_inputs inputs = tarn_rain_inputs_defaults();
    inputs.background = background ? background : ((const rain_state *)effect->state)->background;
    tarn_status status = TARN_OK;
    if (frame->environment && ((const rain_section *)effect->section)->scenery.follow_sun)
        status = follow_sun(effect, frame, *view);
    return status ? status : tarn_rain_draw(drawn_rain(effect), &inputs, view);
}

static void draw(struct effect *effect, frame_builder *builder)
{
    const rain_section *rain = effect->section;
    builder->frame.overlay = (render_layer){
        .object = effect, .is_transparent = rain->params.transparent, .draw = draw_pane};
    if (rain->scenery.street && !rain->params.transparent && !rain->background.file &&
        !has_liquid_behind(&effect->world->live)) {
        frame_request_set(builder, SET_STREET);
        builder->frame.street = (street_plan){rain->params.seed, rain->scenery.busy_street};
    }
}

static tarn_status draw_glass(struct effect *effect)
{
    return tarn_rain_draw_glass(effect->objects[0]);
}

static bool add_stats(struct effect *effect, struct stats_line *line, problem *why)
{
    (void)why;
    tarn_rain_stats totals = tarn_rain_get_stats(effect->objects[0]);
    stats_line_add(line, effect->section, "drops",
                   tarn_rain_shape(effect->objects[0], TARN_RAIN_DROPS).rows);
    stats_line_add(line, effect->section, "landed", totals.landed);
    stats_line_add(line, effect->section, "on_glass", totals.on_glass);
    stats_line_add(line, effect->section, "run_off", totals.run_off);
    stats_line_add(line, effect->section, "evaporated", totals.evaporated);
    return true;
}

static bool brush(struct effect *effect, const struct gesture *gesture, problem *why)
{
    float from[2];
    float to[2];
    if (gesture->is_secondary ||
        !tarn_rain_pick(effect->objects[0], &gesture->view, gesture->before, from) ||
        !tarn_rain_pick(effect->objects[0], &gesture->view, gesture->now, to))
        return true;
    wipe_section *wipe = world_post(effect->world, &WIPE_SECTION, to, why);
    if (!wipe)
        return false;
    memcpy(wipe->params.position, from, sizeof from);
    wipe->params.radius *= gesture->brush.size;
    return true;
}

static bool has_something_behind(struct effect *effect)
{
    return has_liquid_behind(&effect->world->live);
}

static const effect_tool TOOLS[] = {
    {"wipe", "left drag wipes the glass, and leaves what is behind it alone", has_something_behind,
     brush, "size", true},
    {0},
};

static bool open_picture(const char *path, char *overrides[MAX_FILE_OVERRIDES], problem *why)
{
    overrides[0] = string_format("rain.background=%s", path);
    return overrides[0] || FAIL_MEMORY(why);
}

static const field_kind FIELDS[] = {
    {.name = "drops", .field = TARN_RAIN_DROPS, .is_list = true},
    {.name = "glass", .field = TARN_RAIN_GLASS, .refresh = draw_glass},
    {0},
};

static const preset PRESETS[] = {
    {"drizzle", {{"intensity", "0.4"}, {"wind", "0"}, {"mist", "0.25"}}},
    {"storm", {{"intensity", "5"}, {"wind", "9"}, {"mist", "0.15"}}},
    {"steamy", {{"intensity", "0.8"}, {"wind", "0"}, {"mist", "0.95"}}},
    {0},
};

const effect_type RAIN_EFFECT = {
    .sections = (const section_kind *const[]){&RAIN_SECTION, &WIPE_SECTION, NULL},
    .library = &LIBRARY,
    .state_size = sizeof(rain_state),
    .start = start,
    .reset = reset,
    .events = (const event_handler[]){{&WIPE_SECTION, add_wipe}, {0}},
    .step = step,
    .crossfade = crossfade,
    .draw = draw,
    .fields = FIELDS,
    .add_stats = add_stats,
    .brush = brush,
    .is_in_front = true,
    .brush_keys = "size",
    .tools = TOOLS,
    .hint = "left drag wipes the glass",
    .presets = PRESETS,
    .opens = &(const file_handler){TEXT_PICTURE, "rain", open_picture},
};
