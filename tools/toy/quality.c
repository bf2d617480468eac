/* Fitting a scene to the machine before it starts: its step to the display, and its grids to the
 * time that a step may take. Only the toy does this, so a capture never depends on speed. */
#include "core/numeric.h"
#include "platform/stopwatch.h"
#include "toy/toy.h"

#define STEP_SHARE 0.4      /* of real time, for the simulation */
#define FASTEST_DISPLAY 165 /* Hz; a faster one gets a step every other frame */
#define MOST_HALVINGS 2
#define FEWEST_PARTICLES 3000.0
#define MOST_PARTICLES 1e6
#define MOST_TRIES 5

static bool remake(const toy *it, exhibit *fresh, problem *why)
{
    world_destroy(fresh->running);
    fresh->running = world_create(it->window.context, &fresh->source, why);
    return fresh->running != NULL;
}

/* The least of a few steps' times, over what one may take. The first also pays for the driver's
 * compiling. */
static bool measure_load(world *running, double *load, problem *why)
{
    bool ok = true;
    *load = INFINITY;
    for (int i = 0; i < 4 && ok; i++) {
        tarn_gpu_finish(running->context);
        double start = seconds_now();
        ok = world_step(running, NULL, 0, why);
        tarn_gpu_finish(running->context);
        *load = fmin(*load, (seconds_now() - start) / (STEP_SHARE * running->step));
    }
    return ok && world_reset(running, why);
}

static bool is_free(const exhibit *it, section_type type, const char *key)
{
    const section *owner = it->source.single[type];
    int place = owner ? section_place(owner, key) : -1;
    return place == 0 || (place > 0 && it->is_shipped);
}

static void note_fitting(exhibit *it, void *member, size_t size)
{
    for (int i = 0; i < it->fitting_count; i++) {
        if (it->fittings[i].member == member)
            return;
    }
    fitting *added = &it->fittings[it->fitting_count++];
    *added = (fitting){.member = member, .size = size};
    memcpy(added->bits, member, size);
}

void exhibit_swap_fittings(exhibit *it)
{
    for (fitting *each = it->fittings; each < it->fittings + it->fitting_count; each++) {
        const fitting before = *each;
        memcpy(each->bits, each->member, each->size);
        memcpy(each->member, before.bits, each->size);
    }
}

/* An odd grid is left, since the domain must keep its shape. */
static bool halve(exhibit *it, section_type type, const char *key, size_t offset, int least)
{
    if (!is_free(it, type, key))
        return false;
    int32_t *grid = (int32_t *)scene_params(&it->source, type) + offset / sizeof(int32_t);
    bool can = grid[0] % 2 == 0 && grid[1] % 2 == 0 && min_int(grid[0], grid[1]) >= 2 * least;
    if (can)
        note_fitting(it, grid, 2 * sizeof *grid);
    for (int axis = 0; axis < 2 && can; axis++)
        grid[axis] /= 2;
    return can;
}

#define HALVE(it, type, params, key, least) (int)halve(it, type, #key, offsetof(params, key), least)

static bool fit_grids(const toy *it, exhibit *fresh, problem *why)
{
    double load = 0;
    if (!measure_load(fresh->running, &load, why))
        return false;
    int halved = 0;
    for (int i = 0; i < MOST_HALVINGS && load > pow(4, i); i++)
        halved += HALVE(fresh, SECTION_FLUID, tarn_fluid_params, grid, 48) +
                  HALVE(fresh, SECTION_FLUID, tarn_fluid_params, dye_grid, 128) +
                  HALVE(fresh, SECTION_WATER, tarn_water_params, grid, 96) +
                  HALVE(fresh, SECTION_WATER, tarn_water_params, caustics_grid, 96);
    return halved == 0 || remake(it, fresh, why);
}

/* From few to many, since a slow machine would take long to try many. Time goes as the count to the
 * 4/3. */
static bool fit_particles(const toy *it, exhibit *fresh, problem *why)
{
    tarn_sph_params *params = scene_params(&fresh->source, SECTION_SPH);
    double volume = 0;
    for (int i = 0; i < fresh->source.count; i++) {
        if (fresh->source.sections[i]->type == SECTION_BLOCK)
            volume += tarn_sph_count_block(params, fresh->source.sections[i]->parts[0]) *
                      pow(params->spacing, 3);
    }
    note_fitting(fresh, &params->spacing, sizeof params->spacing);
    note_fitting(fresh, &params->max_particles, sizeof params->max_particles);
    double count = FEWEST_PARTICLES;
    for (int i = 0; i < MOST_TRIES; i++) {
        double load = 0;
        params->spacing = volume > 0 ? (float)cbrt(volume / count) : params->spacing;
        params->max_particles = max_int(params->max_particles, (int)(1.2 * count));
        if (!remake(it, fresh, why) || !measure_load(fresh->running, &load, why))
            return false;
        if (load > 0.7 || count == MOST_PARTICLES)
            break;
        count = fmin(count * pow(load, -0.75), MOST_PARTICLES);
    }
    return true;
}

bool toy_fit_world(const toy *it, exhibit *fresh, problem *why)
{
    if (options_are_scripted(it->chosen))
        return remake(it, fresh, why);
    int rate = it->window.refresh_rate;
    if (rate > 60 && !section_gives(fresh->source.single[SECTION_SCENE], "step"))
        ((scene_settings *)scene_params(&fresh->source, SECTION_SCENE))->step =
            (double)divide_up(rate, FASTEST_DISPLAY) / rate;
    if (it->chosen->full_quality)
        return remake(it, fresh, why);
    if (fresh->is_shipped && is_free(fresh, SECTION_SPH, "spacing"))
        return fit_particles(it, fresh, why);
    return remake(it, fresh, why) &&
           (scene_has_solids(&fresh->source) || fit_grids(it, fresh, why));
}
