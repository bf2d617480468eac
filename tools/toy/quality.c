#include "toy/quality.h"

#include "platform/stopwatch.h"
#include "scene/settings.h"

#define STEP_SHARE 0.4      /* of real time, for the simulation */
#define FASTEST_DISPLAY 165 /* Hz; a faster one gets a step every other frame */
#define MOST_HALVINGS 2
#define FEWEST_ELEMENTS 3000.0
#define MOST_ELEMENTS 1e6
#define MOST_TRIES 5
#define LEAST_SHARP_SCALE 0.7f
#define QUALITY_SECONDS 4.0 /* that a level is given to prove itself */

/* The least of a few steps' times, over what one may take. The first also pays for the driver's
 * compiling. */
static bool measure_load(struct world *world, double *load, problem *why)
{
    bool ok = true;
    *load = INFINITY;
    for (int i = 0; i < 4 && ok; i++) {
        tarn_gpu_finish(world->context);
        double start = seconds_now();
        ok = world_step(world, why);
        tarn_gpu_finish(world->context);
        *load = fmin(*load, (seconds_now() - start) / (STEP_SHARE * world->step));
    }
    return ok && world_reset(world, why);
}

static bool is_adjustable(const struct toy_scene *opened)
{
    return opened->is_shipped || settings_of(&opened->source)->adaptive;
}

/* Whether the user left the key to the toy. */
static bool may_fit(const struct toy_scene *opened, const section_kind *kind, const char *key)
{
    const struct section *section = scene_first(&opened->source, kind);
    int place = section ? section_key_place(section, key) : -1;
    return place == 0 || (place > 0 && is_adjustable(opened));
}

/* An odd grid is left, since the domain must keep its shape. Either way it stops following other
 * keys. */
static bool halve(struct section *section, const coarsenable_grid *choice)
{
    section_key key;
    problem unused;
    if (!section_find_key(section->kind, choice->key, &key, &unused))
        return false;
    int32_t *grid = section_edit_member(section, key.offset + key.row->offset);
    bool can =
        grid[0] % 2 == 0 && grid[1] % 2 == 0 && min_int(grid[0], grid[1]) >= 2 * choice->min_cells;
    for (int axis = 0; axis < 2 && can; axis++)
        grid[axis] /= 2;
    section_mark_given(section, key.index);
    return can;
}

static bool fit_grids(struct toy_scene *opened, problem *why)
{
    struct world *world = opened->world;
    double load = 0;
    if (world->live.domain[0] > 0 && !measure_load(world, &load, why))
        return false;
    for (int i = 0; i < MOST_HALVINGS && load > pow(4, i); i++) {
        EACH_PRESENT_EFFECT (effect, world) {
            const section_kind *kind = effect->type->sections[0];
            for (const coarsenable_grid *grid = effect->type->grids; grid && grid->key; grid++)
                opened->is_fitted |=
                    may_fit(opened, kind, grid->key) && halve(scene_edit(&world->live, kind), grid);
        }
    }
    return !opened->is_fitted || world_start(world, why);
}

/* From few to many, since a slow machine would take long to try many. Time goes as the count to the
 * 4/3. */
static bool fit_resolution(struct toy_scene *opened, const effect_type *type, problem *why)
{
    double count = FEWEST_ELEMENTS;
    opened->is_fitted = true;
    for (int i = 0; i < MOST_TRIES; i++) {
        double load = 0;
        type->set_resolution(&opened->world->live, count);
        if (!world_start(opened->world, why) || !measure_load(opened->world, &load, why))
            return false;
        if (load > 0.7 || count == MOST_ELEMENTS)
            break;
        count = fmin(count * pow(load, -0.75), MOST_ELEMENTS);
    }
    return true;
}

bool start_fitted_world(struct toy_scene *opened, const toy_options *options, int refresh_rate,
                        problem *why)
{
    settings_section *settings = scene_edit(&opened->world->live, &SETTINGS_SECTION);
    if (!options->is_scripted && refresh_rate > 60 && !section_gives(&settings->base, "step"))
        settings->params.step = (double)divide_up(refresh_rate, FASTEST_DISPLAY) / refresh_rate;
    if (options->is_scripted || options->full_quality)
        return world_start(opened->world, why);
    for (const effect_type *const *type = EFFECT_TYPES; *type && is_adjustable(opened); type++) {
        if ((*type)->set_resolution &&
            may_fit(opened, (*type)->sections[0], (*type)->resolution_key))
            return fit_resolution(opened, *type, why);
    }
    return world_start(opened->world, why) && fit_grids(opened, why);
}

void toy_fit_quality(struct toy *toy)
{
    stage_section *stage = scene_edit(&toy->shown->world->live, &STAGE_SECTION);
    if (!stage || !toy->screen.adapts || toy_is_locked(toy) ||
        toy->screen.scale > LEAST_SHARP_SCALE ||
        toy->now < toy->quality_changed_at + QUALITY_SECONDS ||
        stage->params.quality == QUALITY_LOW || !may_fit(toy->shown, &STAGE_SECTION, "quality"))
        return;
    stage->params.quality--;
    toy->quality_changed_at = toy->now;
}
