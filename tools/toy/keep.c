/* What the toy saves: screenshots, scenes and recordings. None replaces a file. */
#include "runtime/capture.h"
#include "toy/toy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME_SIZE 32

static void find_free_name(char path[NAME_SIZE], const char *extension)
{
    int number = 1;
    do {
        snprintf(path, NAME_SIZE, "tarn-%03d%s", number++, extension);
    } while (file_exists(path));
}

static void report(toy *it, bool ok, const char *path, const problem *why)
{
    if (ok)
        toy_say(it, "wrote %s", path);
    else
        toy_complain(it, why);
}

void toy_save_screenshot(toy *it, const tarn_view *view)
{
    char path[NAME_SIZE];
    image picture;
    problem why = {0};
    bool ok = capture_once(it->shown->running, &view->viewport[2], 1, &picture, &why);
    find_free_name(path, ".png");
    report(it, ok && image_save(path, &picture, tarn_context_renderer(it->window.context), &why),
           path, &why);
    free(picture.pixels);
}

static void keep_camera(exhibit *shown)
{
    camera_params *camera = scene_params(&shown->source, SECTION_CAMERA);
    if (camera)
        *camera = shown->running->camera;
}

void toy_save_scene(toy *it)
{
    char path[NAME_SIZE];
    problem why = {0};
    keep_camera(it->shown);
    find_free_name(path, ".ini");
    exhibit_swap_fittings(it->shown);
    bool ok = scene_save(&it->shown->source, path, &why);
    exhibit_swap_fittings(it->shown);
    report(it, ok, path, &why);
}

/* As a scene that ends where the toy did, seen as it last was. If a file has taken its name in the
 * meantime, it gets another. */
bool toy_save_recording(toy *it, problem *why)
{
    scene *source = &it->shown->source;
    const world *running = it->shown->running;
    scene_settings *settings = scene_params(source, SECTION_SCENE);
    settings->duration = (double)running->steps * running->step;
    settings->backend = (int32_t)tarn_context_backend(running->context);
    memmove(settings->size, options_size(it->chosen, source), sizeof settings->size);
    keep_camera(it->shown);
    if (!file_exists(it->chosen->record))
        return scene_save(source, it->chosen->record, why);
    char path[NAME_SIZE];
    find_free_name(path, ".ini");
    fprintf(stderr, "tarn: %s exists now, so the recording goes to %s\n", it->chosen->record, path);
    return scene_save(source, path, why);
}
