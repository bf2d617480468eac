/* [fluid], [splat], [emitter] and [picture]. */
#include "runtime/effects/fluid/fluid.h"
#include "runtime/effects/obstacle.h"
#include "runtime/effects/water/water.h"
#include "scene/settings.h"

#define DYE_TEXELS_PER_CELL 4
#define MAX_DEFAULT_DYE_GRID 2048 /* texels along the longer side */
#define MAX_PICTURE_DYE_GRID 4096
#define JACOBI_SWEEPS 20

void fit_grid(int32_t grid[2], float width, float height, int longer, int least)
{
    float scale = (float)longer / fmaxf(width, height);
    grid[0] = max_int((int)lroundf(width * scale), least);
    grid[1] = max_int((int)lroundf(height * scale), least);
}

static void choose_dye_grid(tarn_fluid_params *params, const image *picture)
{
    const int32_t *grid = params->grid;
    int longer = max_int(grid[0], grid[1]);
    int ratio = max_int(min_int(DYE_TEXELS_PER_CELL, MAX_DEFAULT_DYE_GRID / longer), 1);
    if (picture) {
        float needed =
            fminf((float)picture->width / (float)grid[0], (float)picture->height / (float)grid[1]);
        ratio = max_int(min_int((int)ceilf(needed), MAX_PICTURE_DYE_GRID / longer), ratio);
    }
    params->dye_grid[0] = ratio * grid[0];
    params->dye_grid[1] = ratio * grid[1];
}

static void derive(const struct scene *scene, struct section *section)
{
    (void)scene;
    tarn_fluid_params *params = &((fluid_section *)section)->params;
    const image *picture = text_picture(&((fluid_section *)section)->picture);
    tarn_fluid_params defaults = tarn_fluid_defaults();
    if (!section_gives(section, "grid") && picture)
        fit_grid(params->grid, (float)picture->width, (float)picture->height, defaults.grid[0], 2);
    if (!section_gives(section, "dye_grid"))
        choose_dye_grid(params, picture);
    if (!section_gives(section, "iterations"))
        params->iterations =
            params->solver == TARN_SOLVER_JACOBI ? JACOBI_SWEEPS : defaults.iterations;
}

static bool check_edge_velocities(const struct scene *scene, const fluid_section *fluid,
                                  problem *why)
{
    const tarn_fluid_params *params = &fluid->params;
    const char *const sides[] = {"left", "right", "bottom", "top"};
    const int32_t edges[] = {params->left, params->right, params->bottom, params->top};
    const float *velocities[] = {params->left_velocity, params->right_velocity,
                                 params->bottom_velocity, params->top_velocity};
    for (int i = 0; i < 4; i++) {
        char key[32];
        snprintf(key, sizeof key, "%s_velocity", sides[i]);
        /* --set may change an edge and leave the file's velocity behind. */
        bool overridden = section_key_place(&fluid->base, sides[i]) < 0;
        if (edges[i] != TARN_EDGE_WALL && edges[i] != TARN_EDGE_INFLOW && !overridden &&
            (velocities[i][0] != 0 || velocities[i][1] != 0))
            return REFUSE(scene, &fluid->base, key, why,
                          "fluid.%s does nothing unless fluid.%s is wall or inflow", key, sides[i]);
    }
    return true;
}

static bool parse_color(const char *text, size_t length, float srgb[3])
{
    const tarn_param_table *table = tarn_splat_table();
    tarn_splat splat = tarn_splat_defaults();
    char word[16];
    if (text[0] != '#' || length >= sizeof word)
        return false;
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    bool ok = !tarn_param_parse(table, tarn_param_find(table, "color"), word, &splat, NULL);
    memcpy(srgb, splat.color, sizeof splat.color);
    return ok;
}

bool read_color_list(const struct scene *scene, const struct section *section,
                     const section_text *colors, color_list *list, problem *why)
{
    static const char SEPARATORS[] = " \t,";
    list->count = 0;
    if (!colors->text || strcmp(colors->text, "none") == 0)
        return true;
    const char *text = colors->text;
    do {
        size_t length = strcspn(text, SEPARATORS);
        if (list->count == MAX_LISTED_COLORS)
            return REFUSE(scene, section, "colors", why, "%s.colors may list at most %d",
                          section->kind->name, MAX_LISTED_COLORS);
        if (!parse_color(text, length, list->srgb[list->count++]))
            return REFUSE(scene, section, "colors", why,
                          "%s.colors holds '%.*s'; it must list colours such as #e8442e",
                          section->kind->name, min_int((int)length, 40), text);
        text += length + strspn(text + length, SEPARATORS);
    } while (*text);
    return true;
}

bool fluid_has_pictures(const struct scene *scene)
{
    const fluid_section *fluid = scene_first(scene, &FLUID_SECTION);
    return fluid->picture.text || scene_count(scene, &PICTURE_SECTION) > 0;
}

static bool complete(struct scene *scene, struct section *section, problem *why)
{
    fluid_section *fluid = (fluid_section *)section;
    tarn_fluid_params *params = &fluid->params;
    inherit_seed(scene, section, &params->seed);
    params->reserve_obstacles = scene_count(scene, &OBSTACLE_SECTION) > 0;
    scene->domain[0] = params->width;
    scene->domain[1] = params->width * (float)params->grid[1] / (float)params->grid[0];

    bool needs_ink = !scene_first(scene, &WATER_SECTION) && !scene_first(scene, &INK_SECTION);
    if (needs_ink && !scene_add(scene, &INK_SECTION, "", why))
        return false;

    tarn_error error;
    const tarn_param *invalid = tarn_fluid_invalid_param(params, &error);
    if (invalid)
        return REFUSE(scene, section, invalid->key, why, "%s", error.text);
    return check_edge_velocities(scene, fluid, why) &&
           read_color_list(scene, section, &fluid->colors, &fluid->listed_colors, why);
}

static bool check_keyed(const struct scene *scene, const struct section *keyed, problem *why)
{
    const tarn_fluid_params *start = section_params(scene_first(scene, &FLUID_SECTION));
    const tarn_fluid_params *params = section_params(keyed);
    tarn_error error;
    if (params->grid[0] * start->grid[1] != params->grid[1] * start->grid[0])
        return FAIL(why, EXIT_INPUT, "a keyed fluid.grid must have the shape of %dx%d",
                    start->grid[0], start->grid[1]);
    return !tarn_fluid_check(params, &error) || FAIL_LIBRARY(why, &error);
}

static uint64_t memory(const struct scene *scene, const struct section *section)
{
    const fluid_section *fluid = (const fluid_section *)section;
    int pictures = (fluid->picture.file != NULL) + scene_count(scene, &PICTURE_SECTION);
    uint64_t texels = (uint64_t)fluid->params.dye_grid[0] * (uint64_t)fluid->params.dye_grid[1];
    return tarn_fluid_estimate_memory(&fluid->params, scene_count(scene, &OBSTACLE_SECTION) > 0,
                                      pictures > 0) +
           (pictures > 1 ? texels * (8 + 8 * (uint64_t)pictures) : 0);
}

const section_kind FLUID_SECTION = {
    .name = "fluid",
    .help = "The 2D fluid. With no [water] it is drawn as ink.",
    .size = sizeof(fluid_section),
    .tables = {SECTION_TABLE(fluid_section, params, tarn_fluid_table)},
    .texts =
        {TEXT_KEY(fluid_section, picture, TEXT_PICTURE,
                  "A picture that lies over the domain as dye, cropped to fit. See [picture] too."),
         TEXT_KEY(fluid_section, colors, TEXT_NAME,
                  "A list of up to 16 colours, such as #1a3cc8 #ffd400, in place of `palette`.")},
    .hidden_keys = "reserve_obstacles",
    .is_drawn = true,
    .is_live = true,
    .fixed_keys = "width",
    .sizing_keys = "grid dye_grid",
    .complete = complete,
    .derive = derive,
    .derived = (const derived_key[]){{"dye_grid", "grid"}, {"iterations", "solver"}, {0}},
    .check_keyed = check_keyed,
    .memory = memory,
};

const section_kind SPLAT_SECTION = {
    .name = "splat",
    .help = "A push and a dab of dye, or a stroke of them.",
    EVENT_KIND(splat_section, tarn_splat_table, event_stroke_table, EVENT_BRIEF),
    .needs = &FLUID_SECTION,
};

const section_kind EMITTER_SECTION = {
    .name = "emitter",
    .help = "A splat that pours: its velocity and amount are per second.",
    EVENT_KIND(splat_section, tarn_splat_table, event_lasting_table, EVENT_LASTING),
    .needs = &FLUID_SECTION,
};

/* clang-format off */
#define PARAMS picture_entry
static const tarn_param ENTRY_ROWS[] = {{PARAM_TIME(at, 0, "When it enters the fluid.")}};
LOCAL_TABLE(entry_table, "picture", ENTRY_ROWS)
/* clang-format on */

static bool complete_picture(struct scene *scene, struct section *section, problem *why)
{
    return ((picture_section *)section)->file.file ||
           REFUSE(scene, section, "file", why, "[picture] needs a file");
}

const section_kind PICTURE_SECTION = {
    .name = "picture",
    .help = "A picture that lies in the fluid as dye, over those before it.",
    .size = sizeof(picture_section),
    .tables = {SECTION_TABLE(picture_section, params, tarn_picture_table),
               SECTION_TABLE(picture_section, entry, entry_table)},
    .texts = {TEXT_KEY(picture_section, file, TEXT_PICTURE,
                       "The picture to show. Where it is transparent, the fluid is clear.")},
    .hidden_keys = "texture texture_size delay",
    .fixed_keys = "position size rotation_degrees",
    .is_named = true,
    .limit = TARN_FLUID_MAX_PICTURES - 1, /* one is kept for fluid.picture */
    .needs = &FLUID_SECTION,
    .complete = complete_picture,
};
