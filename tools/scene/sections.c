#include "scene/sections.h"

#include "core/clock.h"
#include "core/table.h"
#include "scene/value.h"

#include <string.h>
#include <strings.h>

/* The library's own tables are public; these are for this file alone. */
#define LOCAL_TABLE(function, name, rows)          \
    static const tarn_param_table *function(void); \
    DEFINE_TABLE(function, name, rows)

#define TIME(member, first, help) \
    PARAM(DOUBLE, member), {first}, {0, LATEST_TIME}, {0, 10}, "s", help
#define PLACE(member, help) \
    PARAM(FLOAT, member), {0, 0}, {-MAX_POSITION, MAX_POSITION}, {0, 2}, "m", help

static const char *const BACKENDS[] = {"auto", "fragment", "compute", NULL};

/* clang-format off */
#define PARAMS scene_settings
static const tarn_param SCENE_ROWS[] = {
    {PARAM(INT, seed), {0}, {INT32_MIN, INT32_MAX}, {0, 100}, "", "For all that is random."},
    {TIME(duration, 2, "The default for --time.")},
    {PARAM(DOUBLE, step), {1.0 / 60}, {MIN_STEP, MAX_STEP}, {0.002, 0.05}, "s",
        "Of the simulation: a number, or a fraction."},
    {PARAM_CHOICE(backend, TARN_BACKEND_AUTO, BACKENDS, "The default for --backend.")},
    {PARAM(INT, size), {1280, 720}, {1, MAX_PICTURE_SIDE}, {64, 3840}, "pixels",
        "The default for --size."},
    {PARAM(INT, memory_limit_mb), {12288}, {1, 1 << 20}, {256, 16384}, "MiB",
        "A scene whose grids would need more GPU memory is refused before it starts."},
    {PARAM(DOUBLE, clock), {0}, {0, 1e12}, {0, 3600}, "s",
        "Already on the animation clock at the start. Events do not shift."},
};
LOCAL_TABLE(scene_table, "scene", SCENE_ROWS)
#undef PARAMS

#define PARAMS event_span
static const tarn_param STROKE_ROWS[] = {
    {TIME(at, 0, "When it acts.")},
    {TIME(until, 0, "When it ends, if it lasts.")},
    {PLACE(to, "Makes it a stroke, from `position` to here.")},
};
LOCAL_TABLE(stroke_table, "event", STROKE_ROWS)

static const tarn_param POUR_ROWS[] = {
    {TIME(at, 0, "When it starts.")},
    {TIME(until, LATEST_TIME, "When it stops.")},
};
LOCAL_TABLE(pour_table, "event", POUR_ROWS)

static const tarn_param MOMENT_ROWS[] = {
    {TIME(at, 0, "When.")},
};
LOCAL_TABLE(moment_table, "event", MOMENT_ROWS)

static const tarn_param SPELL_ROWS[] = {
    {TIME(at, 0, "When it starts.")},
    {TIME(until, 0, "When it ends, if it lasts more than a step.")},
};
LOCAL_TABLE(spell_table, "event", SPELL_ROWS)
#undef PARAMS

#define PARAMS obstacle_motion
static const tarn_param MOTION_ROWS[] = {
    {TIME(at, 0, "When it starts to move.")},
    {TIME(until, LATEST_TIME, "When it stops.")},
    {PARAM(FLOAT, swing), {0, 0}, {-100, 100}, {-1, 1}, "m", "How far it sways to either side."},
    {PARAM(DOUBLE, period), {2}, {0.01, LATEST_TIME}, {0.2, 10}, "s", "Of the sway."},
};
LOCAL_TABLE(motion_table, "obstacle", MOTION_ROWS)
#undef PARAMS

#define PARAMS rain_view
static const tarn_param RAIN_ROWS[] = {
    {PARAM_BOOL(street, 1, "With nothing else behind the glass: a street, and not `background_color`.")},
};
LOCAL_TABLE(rain_table, "rain", RAIN_ROWS)
#undef PARAMS

#define PARAMS placement
static const tarn_param PLACEMENT_ROWS[] = {
    {PARAM(FLOAT, position), {0, 0, 0}, {-1e5, 1e5}, {-0.5, 0.5}, "m", "Of its frame's origin."},
    {PARAM(FLOAT, rotation), {0, 0, 0}, {-1e6, 1e6}, {-180, 180}, "°", "About x, then y, then z."},
};
LOCAL_TABLE(placement_table, "pose", PLACEMENT_ROWS)
#undef PARAMS

#define PARAMS ball_params
static const tarn_param BALL_ROWS[] = {
    {PLACE(position, "Where it starts.")},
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
    {PLACE(position, "Where the ball is pulled to.")},
};
LOCAL_TABLE(grab_table, "grab", GRAB_ROWS)
#undef PARAMS

#define PARAMS key_params
static const char *const EASES[] = {"linear", "smooth", NULL};
static const tarn_param KEY_ROWS[] = {
    {TIME(at, 0, "When the values hold.")},
    {PARAM_CHOICE(ease, EASE_LINEAR, EASES, "How they are reached from the key before.")},
};
LOCAL_TABLE(key_table, "key", KEY_ROWS)
#undef PARAMS

#define PARAMS picture_limits
static const tarn_param LIMIT_ROWS[] = {
    {PARAM(DOUBLE, tolerance), {8}, {0, 255}, {0, 32}, "levels", "How far a channel may differ."},
    {PARAM(DOUBLE, share), {0.00001}, {0, 1}, {0, 0.01}, "",
        "The share of pixels that may pass the tolerance."},
    {PARAM(DOUBLE, mean), {1.5}, {0, 255}, {0, 4}, "levels", "The limit on the mean error."},
};
DEFINE_TABLE(picture_limits_table, "test", LIMIT_ROWS)

#define TARGET_KEY {"target", "The name of a bottle or a collider, or `tank`. Needed only among several.", TEXT_NAME}

const section_kind SECTION_KINDS[] = {
    [SECTION_SCENE] = {.name = "scene", .tables = {scene_table},
        .help = "The run as a whole."},
    [SECTION_FLUID] = {.name = "fluid", .tables = {tarn_fluid_table},
        .help = "The 2D fluid. With no [water] it is drawn as ink.",
        .texts = {{"picture", "Lies over the domain as dye, cropped to fit.", TEXT_PICTURE}}},
    [SECTION_WATER] = {.name = "water", .tables = {tarn_water_table}, .hidden = {"origin"},
        .help = "A pool, over the fluid's domain if there is one.",
        .texts = {{"normal_map", "Replaces the built-in bumps. It must tile.", TEXT_PICTURE}}},
    [SECTION_INK] = {.name = "ink", .needs = SECTION_FLUID, .tables = {tarn_ink_table}, .hidden = {"size"},
        .help = "The flat view of the fluid. It is drawn in place of a pool.",
        .texts = {{"background", "Behind the dye, cropped to fit.", TEXT_PICTURE}}},
    [SECTION_RAIN] = {.name = "rain", .tables = {tarn_rain_table, rain_table},
        .help = "A wet window, in front of the rest of the scene. Alone, it looks onto a street.",
        .texts = {{"background", "Behind the glass, cropped to fit.", TEXT_PICTURE},
            {"runs_tile", "Layered: replaces the running drops. See `tarn tiles`.", TEXT_PICTURE},
            {"droplets_tile", "Replaces the still droplets, and the mist's grain.", TEXT_PICTURE},
            {"distortion_tile", "Layered: replaces the normal map that bends them.", TEXT_PICTURE}}},
    [SECTION_SPH] = {.name = "sph", .tables = {tarn_sph_table},
        .help = "A tank of particle liquid. It needs compute shaders."},
    [SECTION_CAMERA] = {.name = "camera", .tables = {camera_params_table},
        .help = "How the pool, the bottles or the tank are seen."},
    [SECTION_STAGE] = {.name = "stage", .tables = {stage_params_table},
        .help = "The garden, the table or the yard around the liquid.",
        .texts = {{"tiles", "Replaces the tiles, or the table's wood. It must tile.", TEXT_PICTURE}}},
    [SECTION_BALL] = {.name = "ball", .needs = SECTION_WATER, .tables = {ball_table},
        .help = "A ball that floats in the pool."},
    [SECTION_PETALS] = {.name = "petals", .needs = SECTION_WATER, .tables = {petal_table},
        .help = "Petals and leaves that ride the flow."},
    [SECTION_TEST] = {.name = "test", .tables = {picture_limits_table},
        .help = "How near `tarn test` needs this scene to be to its stored picture."},
    [SECTION_BOTTLE] = {.name = "bottle", .tables = {tarn_bottle_table, placement_table},
        .help = "Liquid in a vessel, on a table. The first one's light is the default for the rest.",
        .texts = {{"mesh", "An OBJ file of the closed inner surface, in metres.", TEXT_MESH},
            {"foam_texture", "Red is the foam's brightness; it starts where green is least.", TEXT_PICTURE}}},
    [SECTION_COLLIDER] = {.name = "collider", .needs = SECTION_SPH, .tables = {tarn_collider_table},
        .hidden = {"velocity", "spin_degrees"},
        .help = "A solid in the tank. Poses move it."},
    [SECTION_POSE] = {.name = "pose", .tables = {placement_table, moment_table}, .texts = {TARGET_KEY},
        .help = "A keyframe for a bottle, the tank or a collider. It moves evenly between them."},
    [SECTION_OBSTACLE] = {.name = "obstacle", .tables = {tarn_obstacle_table, motion_table},
        .help = "A solid, in the fluid and in the water.",
        .texts = {{"mask", "Solid where it is opaque; if it all is, where it is white.", TEXT_PICTURE}}},
    [SECTION_SPLAT] = {.name = "splat", .needs = SECTION_FLUID, .tables = {tarn_splat_table, stroke_table},
        .help = "A push and a dab of dye, or a stroke of them."},
    [SECTION_EMITTER] = {.name = "emitter", .needs = SECTION_FLUID, .tables = {tarn_splat_table, pour_table},
        .pours = true,
        .help = "A splat that pours: its velocity and amount are per second."},
    [SECTION_DROP] = {.name = "drop", .needs = SECTION_WATER, .tables = {tarn_drop_table, stroke_table},
        .help = "A ripple, or a dent that is dragged."},
    [SECTION_WIPE] = {.name = "wipe", .needs = SECTION_RAIN, .tables = {tarn_wipe_table, stroke_table},
        .help = "A fingertip that clears the mist, or a stroke of one."},
    [SECTION_BLOCK] = {.name = "block", .needs = SECTION_SPH, .tables = {tarn_block_table, moment_table},
        .help = "A box of particle liquid."},
    [SECTION_SPOUT] = {.name = "spout", .needs = SECTION_SPH, .tables = {tarn_spout_table, pour_table},
        .pours = true, .help = "Emits a jet of particle liquid."},
    [SECTION_DRAIN] = {.name = "drain", .needs = SECTION_SPH, .tables = {tarn_drain_table, pour_table},
        .pours = true, .help = "A box in which particle liquid vanishes."},
    [SECTION_PUSH] = {.name = "push", .needs = SECTION_SPH, .tables = {tarn_push_table, spell_table},
        .help = "A hand in the particle liquid."},
    [SECTION_HOLD] = {.name = "hold", .tables = {placement_table, spell_table}, .texts = {TARGET_KEY},
        .help = "Draws a bottle or the tank this far from its pose, on a spring, and turns it about its middle."},
    [SECTION_GRAB] = {.name = "grab", .needs = SECTION_BALL, .tables = {grab_table, stroke_table},
        .help = "Holds the ball from `at` to `until`, and drags it if there is a `to`."},
    [SECTION_KEY] = {.name = "key", .tables = {key_table},
        .help = "A keyframe. Its other lines are like `camera.yaw = 30`."},
};
/* clang-format on */

static bool is_hidden(const section_kind *kind, const char *key)
{
    return (kind->hidden[0] && strcmp(key, kind->hidden[0]) == 0) ||
           (kind->hidden[1] && strcmp(key, kind->hidden[1]) == 0);
}

int section_keys(section_type type, section_key keys[MAX_SECTION_KEYS])
{
    const section_kind *kind = &SECTION_KINDS[type];
    int count = 0;
    for (int part = 0; part < 2 && kind->tables[part]; part++) {
        const tarn_param_table *table = kind->tables[part]();
        for (const tarn_param *row = table->rows; row < table->rows + table->row_count; row++) {
            if (row->type != TARN_PARAM_OBJECT && !is_hidden(kind, row->key))
                keys[count++] = (section_key){row->key, part, row};
        }
    }
    for (int i = 0; i < MAX_SECTION_TEXTS && kind->texts[i].key; i++)
        keys[count++] = (section_key){kind->texts[i].key, i, NULL};
    return count;
}

/* A pose's key is `rotation`, and that of what it moves may be `rotation_degrees`. Either will do.
 */
static const char *common_name(const char *key)
{
    return strcasecmp(key, "rotation_degrees") == 0 ? "rotation" : key;
}

int section_find_key(section_type type, const char *name, section_key *found, problem *why)
{
    section_key keys[MAX_SECTION_KEYS];
    int count = section_keys(type, keys);
    for (int i = 0; i < count; i++) {
        *found = keys[i];
        if (strcasecmp(common_name(found->name), common_name(name)) == 0)
            return i;
    }

    suggestion nearest = {0};
    for (int i = 0; i < count; i++)
        suggestion_consider(&nearest, name, keys[i].name);
    if (nearest.name)
        problem_set(why, EXIT_INPUT, "[%s] has no key '%.60s'; did you mean '%s'?",
                    SECTION_KINDS[type].name, name, nearest.name);
    else
        problem_set(why, EXIT_INPUT, "[%s] has no key '%.60s'; `tarn info params` lists them",
                    SECTION_KINDS[type].name, name);
    return -1;
}
