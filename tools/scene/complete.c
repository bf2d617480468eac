/* How a scene's sections fit together, and the defaults that follow from other keys. */
#include "core/numeric.h"
#include "scene/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DYE_TEXELS_PER_CELL 4
#define LARGEST_DEFAULT_DYE 2048 /* texels along the longer side */
#define LARGEST_PICTURE_DYE 4096

static bool given(const section *it, const char *key)
{
    return section_place(it, key) != 0;
}

/* Fails at the key, or at its section if the key was left out. */
#define REFUSE(owner, it, key, why, ...)        \
    (problem_set(why, EXIT_INPUT, __VA_ARGS__), \
     scene_blame(owner, given(it, key) ? section_place(it, key) : (it)->place, why))

static int compare_sections(const void *first, const void *second)
{
    const section *a = *(section *const *)first;
    const section *b = *(section *const *)second;
    int order = a->type != b->type ? (int)a->type - (int)b->type : strcasecmp(a->name, b->name);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

static bool check_names(const scene *it, problem *why)
{
    section **sorted = malloc(((size_t)it->count + 1) * sizeof(section *));
    if (!sorted)
        return FAIL_MEMORY(why);
    for (int i = 0; i < it->count; i++)
        sorted[i] = it->sections[i];
    qsort(sorted, (size_t)it->count, sizeof(section *), compare_sections);

    bool ok = true;
    for (int i = 1; i < it->count && ok; i++) {
        const section *again = sorted[i];
        if (again->type == sorted[i - 1]->type && strcasecmp(again->name, sorted[i - 1]->name) == 0)
            ok = REFUSE(it, again, "", why, "[%s%s%.60s] is repeated: line %d already has it",
                        SECTION_KINDS[again->type].name, *again->name ? " " : "", again->name,
                        sorted[i - 1]->place);
    }
    free(sorted);
    return ok;
}

/* The effect that a kind of section acts on; for the scene's own, none. */
static section_type needed_by(section_type type)
{
    switch (type) {
    case SECTION_INK:
    case SECTION_SPLAT:
    case SECTION_EMITTER:
        return SECTION_FLUID;
    case SECTION_CAMERA:
    case SECTION_STAGE:
    case SECTION_BALL:
    case SECTION_PETALS:
    case SECTION_DROP:
        return SECTION_WATER;
    case SECTION_GRAB:
        return SECTION_BALL;
    default:
        return SECTION_SCENE;
    }
}

static bool check_company(const scene *it, problem *why)
{
    int obstacles = 0;
    for (int i = 0; i < it->count; i++) {
        const section *each = it->sections[i];
        section_type needed = needed_by(each->type);
        if (needed != SECTION_SCENE && !it->single[needed])
            return REFUSE(it, each, "", why, "[%s] needs a [%s] section",
                          SECTION_KINDS[each->type].name, SECTION_KINDS[needed].name);
        if (each->type == SECTION_OBSTACLE && ++obstacles > TARN_MAX_OBSTACLES)
            return REFUSE(it, each, "", why, "a scene may have at most %d obstacles",
                          TARN_MAX_OBSTACLES);
    }
    if (it->single[SECTION_FLUID] || it->single[SECTION_WATER])
        return true;
    problem_set(why, EXIT_INPUT, "the scene has nothing in it: add [fluid] or [water]");
    return scene_blame(it, 1, why);
}

static bool add_implied_sections(scene *it, problem *why)
{
    bool has_water = it->single[SECTION_WATER] != NULL;
    const bool implied[FIRST_NAMED_SECTION] = {[SECTION_SCENE] = true,
                                               [SECTION_INK] = !has_water,
                                               [SECTION_CAMERA] = has_water,
                                               [SECTION_STAGE] = has_water};
    for (int type = 0; type < FIRST_NAMED_SECTION; type++) {
        if (implied[type] && !it->single[type] && !scene_add(it, (section_type)type, "", why))
            return false;
    }
    return true;
}

static bool load_pictures(const scene *it, problem *why)
{
    for (int i = 0; i < it->count; i++) {
        section *each = it->sections[i];
        if (each->picture_path && !image_load(each->picture_path, &each->picture, why))
            return scene_blame(it, section_place(each, SECTION_KINDS[each->type].picture_key), why);
    }
    return true;
}

/* A grid of that shape with `longer` cells along its longer side. */
static void fit_grid(int32_t grid[2], float width, float height, int longer, int least)
{
    float scale = (float)longer / fmaxf(width, height);
    grid[0] = max_int((int)lroundf(width * scale), least);
    grid[1] = max_int((int)lroundf(height * scale), least);
}

static void choose_dye_grid(tarn_fluid_params *params, const image *picture)
{
    const int32_t *grid = params->grid;
    int longer = max_int(grid[0], grid[1]);
    int ratio = max_int(min_int(DYE_TEXELS_PER_CELL, LARGEST_DEFAULT_DYE / longer), 1);
    if (picture->pixels) {
        float needed =
            fminf((float)picture->width / (float)grid[0], (float)picture->height / (float)grid[1]);
        ratio = max_int(min_int((int)ceilf(needed), LARGEST_PICTURE_DYE / longer), ratio);
    }
    params->dye_grid[0] = ratio * grid[0];
    params->dye_grid[1] = ratio * grid[1];
}

static bool check_edge_velocities(const scene *it, const section *fluid, problem *why)
{
    const tarn_fluid_params *params = fluid->parts[0];
    const char *const sides[] = {"left", "right", "bottom", "top"};
    const int32_t edges[] = {params->left, params->right, params->bottom, params->top};
    const float *velocities[] = {params->left_velocity, params->right_velocity,
                                 params->bottom_velocity, params->top_velocity};
    for (int i = 0; i < 4; i++) {
        char key[32];
        snprintf(key, sizeof key, "%s_velocity", sides[i]);
        /* --set may change an edge and leave the file's velocity behind. */
        bool overridden = section_place(fluid, sides[i]) < 0;
        if (edges[i] != TARN_EDGE_WALL && edges[i] != TARN_EDGE_INFLOW && !overridden &&
            (velocities[i][0] != 0 || velocities[i][1] != 0))
            return REFUSE(it, fluid, key, why,
                          "fluid.%s does nothing unless fluid.%s is wall or inflow", key, sides[i]);
    }
    return true;
}

static bool complete_fluid(const scene *it, const section *fluid, problem *why)
{
    tarn_fluid_params *params = fluid->parts[0];
    const scene_settings *settings = scene_params(it, SECTION_SCENE);
    if (!given(fluid, "seed"))
        params->seed = settings->seed;
    if (!given(fluid, "grid") && fluid->picture.pixels)
        fit_grid(params->grid, (float)fluid->picture.width, (float)fluid->picture.height,
                 params->grid[0], 2);
    if (!given(fluid, "dye_grid"))
        choose_dye_grid(params, &fluid->picture);
    if (!given(fluid, "iterations") && params->solver == TARN_SOLVER_JACOBI)
        params->iterations = 20;

    tarn_error error;
    char key[32] = "";
    if (!tarn_fluid_check(params, &error))
        return check_edge_velocities(it, fluid, why);
    sscanf(error.text, "fluid.%31[a-z_]", key);
    return REFUSE(it, fluid, key, why, "%s", error.text);
}

static bool complete_water(const scene *it, const section *water, problem *why)
{
    tarn_water_params *params = water->parts[0];
    const scene_settings *settings = scene_params(it, SECTION_SCENE);
    float size[2];
    scene_domain(it, size);
    if ((size[0] != params->size[0] || size[1] != params->size[1]) && given(water, "size"))
        return REFUSE(it, water, "size", why,
                      "the water covers the fluid's domain, which is %g by %g m: "
                      "set fluid.width and fluid.grid in place of water.size",
                      size[0], size[1]);
    memcpy(params->size, size, sizeof size);
    if (!given(water, "seed"))
        params->seed = settings->seed;
    if (!given(water, "fog_density"))
        params->fog_density *= fminf(4 / fmaxf(size[0], size[1]), 1);
    if (!given(water, "grid"))
        fit_grid(params->grid, size[0], size[1], params->grid[0], 4);
    if (!given(water, "caustics_grid"))
        fit_grid(params->caustics_grid, size[0], size[1], params->caustics_grid[0], 8);
    return true;
}

static void complete_ink(const scene *it, const section *ink)
{
    tarn_ink_params *params = ink->parts[0];
    scene_domain(it, params->size);
    const section *fluid = it->single[SECTION_FLUID];
    if (!given(ink, "style") && fluid && fluid->picture.pixels)
        params->style = TARN_INK_PAINT;
    if (!given(ink, "relief") && params->style == TARN_INK_PAINT)
        params->relief = 0;
    if (!given(ink, "background_color") && params->style == TARN_INK_PAPER)
        memcpy(params->background_color, (const float[]){0.97f, 0.955f, 0.92f},
               sizeof params->background_color);
}

static bool complete_event(const scene *it, const section *event, problem *why)
{
    event_span *span = event->parts[1];
    span->is_stroke = given(event, "to");
    if (!given(event, "until") && event->type != SECTION_EMITTER)
        span->until = span->at;
    if (span->until < span->at)
        return REFUSE(it, event, "until", why, "until is %g, which is before at, %g", span->until,
                      span->at);
    if (event->type == SECTION_DROP && span->until > span->at && !span->is_stroke)
        return REFUSE(it, event, "until", why, "a drop with `until` is dragged, and needs `to`");
    return true;
}

static bool complete_obstacle(const scene *it, const section *obstacle, problem *why)
{
    tarn_obstacle *params = obstacle->parts[0];
    const obstacle_motion *motion = obstacle->parts[1];
    bool has_mask = obstacle->picture_path != NULL;
    if (!given(obstacle, "shape") &&
        (has_mask || (given(obstacle, "size") && !given(obstacle, "radius"))))
        params->shape = has_mask ? TARN_OBSTACLE_MASK : TARN_OBSTACLE_BOX;
    if (has_mask != (params->shape == TARN_OBSTACLE_MASK))
        return REFUSE(it, obstacle, has_mask ? "mask" : "shape", why,
                      "shape = mask and mask = PICTURE go together, and this has only one of them");
    tarn_obstacle usual = tarn_obstacle_defaults();
    bool is_circle = params->shape == TARN_OBSTACLE_CIRCLE;
    bool has_other = is_circle
                         ? params->size[0] != usual.size[0] || params->size[1] != usual.size[1]
                         : params->radius != usual.radius;
    if (has_other && section_place(obstacle, "shape") >= 0)
        return REFUSE(
            it, obstacle, is_circle ? "size" : "radius", why,
            "a circle has a radius, and a box or a mask has a size; this has the other's");
    if (has_other) /* --set changed the shape */
        memcpy(is_circle ? params->size : &params->radius, is_circle ? usual.size : &usual.radius,
               is_circle ? sizeof usual.size : sizeof usual.radius);
    if (has_mask && !given(obstacle, "size"))
        scene_domain(it, params->size);
    if (motion->until < motion->at)
        return REFUSE(it, obstacle, "until", why, "until is %g, which is before at, %g",
                      motion->until, motion->at);
    return true;
}

/* What is not placed is in the middle. */
static void default_position(const scene *it, const section *each)
{
    float size[2];
    scene_domain(it, size);
    section_key keys[MAX_SECTION_KEYS];
    for (int i = section_keys(each->type, keys) - 1; i >= 0; i--) {
        if (strcmp(keys[i].name, "position") == 0 && !each->key_places[i]) {
            tarn_param_set(keys[i].row, each->parts[0], 0, size[0] / 2);
            tarn_param_set(keys[i].row, each->parts[0], 1, size[1] / 2);
        }
    }
}

void scene_domain(const scene *it, float size[2])
{
    const tarn_fluid_params *fluid = scene_params(it, SECTION_FLUID);
    if (fluid) {
        size[0] = fluid->width;
        size[1] = fluid->width * (float)fluid->grid[1] / (float)fluid->grid[0];
    } else if (it->single[SECTION_WATER]) {
        const tarn_water_params *water = it->single[SECTION_WATER]->parts[0];
        size[0] = water->size[0];
        size[1] = water->size[1];
    } else {
        size[0] = size[1] = 1;
    }
}

bool scene_complete(scene *it, problem *why)
{
    if (!check_names(it, why) || !check_company(it, why) || !add_implied_sections(it, why) ||
        !load_pictures(it, why))
        return false;
    if (it->single[SECTION_FLUID] && !complete_fluid(it, it->single[SECTION_FLUID], why))
        return false;
    if (it->single[SECTION_WATER] && !complete_water(it, it->single[SECTION_WATER], why))
        return false;
    if (it->single[SECTION_INK])
        complete_ink(it, it->single[SECTION_INK]);

    for (int i = 0; i < it->count; i++) {
        const section *each = it->sections[i];
        default_position(it, each);
        if (each->type == SECTION_OBSTACLE && !complete_obstacle(it, each, why))
            return false;
        if (section_is_event(each->type) && !complete_event(it, each, why))
            return false;
    }
    const section *fluid = it->single[SECTION_FLUID];
    return scene_check_memory(it, -1, why) ||
           scene_blame(it, fluid ? section_place(fluid, "grid") : 1, why);
}
