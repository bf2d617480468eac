#include "scene/settings.h"

#include "core/clock.h"
#include "scene/event.h"

#include <string.h>

const char *const BACKEND_NAMES[] = {"auto", "fragment", "compute", NULL};

/* clang-format off */
#define PARAMS scene_settings
static const tarn_param SETTINGS_ROWS[] = {
    {PARAM(INT, seed), {0}, {INT32_MIN, INT32_MAX}, {0, 100}, "",
        "Chooses all that is random, in each effect that has no seed of its own."},
    {PARAM_TIME(duration, 2, "How long the scene runs, unless --time is given.")},
    {PARAM(DOUBLE, step), {1.0 / 60}, {MIN_STEP, MAX_STEP}, {0.002, 0.05}, "s",
        "The time that one step of the simulation covers, as a number or a fraction."},
    {PARAM_CHOICE(backend, TARN_BACKEND_AUTO, BACKEND_NAMES, "Which shaders run the passes, unless --backend is given.")},
    {PARAM(INT, size), {1280, 720}, {1, MAX_PICTURE_SIDE}, {64, 3840}, "pixels",
        "The picture's width and height, unless --size is given."},
    {PARAM(INT, memory_limit_mb), {12288}, {1, 1 << 20}, {256, 16384}, "MiB",
        "The most GPU memory for grids and pictures. A scene that needs more is refused before it starts."},
    {PARAM(DOUBLE, clock), {0}, {0, 1e12}, {0, 3600}, "s",
        "Starts what is only animated, such as bumps and layered rain, at this time. Events do not shift."},
    {PARAM_BOOL(adaptive, 0,
        "Lets the toy fit the grids and the particles to the machine, as it does in a shipped scene.")},
};
LOCAL_TABLE(settings_table, "scene", SETTINGS_ROWS)
#undef PARAMS

#define PARAMS picture_limits
static const tarn_param LIMIT_ROWS[] = {
    {PARAM(DOUBLE, tolerance), {8}, {0, 255}, {0, 32}, "levels",
        "How far a channel may be from the stored picture's before its pixel counts as different."},
    {PARAM(DOUBLE, share), {0.00001}, {0, 1}, {0, 0.01}, "",
        "The share of the pixels that may be different."},
    {PARAM(DOUBLE, mean), {1.5}, {0, 255}, {0, 4}, "levels", "The largest mean error that passes."},
};
DEFINE_TABLE(picture_limits_table, "test", LIMIT_ROWS)
#undef PARAMS

#define PARAMS checkpoint_params
static const tarn_param CHECKPOINT_ROWS[] = {
    {PARAM_TIME(at, 0, "The time at which the picture is taken.")},
};
LOCAL_TABLE(checkpoint_table, "checkpoint", CHECKPOINT_ROWS)
/* clang-format on */

void inherit_seed(const struct scene *scene, const struct section *section, int32_t *seed)
{
    if (!section_gives(section, "seed"))
        *seed = (int32_t)((uint32_t)settings_of(scene)->seed + (uint32_t)section->ordinal);
}

bool require_3d(struct scene *scene, struct section *section, problem *why)
{
    char kinds[128];
    schema_list(&scene->schema, kind_is_3d, true, kinds, sizeof kinds);
    return scene_first_3d(scene) ||
           REFUSE(scene, section, "", why, "[%s] needs a %s section", section->kind->name, kinds);
}

static bool complete_camera(struct scene *scene, struct section *section, problem *why)
{
    if (!require_3d(scene, section, why))
        return false;
    set_default(section, "pitch", &((camera_section *)section)->params.pitch,
                scene_first_3d(scene)->kind->camera_pitch);
    return true;
}

/* A flat scene has no set, but it has a quality. */
static bool changes_only_quality(const stage_section *stage)
{
    stage_params usual;
    tarn_params_init(stage_params_table(), &usual, sizeof usual);
    usual.quality = stage->params.quality;
    return same_bytes(&usual, &stage->params, sizeof usual) && !stage->tiles.text &&
           !stage->background.text;
}

static bool complete_stage(struct scene *scene, struct section *section, problem *why)
{
    const stage_section *stage = (const stage_section *)section;
    const char *key = stage->background.text ? "background" : "transparent";
    if (stage->background.text && stage->params.transparent)
        return REFUSE(scene, section, key, why,
                      "a stage has a background or is transparent, not both");
    for (int i = 0; i < scene->schema.count && stage_is_bare(stage); i++) {
        const section_kind *kind = scene->schema.kinds[i];
        if (!scene->lists[i].first || !key_is_listed(kind->excludes_stage_keys, key))
            continue;
        section_key own;
        if (section_find_key(kind, key, &own, &(problem){0}))
            return REFUSE(scene, section, key, why,
                          "stage.%s is for bottles and particles; [%s] has its own, %s.%s", key,
                          kind->name, kind->name, key);
        return REFUSE(scene, section, key, why,
                      "stage.%s is for bottles and particles, and [%s] fills the picture", key,
                      kind->name);
    }
    return changes_only_quality(stage) || require_3d(scene, section, why);
}

/* Its name is part of a file's, on any system. */
static bool check_checkpoint_name(struct scene *scene, struct section *section, problem *why)
{
    const char *name = section->name;
    bool is_plain = *name && strlen(name) <= MAX_CHECKPOINT_NAME;
    for (const char *next = name; *next; next++)
        is_plain = is_plain && (unsigned char)*next > ' ' && !strchr("./\\:*?\"<>|@", *next);
    if (!is_plain)
        return REFUSE(
            scene, section, "", why,
            "a checkpoint needs a name that can stand in a file's, such as [checkpoint "
            "half-way]: at most %d bytes, with no space and none of . / \\ : * ? \" < > | @",
            MAX_CHECKPOINT_NAME);
    return true;
}

static bool complete_checkpoint(struct scene *scene, struct section *section, problem *why)
{
    picture_limits *limits = &((checkpoint_section *)section)->limits;
    const test_section *test = scene_first(scene, &TEST_SECTION);
    if (test && !section_gives(section, "tolerance"))
        limits->tolerance = test->params.tolerance;
    if (test && !section_gives(section, "share"))
        limits->share = test->params.share;
    if (test && !section_gives(section, "mean"))
        limits->mean = test->params.mean;
    return check_checkpoint_name(scene, section, why) &&
           (section_gives(section, "at") ||
            REFUSE(scene, section, "", why, "[checkpoint %s] needs a time, as `at = 1`",
                   section->name));
}

const section_kind SETTINGS_SECTION = {
    .name = "scene",
    .help = "The run as a whole.",
    .size = sizeof(settings_section),
    .tables = {SECTION_TABLE(settings_section, params, settings_table)},
    .is_timeless = true,
};

const section_kind CAMERA_SECTION = {
    .name = "camera",
    .help = "The camera, which orbits what is drawn in 3D.",
    .size = sizeof(camera_section),
    .tables = {SECTION_TABLE(camera_section, params, camera_params_table)},
    .is_live = true,
    .complete = complete_camera,
};

const section_kind STAGE_SECTION = {
    .name = "stage",
    .help =
        "The garden, the table or the yard around the liquid. A flat scene takes only `quality`.",
    .size = sizeof(stage_section),
    .tables = {SECTION_TABLE(stage_section, params, stage_params_table)},
    .texts = {TEXT_KEY(stage_section, tiles, TEXT_PICTURE,
                       "A picture that replaces the tiles, or the table's wood. It must tile."),
              TEXT_KEY(stage_section, background, TEXT_PICTURE,
                       "A picture that bottles and particles stand before, and cast their shadows "
                       "on. It is cropped to fit.")},
    .is_live = true,
    .fixed_keys = "transparent",
    .complete = complete_stage,
};

const section_kind TEST_SECTION = {
    .name = "test",
    .help = "How near `tarn test` needs this scene to be to its stored picture.",
    .size = sizeof(test_section),
    .tables = {SECTION_TABLE(test_section, params, picture_limits_table)},
    .is_timeless = true,
};

const section_kind CHECKPOINT_SECTION = {
    .name = "checkpoint",
    .is_timeless = true,
    .help =
        "A further picture that `tarn test` takes on the way, and stores as SCENE@NAME.png. Its "
        "limits are those of [test], unless it gives its own.",
    .size = sizeof(checkpoint_section),
    .tables = {SECTION_TABLE(checkpoint_section, params, checkpoint_table),
               SECTION_TABLE(checkpoint_section, limits, picture_limits_table)},
    .is_named = true,
    .limit = MAX_CHECKPOINTS,
    .complete = complete_checkpoint,
};
