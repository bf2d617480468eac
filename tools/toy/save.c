#include "toy/save.h"

#include "runtime/capture.h"
#include "scene/complete.h"
#include "scene/keyframes.h"
#include "scene/save.h"
#include "scene/settings.h"
#include "toy/captions.h"
#include "toy/drawing.h"

#include <stdlib.h>

void find_free_name(char path[NAME_SIZE], const char *extension)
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

/* A video's file appears only when it is whole, so the other's name may not look taken. */
static bool start_video(struct toy *toy, clip_output_kind kind)
{
    char path[NAME_SIZE];
    const clip_output *other = &toy->clip.outputs[kind == OUTPUT_CLIP ? OUTPUT_FILM : OUTPUT_CLIP];
    problem why = {0};
    int number = 1;
    do {
        snprintf(path, sizeof path, "tarn-%03d.mp4", number++);
    } while (file_exists(path) || (other->movie && strcmp(other->path, path) == 0));
    bool ok = clip_start(&toy->clip, kind, path, &why);
    if (!ok)
        toy_show_error(toy, &why);
    return ok;
}

void toy_save_clip(struct toy *toy)
{
    const clip_output *clip = &toy->clip.outputs[OUTPUT_CLIP];
    if (start_video(toy, OUTPUT_CLIP))
        toy_say(toy, "saving the last %.1f s",
                (double)(clip->end_tick - clip->first_tick) / CLIP_FPS);
}

void toy_toggle_film(struct toy *toy)
{
    if (clip_is_filming(&toy->clip))
        clip_end_film(&toy->clip);
    else if (start_video(toy, OUTPUT_FILM))
        toy_say(toy, "filming until m is pressed again");
}

void toy_write_videos(struct toy *toy, double seconds)
{
    const clip_output *ended = clip_write(&toy->clip, seconds);
    if (ended)
        report(toy, !ended->has_failed, ended->path, &ended->why);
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

bool toy_snapshot(const struct toy_scene *shown, bool keeps_fitting, struct scene *copy,
                  problem *why)
{
    if (!scene_fork(copy, &shown->world->live, why))
        return false;
    for (int i = 0; i < shown->source.count; i++) {
        if (copy->sections[i] != shown->source.sections[i])
            restore_keys(copy, copy->sections[i], shown->source.sections[i], keeps_fitting);
    }
    return true;
}

static bool write_scene(struct toy *toy, bool keeps_fitting, const char *path, problem *why)
{
    struct toy_scene *shown = toy->shown;
    const struct toy_drawing *drawing = &shown->drawing;
    struct scene copy;
    bool ok = toy_snapshot(shown, keeps_fitting, &copy, why);
    if (ok) {
        scene_settings *settings =
            &((settings_section *)scene_edit(&copy, &SETTINGS_SECTION))->params;
        settings->adaptive = !keeps_fitting && (settings->adaptive || shown->is_fitted);
        ok = scene_save(&copy, drawing_events(drawing), drawing->count - drawing->first, path, why);
    }
    scene_free(&copy);
    shown->has_edits = shown->has_edits && !ok;
    return ok;
}

bool toy_write_scene(struct toy *toy, const char *path, problem *why)
{
    return write_scene(toy, false, path, why);
}

bool toy_write_fitted_scene(struct toy *toy, const char *path, problem *why)
{
    return write_scene(toy, true, path, why);
}

void toy_save_scene(struct toy *toy)
{
    char path[NAME_SIZE];
    problem why = {0};
    find_free_name(path, ".ini");
    report(toy, toy_write_scene(toy, path, &why), path, &why);
}
