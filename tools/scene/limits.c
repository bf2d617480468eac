#include "scene/limits.h"

#include "scene/complete.h"
#include "scene/keyframes.h"
#include "scene/settings.h"

#define PICTURE_BYTES_PER_PIXEL (8 * 4 / 3.0) /* uploaded as half floats, with mipmaps */
#define MIB 1048576.0

static double picture_bytes(const struct scene *scene)
{
    double total = 0;
    for (const scene_file *file = scene->files; file; file = file->next) {
        total += PICTURE_BYTES_PER_PIXEL * (double)image_area(&file->picture);
        for (int i = 0; i < file->mesh.picture_count; i++)
            total += PICTURE_BYTES_PER_PIXEL * (double)image_area(&file->mesh.pictures[i]);
    }
    return total;
}

bool scene_check_pictures(const struct scene *scene, problem *why)
{
    double total = picture_bytes(scene) / MIB;
    int limit = settings_of(scene)->memory_limit_mb;
    return total <= limit ||
           FAIL(why, EXIT_INPUT,
                "the pictures so far need about %.0f MiB of GPU memory, and scene.memory_limit_mb "
                "is %d",
                total, limit);
}

/* On a failure, `largest` is the section that needs the most. */
static bool check_memory(const struct scene *scene, const struct section **largest, problem *why)
{
    double total = picture_bytes(scene);
    double most = 0;
    for (int i = 0; i < scene->schema.count; i++) {
        for (const struct section *section = scene->lists[i].first;
             section && section->kind->memory; section = section->next) {
            double bytes = (double)section->kind->memory(scene, section);
            *largest = bytes > most ? section : *largest;
            most = bytes > most ? bytes : most;
            total += bytes;
        }
    }
    int limit = settings_of(scene)->memory_limit_mb;
    return total / MIB <= limit ||
           FAIL(why, EXIT_INPUT,
                "the grids%s need about %.0f MiB of GPU memory, and scene.memory_limit_mb is %d",
                scene->files ? " and pictures" : "", total / MIB, limit);
}

/* Only what takes memory, or has a check of its own, is brought to that time. */
static bool check_at(struct scene *fork, double seconds, problem *why)
{
    for (int i = 0; i < fork->schema.count; i++) {
        const section_kind *kind = fork->schema.kinds[i];
        for (struct section *section = fork->lists[i].first;
             section && (kind->memory || kind->check_keyed); section = section->next) {
            if (!keyframes_apply(fork, section, seconds))
                continue;
            scene_derive(fork, section);
            if (kind->check_keyed && !kind->check_keyed(fork->origin, section, why))
                return false;
        }
    }
    const struct section *largest = NULL;
    return check_memory(fork, &largest, why);
}

bool scene_check_limits(const struct scene *scene, problem *why)
{
    const struct section *largest = scene_first(scene, &SETTINGS_SECTION);
    if (!check_memory(scene, &largest, why))
        return scene_blame_key(scene, largest, "grid", why);

    struct scene fork = {0};
    bool ok = scene->keyframe_count == 0 || scene_fork(&fork, scene, why);
    for (int i = 0; i < scene->keyframe_count && ok; i++) {
        const keyframe *value = &scene->keyframes[i];
        if (value->target->memory || value->target->check_keyed)
            ok =
                check_at(&fork, keyframe_time(value), why) || scene_blame(scene, value->place, why);
    }
    scene_free(&fork);
    return ok;
}
