#include "toy/open.h"

#include "platform/stopwatch.h"
#include "toy/captions.h"
#include "toy/controls.h"
#include "toy/drawing.h"
#include "toy/edits.h"
#include "toy/hand.h"
#include "toy/quality.h"

#include <limits.h>
#include <stdlib.h>

#define HEAD_START 1.0        /* seconds that a shipped scene has run at its first frame */
#define LONGEST_WAIT 0.5      /* for that */
#define COMPILING_SECONDS 0.1 /* between two frames, at least, where compiling blocks */

const struct scene *toy_scene_source(const struct toy_scene *opened)
{
    return &opened->source;
}

void toy_scene_close(struct toy_scene *opened)
{
    if (!opened)
        return;
    drawing_free(&opened->drawing);
    free(opened->moment.state.bytes);
    world_destroy(opened->world);
    scene_free(&opened->source);
    for (int i = 0; i < MAX_FILE_OVERRIDES; i++)
        free(opened->file_overrides[i]);
    free(opened->light_override);
    free(opened->overrides);
    free(opened->name);
    free(opened);
}

/* The frontmost running effect that opens such files, or else the first of all that does. */
static const file_handler *find_handler(struct world *running, text_kind kind)
{
    const file_handler *found = NULL;
    for (int i = 0; EFFECT_TYPES[i]; i++) {
        const file_handler *handler = EFFECT_TYPES[i]->opens;
        if (handler && handler->kind == kind && (!found || (running && running->effects[i].type)))
            found = handler;
    }
    return found;
}

static bool join_overrides(struct toy_scene *opened, problem *why)
{
    size_t given = 0;
    size_t count = 0;
    while (opened->user_overrides && opened->user_overrides[given])
        given++;
    opened->overrides = calloc(MAX_FILE_OVERRIDES + given + 2, sizeof(const char *));
    if (!opened->overrides)
        return FAIL_MEMORY(why);
    for (; count < MAX_FILE_OVERRIDES && opened->file_overrides[count]; count++)
        opened->overrides[count] = opened->file_overrides[count];
    for (size_t i = 0; i < given; i++)
        opened->overrides[count + i] = opened->user_overrides[i];
    opened->overrides[count + given] = opened->light_override;
    return true;
}

/* `handler` is NULL for a scene. `light` is one more override, or NULL. */
static struct toy_scene *load(const char *name, const file_handler *handler,
                              const char *const *overrides, const char *light, problem *why)
{
    struct toy_scene *opened = calloc(1, sizeof *opened);
    if (!opened || !(opened->name = strdup(name)) ||
        (light && !(opened->light_override = strdup(light)))) {
        toy_scene_close(opened);
        problem_set_out_of_memory(why);
        return NULL;
    }
    const char *scene = handler ? handler->scene : name;
    opened->user_overrides = overrides;
    if ((handler && !handler->overrides(name, opened->file_overrides, why)) ||
        !join_overrides(opened, why) ||
        !scene_load(&opened->source, effects_schema(), scene, opened->overrides, why)) {
        if ((handler || light) &&
            !(overrides && overrides[0])) /* nobody typed the override at fault */
            problem_drop_place(why);
        toy_scene_close(opened);
        return NULL;
    }
    opened->is_shipped = strcmp(scene, opened->source.path) != 0;
    opened->stamp = file_stamp_of(opened->source.path);
    return opened;
}

/* A name is a scene's unless its extension says otherwise, but a dropped file is a picture. */
static const file_handler *handler_for(const char *name, struct world *running, bool is_dropped)
{
    if (mesh_has_extension(name))
        return find_handler(running, TEXT_MESH);
    bool is_picture = is_dropped ? !path_ends_with(name, ".ini") : image_has_extension(name);
    return is_picture ? find_handler(running, TEXT_PICTURE) : NULL;
}

struct toy_scene *toy_scene_load(const char *name, const char *const *overrides, problem *why)
{
    return load(name, handler_for(name, NULL, false), overrides, NULL, why);
}

static bool give_head_start(struct world *world, problem *why)
{
    double deadline = seconds_now() + LONGEST_WAIT;
    bool ok = true;
    while (ok && world->steps < world_steps_in(world, HEAD_START) && seconds_now() < deadline) {
        ok = world_step(world, why);
        tarn_gpu_finish(world->context);
    }
    return ok;
}

bool toy_show(struct toy *toy, struct toy_scene *opened, problem *why)
{
    /* A 2D scene starts blank, so a shipped one is run for a moment. */
    bool starts_ahead = opened->is_shipped && !opened->file_overrides[0] &&
                        !toy->options.is_scripted && opened->source.domain[0] > 0;
    opened->world = world_prepare(toy->host.context, &opened->source, why);
    if (!opened->world || !start_fitted_world(opened, &toy->options, toy->host.refresh_rate, why) ||
        (starts_ahead && !give_head_start(opened->world, why)))
        return false;
    opened->world->events.is_recording = toy->options.record != NULL;
    opened->clock = tarn_clock_make(opened->world->step);
    tarn_clock_advance(&opened->clock, LATEST_PHASE * opened->world->step);

    toy_scene_close(toy->shown);
    toy->shown = opened;
    toy_drop_gestures(toy);
    toy->last_input = 0;
    *toy->error = '\0';
    free(toy->awaited);
    toy->awaited = NULL;

    char *stem = path_stem(opened->source.path);
    toy->host.set_title(toy->host.user, stem ? stem : "");
    free(stem);
    toy_show_hint(toy);
    return true;
}

void toy_cancel_opening(struct toy *toy)
{
    toy_scene_close(toy->arrival.scene);
    toy->arrival = (struct toy_arrival){0};
}

void toy_announce(struct toy *toy, const char *name)
{
    snprintf(toy->arrival.title, sizeof toy->arrival.title, "%s", path_base_name(name));
    toy->frames_wanted = max_int(toy->frames_wanted, 1);
}

const char *toy_loading(const struct toy *toy, float *progress)
{
    const struct toy_arrival *arrival = &toy->arrival;
    *progress =
        (float)(arrival->shaders - arrival->shaders_left) / (float)max_int(arrival->shaders, 1);
    return *arrival->title ? arrival->title : NULL;
}

static void open_file(struct toy *toy, const char *name, const char *const *overrides,
                      const char *light, bool is_dropped)
{
    problem why = {0};
    if (!toy_may_change(toy))
        return;
    struct toy_scene *opened =
        load(name, handler_for(name, toy->shown->world, is_dropped), overrides, light, &why);
    if (!opened) {
        toy_show_error(toy, &why);
        return;
    }
    toy_cancel_opening(toy);
    toy_announce(toy, name);
    world_precompile(toy->host.context, &opened->source);
    toy->arrival.scene = opened;
    toy->arrival.shaders = toy->arrival.shaders_left = tarn_context_poll_shaders(toy->host.context);
}

/* It goes on for as long as that gets anywhere. Slow frames are made rarer. */
static void compile_some(struct toy *toy)
{
    double deadline = seconds_now() + fmax(COMPILING_SECONDS, 4 * toy->screen.frame_seconds);
    int *left = &toy->arrival.shaders_left;
    for (int before = INT_MAX; *left > 0 && *left < before && seconds_now() < deadline;) {
        before = *left;
        *left = tarn_context_poll_shaders(toy->host.context);
    }
}

void toy_continue_opening(struct toy *toy)
{
    struct toy_arrival *arrival = &toy->arrival;
    struct toy_scene *opened = arrival->scene;
    if (!opened) {
        *arrival->title = '\0';
        return;
    }
    if (!arrival->is_allowed && !toy_may_leave(toy, ASKS_TO_OPEN))
        return;
    toy->frames_wanted = max_int(toy->frames_wanted, 1);
    if (arrival->awaits_notice) {
        arrival->awaits_notice = false;
        return;
    }
    compile_some(toy);
    if (arrival->shaders_left > 0)
        return;
    problem why = {0};
    bool is_reload = strcmp(opened->name, toy->shown->name) == 0 && !opened->is_shipped;
    if (toy_may_change(toy) && toy_show(toy, opened, &why)) {
        arrival->scene = NULL;
        toy->is_paused = toy->is_paused && is_reload;
    } else if (why.status) {
        toy_show_error(toy, &why);
    }
    toy_cancel_opening(toy);
}

void toy_open(struct toy *toy, const char *name, const char *const *overrides)
{
    open_file(toy, name, overrides, NULL, false);
}

/* Returns whether that has dealt with it, even by an error. */
static bool offer_to_running(struct toy *toy, const char *path)
{
    bool is_taken = false;
    problem why = {0};
    EACH_PRESENT_EFFECT (effect, toy->shown->world) {
        if (!is_taken && effect->type->take_picture &&
            !effect->type->take_picture(effect, path, &is_taken, &why)) {
            toy_show_error(toy, &why);
            return true;
        }
    }
    if (is_taken) {
        *toy->error = '\0';
        toy->is_paused = false;
        toy_say(toy, "the picture is the bed now; r brings the scene's back");
    }
    return is_taken;
}

static void reopen(struct toy *toy, const char *light)
{
    const struct toy_scene *shown = toy->shown;
    open_file(toy, shown->name, shown->user_overrides, light, shown->file_overrides[0] != NULL);
}

void toy_open_dropped(struct toy *toy, const char *path)
{
    if (path_ends_with(path, ".hdr") && scene_first_3d(&toy->shown->source)) {
        char light[PATH_MAX + 32];
        snprintf(light, sizeof light, "environment.file=%s", path);
        reopen(toy, light);
        return;
    }
    if (!path_ends_with(path, ".ini") && !mesh_has_extension(path) && offer_to_running(toy, path))
        return;
    if (path_ends_with(path, ".ini")) {
        free(toy->awaited);
        toy->awaited = strdup(path);
        toy->awaited_stamp = file_stamp_of(path);
    }
    open_file(toy, path, NULL, NULL, true);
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

void toy_reload_if_saved(struct toy *toy)
{
    if (toy->awaited && was_saved(toy->awaited, &toy->awaited_stamp))
        toy_open(toy, toy->awaited, NULL);
    struct toy_scene *shown = toy->shown;
    if (was_saved(shown->source.path, &shown->stamp))
        reopen(toy, shown->light_override);
}

void toy_update_overlay(struct toy *toy)
{
    struct toy_scene *shown = toy->shown;
    if (!toy->overlay && shown->has_overlay) {
        toy_drop_gestures(toy);
        world_remove_effect(shown->world);
        shown->has_overlay = false;
    }
    const section_kind *kind =
        toy->overlay ? schema_find(&shown->source.schema, toy->overlay->section) : NULL;
    if (!kind || world_effect(shown->world, kind))
        return;
    problem why = {0};
    shown->has_overlay = world_add_effect(shown->world, kind, &toy->overlay->settings, &why);
    if (!shown->has_overlay) {
        toy->overlay = NULL;
        toy_show_error(toy, &why);
    }
}

void toy_set_view(struct toy *toy, int view)
{
    struct effect *effect = effect_with_views(toy->shown->world);
    if (!effect) {
        toy_say(toy, "this scene has no fields to show");
        return;
    }
    int count = 1;
    while (effect->type->views[count])
        count++;
    toy->shown->view = view % count;
    effect->type->set_view(effect, toy->shown->view);
    toy_say(toy, "showing %s", effect->type->views[toy->shown->view]);
}
