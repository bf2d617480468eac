/* Opening scenes in the toy, and changing the one that is open. */
#include "platform/stopwatch.h"
#include "toy/toy.h"

#include <stdlib.h>
#include <string.h>

#define HEAD_START 1.0   /* seconds that a shipped fluid has run at its first frame */
#define LONGEST_WAIT 0.5 /* for that */
#define LAID_SOAK_TIME 25

void exhibit_close(exhibit *it)
{
    if (!it)
        return;
    tarn_ink_destroy(it->viewer);
    world_destroy(it->running);
    scene_free(&it->source);
    free(it->own_override[0]);
    free(it->name);
    free(it);
}

exhibit *exhibit_load(const char *name, const char *const *overrides, char *override, problem *why)
{
    exhibit *it = calloc(1, sizeof *it);
    if (!it || !(it->name = strdup(name))) {
        free(it);
        free(override);
        problem_set(why, EXIT_MACHINE, "out of memory");
        return NULL;
    }
    it->own_override[0] = override;
    it->overrides = override ? (const char *const *)it->own_override : overrides;
    if (!scene_load(&it->source, name, it->overrides, why)) {
        if (override) /* nobody typed it */
            problem_drop_place(why);
        exhibit_close(it);
        return NULL;
    }
    it->is_shipped = strcmp(name, it->source.path) != 0;
    it->own_sections = it->source.count;
    it->stamp = file_stamp_of(it->source.path);
    return it;
}

static bool give_head_start(world *running, problem *why)
{
    double deadline = seconds_now() + LONGEST_WAIT;
    bool ok = true;
    while (ok && running->steps < world_steps_in(running, HEAD_START) && seconds_now() < deadline)
        ok = world_step(running, NULL, 0, why);
    return ok;
}

bool exhibit_start(toy *it, exhibit *fresh, problem *why)
{
    bool starts_ahead =
        fresh->is_shipped && !fresh->own_override[0] && !options_are_scripted(it->chosen);
    if (!toy_fit_world(it, fresh, why) ||
        (starts_ahead && fresh->running->fluid && !give_head_start(fresh->running, why)))
        return false;
    fresh->clock = tarn_clock_make(fresh->running->step);
    exhibit_close(it->shown);
    it->shown = fresh;
    it->pointer = (pointer){.cursor = {it->pointer.cursor[0], it->pointer.cursor[1]}};
    *it->error = '\0';
    free(it->awaited);
    it->awaited = NULL;

    char *stem = path_stem(fresh->source.path);
    char *title = string_format("Tarn: %s", stem ? stem : "");
    glfwSetWindowTitle(it->window.handle, title ? title : "Tarn");
    free(title);
    free(stem);
    toy_show_hint(it);
    return true;
}

bool toy_may_change(toy *it)
{
    bool is_tied = it->chosen->record || it->chosen->loads.count > 0 || it->chosen->dumps.count > 0;
    if (is_tied)
        toy_say(it, "the scene cannot change in a run with --record, --load or --dump");
    return !is_tied;
}

void toy_open(toy *it, const char *name, const char *const *overrides, char *override)
{
    problem why = {0};
    if (!toy_may_change(it)) {
        free(override);
        return;
    }
    exhibit *fresh = exhibit_load(name, overrides, override, &why);
    bool is_reload = fresh && strcmp(fresh->name, it->shown->name) == 0 && !fresh->is_shipped;
    if (fresh && exhibit_start(it, fresh, &why)) {
        it->paused = it->paused && is_reload;
        return;
    }
    exhibit_close(fresh);
    toy_complain(it, &why);
}

void toy_take_drop(toy *it, const char *path)
{
    bool has_rain = it->shown->running->rain;
    if (path_ends_with(path, ".ini")) {
        free(it->awaited);
        it->awaited = strdup(path);
        it->awaited_stamp = file_stamp_of(path);
        toy_open(it, path, NULL, NULL);
    } else if (path_ends_with(path, ".obj")) {
        toy_open(it, "potion", NULL, string_format("bottle.red.mesh=%s", path));
    } else {
        toy_open(it, has_rain ? "rain" : "marble", NULL,
                 string_format(has_rain ? "rain.background=%s" : "fluid.picture=%s", path));
    }
}

/* A file that has gone may be in the middle of being saved. */
static bool was_saved(const char *path, file_stamp *stamp)
{
    file_stamp now = file_stamp_of(path);
    if (now.size < 0 || memcmp(&now, stamp, sizeof now) == 0)
        return false;
    *stamp = now;
    return true;
}

void toy_watch_file(toy *it)
{
    if (it->awaited && was_saved(it->awaited, &it->awaited_stamp))
        toy_open(it, it->awaited, NULL, NULL);
    exhibit *shown = it->shown;
    if (!was_saved(shown->source.path, &shown->stamp))
        return;
    const char *own = shown->own_override[0];
    toy_open(it, shown->name, own ? NULL : shown->overrides, own ? strdup(own) : NULL);
}

static bool lay_rain(exhibit *it, problem *why)
{
    const section *rain = scene_add_rain(&it->source, why);
    if (!rain)
        return false;
    ((tarn_rain_params *)rain->parts[0])->soak_time = LAID_SOAK_TIME;
    it->has_laid_rain = world_add_rain(it->running, why);
    it->own_sections += it->has_laid_rain;
    scene_truncate(&it->source, it->own_sections);
    return it->has_laid_rain;
}

void toy_toggle_rain(toy *it)
{
    if (it->shown->running->rain && !it->shown->has_laid_rain)
        toy_say(it, "this scene has rain of its own");
    else if (toy_may_change(it))
        it->is_raining = !it->is_raining;
}

void toy_follow_weather(toy *it)
{
    exhibit *shown = it->shown;
    problem why = {0};
    if (it->is_raining && !shown->running->rain && !lay_rain(shown, &why)) {
        it->is_raining = false;
        toy_complain(it, &why);
    } else if (!it->is_raining && shown->has_laid_rain) {
        world_remove_rain(shown->running);
        scene_truncate(&shown->source, --shown->own_sections);
        shown->has_laid_rain = false;
    }
}

/* The viewer stands in as the world's ink, so that drawing and picking both follow it. */
void toy_choose_view(toy *it, int field_view)
{
    exhibit *shown = it->shown;
    world *running = shown->running;
    const live_effect *own = world_effect(running, shown->source.single[SECTION_INK]);
    tarn_ink_destroy(shown->viewer);
    shown->viewer = NULL;
    if (field_view > 0 && running->fluid) {
        tarn_ink_params params = tarn_ink_defaults();
        params.show = field_view - 1;
        scene_domain(&shown->source, params.size);
        shown->viewer = tarn_ink_create(running->context, &params, NULL);
    }
    shown->field_view = shown->viewer ? field_view : 0;
    running->ink = shown->viewer ? shown->viewer : own ? own->object : NULL;
}
