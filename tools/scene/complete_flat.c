/* The defaults and the checks of the fluid, the water, the ink and their obstacles. */
#include "core/numeric.h"
#include "scene/scene.h"

#include <stdio.h>
#include <string.h>

#define DYE_TEXELS_PER_CELL 4
#define LARGEST_DEFAULT_DYE 2048 /* texels along the longer side */
#define LARGEST_PICTURE_DYE 4096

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
    if (!section_gives(fluid, "seed"))
        params->seed = settings->seed;
    if (!section_gives(fluid, "grid") && fluid->texts[0].picture.pixels)
        fit_grid(params->grid, (float)fluid->texts[0].picture.width,
                 (float)fluid->texts[0].picture.height, params->grid[0], 2);
    if (!section_gives(fluid, "dye_grid"))
        choose_dye_grid(params, &fluid->texts[0].picture);
    if (!section_gives(fluid, "iterations") && params->solver == TARN_SOLVER_JACOBI)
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
    if ((size[0] != params->size[0] || size[1] != params->size[1]) && section_gives(water, "size"))
        return REFUSE(it, water, "size", why,
                      "the water covers the fluid's domain, which is %g by %g m: "
                      "set fluid.width and fluid.grid in place of water.size",
                      size[0], size[1]);
    memcpy(params->size, size, sizeof size);
    if (!section_gives(water, "seed"))
        params->seed = settings->seed;
    if (!section_gives(water, "fog_density"))
        params->fog_density *= fminf(4 / fmaxf(size[0], size[1]), 1);
    if (!section_gives(water, "grid"))
        fit_grid(params->grid, size[0], size[1], params->grid[0], 4);
    if (!section_gives(water, "caustics_grid"))
        fit_grid(params->caustics_grid, size[0], size[1], params->caustics_grid[0], 8);
    return true;
}

static void complete_ink(const scene *it, const section *ink)
{
    tarn_ink_params *params = ink->parts[0];
    scene_domain(it, params->size);
    const section *fluid = it->single[SECTION_FLUID];
    if (!section_gives(ink, "style") && fluid && fluid->texts[0].picture.pixels)
        params->style = TARN_INK_PAINT;
    if (!section_gives(ink, "relief") && params->style == TARN_INK_PAINT)
        params->relief = 0;
    if (!section_gives(ink, "background_color") && params->style == TARN_INK_PAPER)
        memcpy(params->background_color, (const float[]){0.97f, 0.955f, 0.92f},
               sizeof params->background_color);
}

static bool complete_obstacle(const scene *it, const section *obstacle, problem *why)
{
    tarn_obstacle *params = obstacle->parts[0];
    const obstacle_motion *motion = obstacle->parts[1];
    bool has_mask = obstacle->texts[0].text != NULL;
    if (!section_gives(obstacle, "shape") &&
        (has_mask || (section_gives(obstacle, "size") && !section_gives(obstacle, "radius"))))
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
    if (has_mask && !section_gives(obstacle, "size"))
        scene_domain(it, params->size);
    if (motion->until < motion->at)
        return REFUSE(it, obstacle, "until", why, "until is %g, which is before at, %g",
                      motion->until, motion->at);
    return true;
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

bool scene_complete_flat(const scene *it, problem *why)
{
    if (it->single[SECTION_FLUID] && !complete_fluid(it, it->single[SECTION_FLUID], why))
        return false;
    if (it->single[SECTION_WATER] && !complete_water(it, it->single[SECTION_WATER], why))
        return false;
    if (it->single[SECTION_INK])
        complete_ink(it, it->single[SECTION_INK]);
    for (int i = 0; i < it->count; i++) {
        if (it->sections[i]->type == SECTION_OBSTACLE &&
            !complete_obstacle(it, it->sections[i], why))
            return false;
    }
    return true;
}
