/* [water], and its events: [drop], [spring], [dig] and [bed]. */
#include "runtime/effects/fluid/fluid.h"
#include "runtime/effects/obstacle.h"
#include "runtime/effects/water/water.h"
#include "scene/settings.h"

/* Metres; a longer one is seen from further, through thinner fog. */
#define MAX_FOGGY_POOL_LENGTH 4.0f

#define HORIZON 40.0f /* of the domain's longer side */

static const char *const TERRAINS[] = {"none", "lake", "stream", NULL};

/* clang-format off */
#define PARAMS ground_params
static const tarn_param GROUND_ROWS[] = {
    {PARAM_CHOICE(terrain, LANDSCAPE_NONE, TERRAINS, "Generates a bed, with the land round it.")},
    {PARAM(FLOAT, bed_range), {-1, 1}, {-1e4, 1e4}, {-2, 2}, "m",
        "The heights above rest of the bed's black and white. By default -depth and depth."},
};
LOCAL_TABLE(ground_table, "water", GROUND_ROWS)
#undef PARAMS

#define PARAMS bed_params
static const tarn_param BED_ROWS[] = {
    {PARAM(FLOAT, range), {-1, 1}, {-1e4, 1e4}, {-2, 2}, "m",
        "The heights above rest of the map's black and white. By default -depth and depth."},
};
LOCAL_TABLE(bed_table, "bed", BED_ROWS)
/* clang-format on */

bool scene_has_land(const struct scene *scene)
{
    const water_section *water = scene_first(scene, &WATER_SECTION);
    return water->bed.text || water->ground.terrain != LANDSCAPE_NONE ||
           water->params.draw_distance > 0 || scene_first(scene, &DIG_SECTION);
}

static void default_range(const water_section *water, float range[2])
{
    range[0] = -water->params.depth;
    range[1] = water->params.depth;
}

/* A generated landscape goes on past the domain, and so does water at an open edge of a bed. */
static bool complete_ground(const struct scene *scene, water_section *water, problem *why)
{
    const struct section *section = &water->base;
    tarn_water_params *params = &water->params;
    bool has_terrain = water->ground.terrain != LANDSCAPE_NONE;
    bool needs_bed = scene_has_land(scene) || scene_first(scene, &SPRING_SECTION) ||
                     scene_first(scene, &BED_SECTION);
    if (needs_bed && !section_gives(section, "model"))
        params->model = TARN_WATER_DISPERSIVE;
    if ((has_terrain || water->bed.file) && !water_has_bed_model(water))
        return REFUSE(scene, section, has_terrain ? "terrain" : "bed", why,
                      "a bed needs model = shallow or dispersive, with ripples on");
    if (!section_gives(section, "bed_range"))
        default_range(water, water->ground.bed_range);

    static const char *const SIDES[] = {"left", "right", "bottom", "top"};
    int32_t *edges[] = {&params->left, &params->right, &params->bottom, &params->top};
    bool is_open = has_terrain;
    for (int i = 0; i < COUNT_OF(edges); i++) {
        if (has_terrain && !section_gives(section, SIDES[i]))
            *edges[i] = TARN_WATER_EDGE_OPEN;
        is_open |= *edges[i] == TARN_WATER_EDGE_OPEN && water->bed.file;
    }
    if (is_open)
        set_default(section, "draw_distance", &params->draw_distance,
                    fminf(HORIZON * fmaxf(params->size[0], params->size[1]), MAX_POSITION));
    return true;
}

/* From above, the trees hide a stream, so the camera starts under them and looks upstream. */
static bool aim_camera_upstream(struct scene *scene, problem *why)
{
    static const char *const POSE[][2] = {
        {"yaw", "82"}, {"pitch", "20"}, {"zoom", "2.6"}, {"target", "0.6 0.5"}};
    struct section *camera = scene_edit(scene, &CAMERA_SECTION);
    bool ok = true;
    for (int i = 0; i < COUNT_OF(POSE) && camera && ok; i++)
        ok = section_gives(camera, POSE[i][0]) || section_set_keys(camera, &POSE[i], 1, why);
    return ok;
}

static bool camera_dives(const struct scene *scene)
{
    const camera_section *camera = scene_first(scene, &CAMERA_SECTION);
    bool dives = camera && (camera->params.pitch < MIN_PITCH || camera->params.height < 0);
    for (const keyframe *key = scene->keyframes; key < scene->keyframes + scene->keyframe_count;
         key++)
        dives |= key->target == &CAMERA_SECTION &&
                 ((strcmp(key->key.name, "pitch") == 0 && key->numbers[0] < MIN_PITCH) ||
                  (strcmp(key->key.name, "height") == 0 && key->numbers[0] < 0));
    return dives;
}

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
    if (!section_gives(section, "underwater"))
        params->underwater = camera_dives(scene);
    params->reserve_obstacles = scene_count(scene, &OBSTACLE_SECTION) > 0;
    if (!section_gives(section, "fog_density"))
        params->fog_density *= fminf(MAX_FOGGY_POOL_LENGTH / fmaxf(size[0], size[1]), 1);
    if (!section_gives(section, "grid"))
        fit_grid(params->grid, size[0], size[1], params->grid[0], 4);
    if (!section_gives(section, "caustics_grid"))
        fit_grid(params->caustics_grid, size[0], size[1], params->caustics_grid[0], 8);
    water_section *water = (water_section *)section;
    bool is_wooded = water->ground.terrain == LANDSCAPE_STREAM && !water->bed.text;
    return complete_ground(scene, water, why) && (!is_wooded || aim_camera_upstream(scene, why));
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
    .help = "A pool or a lake, over the fluid's domain if there is one.",
    .size = sizeof(water_section),
    .tables = {SECTION_TABLE(water_section, params, tarn_water_table),
               SECTION_TABLE(water_section, ground, ground_table)},
    .texts = {TEXT_KEY(water_section, normal_map, TEXT_PICTURE,
                       "A normal map that replaces the built-in bumps. It must tile."),
              TEXT_KEY(
                  water_section, bed, TEXT_PICTURE,
                  "A height map of the bed, over the domain. It takes the place of `terrain`.")},
    .hidden_keys = "origin rotation_degrees reserve_obstacles",
    .is_drawn = true,
    .camera_pitch = 42,
    .is_opaque = is_opaque,
    .excludes_stage_keys = "background transparent",
    .is_live = true,
    .fixed_keys = "size bed_range",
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

const section_kind DROP_SECTION = {
    .name = "drop",
    .help = "A ripple, or a dent that is dragged.",
    EVENT_KIND(drop_section, tarn_drop_table, event_stroke_table, EVENT_BRIEF),
    .needs = &WATER_SECTION,
    .complete = complete_drop,
};

static bool require_bed_model(struct scene *scene, struct section *section, problem *why)
{
    return water_has_bed_model(scene_first(scene, &WATER_SECTION)) ||
           REFUSE(scene, section, "", why,
                  "[%s] needs water.model = shallow or dispersive, with ripples on",
                  section->kind->name);
}

const section_kind SPRING_SECTION = {
    .name = "spring",
    .help = "Water that wells up, or a drain.",
    EVENT_KIND(spring_section, tarn_spring_table, event_lasting_table, EVENT_LASTING),
    .needs = &WATER_SECTION,
    .complete = require_bed_model,
};

const section_kind DIG_SECTION = {
    .name = "dig",
    .help = "A hollow in the bed, or with `to` a trench. A negative depth heaps a mound or a dam.",
    EVENT_KIND(drop_section, tarn_drop_table, event_stroke_table, EVENT_BRIEF),
    .needs = &WATER_SECTION,
    .complete = require_bed_model,
};

static bool complete_bed(struct scene *scene, struct section *section, problem *why)
{
    bed_section *bed = (bed_section *)section;
    if (!section_gives(section, "range"))
        default_range(scene_first(scene, &WATER_SECTION), bed->params.range);
    return (bed->file.file || REFUSE(scene, section, "file", why, "[bed] needs a file")) &&
           require_bed_model(scene, section, why);
}

const section_kind BED_SECTION = {
    .name = "bed",
    .help = "Replaces the bed by a height map, and fills it to rest.",
    EVENT_KIND(bed_section, bed_table, event_moment_table, EVENT_BRIEF),
    .texts = {TEXT_KEY(bed_section, file, TEXT_PICTURE, "The new bed's height map.")},
    .needs = &WATER_SECTION,
    .complete = complete_bed,
};
