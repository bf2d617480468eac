#include "toy/save.h"

#include "runtime/capture.h"
#include "scene/complete.h"
#include "scene/keyframes.h"
#include "scene/save.h"
#include "scene/settings.h"
#include "toy/captions.h"

#include <stdlib.h>

#define NAME_SIZE 32

static void find_free_name(char path[NAME_SIZE], const char *extension)
{
    int number = 1;
    do {
        snprintf(path, NAME_SIZE, "tarn-%03d%s", number++, extension);
    } while (file_exists(path));
}

static void report(struct toy *toy, bool ok, const char *path, const problem *why)
{
    if (ok)
        toy_say(toy, "wrote %s", path);
    else
        toy_show_error(toy, why);
}

void toy_save_screenshot(struct toy *toy)
{
    char path[NAME_SIZE];
    image picture;
    problem why = {0};
    bool ok = capture_once(toy->shown->world, &toy->view.viewport[2], 1, &picture, &why);
    find_free_name(path, ".png");
    report(toy, ok && image_save(path, &picture, tarn_context_renderer(toy->host.context), &why),
           path, &why);
    free(picture.pixels);
}

/* Takes what keyframes have changed back to how the scene has it, and its sizes too unless
 * `keeps_fitting`. */
static void restore_keys(const struct scene *copy, struct section *section,
                         const struct section *written, bool keeps_fitting)
{
    section_key keys[MAX_SECTION_KEYS];
    for (int i = 0, count = section_keys(section->kind, keys); i < count; i++) {
        if (keyframes_have_track(copy, section, keys[i].name) ||
            (!keeps_fitting && key_is_listed(section->kind->sizing_keys, keys[i].name))) {
            section_copy_value(section, &keys[i], written, &keys[i]);
            section_set_place(section, i, section_place_at(written, i));
        }
    }
    scene_derive(copy, section);
}

/* The live parameters, as a scene that starts where this one did. Free it even after a failure. */
static bool snapshot(const struct toy_scene *shown, bool keeps_fitting, struct scene *copy,
                     problem *why)
{
    if (!scene_fork(copy, &shown->world->live, why))
        return false;
    for (int i = 0; i < shown->source.count; i++) {
        if (copy->sections[i]->kind->is_live)
            restore_keys(copy, copy->sections[i], shown->source.sections[i], keeps_fitting);
    }
    return true;
}

bool toy_write_scene(struct toy *toy, const char *path, problem *why)
{
    struct scene copy;
    bool ok = snapshot(toy->shown, false, &copy, why) && scene_save(&copy, NULL, 0, path, why);
    scene_free(&copy);
    toy->shown->has_edits = toy->shown->has_edits && !ok;
    return ok;
}

void toy_save_scene(struct toy *toy)
{
    char path[NAME_SIZE];
    problem why = {0};
    find_free_name(path, ".ini");
    report(toy, toy_write_scene(toy, path, &why), path, &why);
}

/* If a file has taken its name in the meantime, it gets another. */
bool toy_save_recording(struct toy *toy, problem *why)
{
    const struct world *world = toy->shown->world;
    const char *path = toy->options.record;
    char other[NAME_SIZE];
    if (file_exists(path)) {
        find_free_name(other, ".ini");
        fprintf(stderr, "tarn: %s exists now, so the recording goes to %s\n", path, other);
        path = other;
    }
    struct scene copy;
    bool ok = snapshot(toy->shown, true, &copy, why);
    if (ok) {
        scene_settings *settings =
            &((settings_section *)scene_edit(&copy, &SETTINGS_SECTION))->params;
        settings->duration = world_time(world);
        settings->backend = (int32_t)tarn_context_backend(world->context);
        memcpy(settings->size, toy->options.record_size, sizeof settings->size);
        ok = scene_save(&copy, world->events.posted, world->events.performed, path, why);
    }
    if (ok && !toy->options.quiet)
        fprintf(stderr, "tarn: saved the recording as %s\n", path);
    scene_free(&copy);
    return ok;
}
