#include "scene/save.h"

#include "io/files.h"
#include "io/output.h"
#include "scene/environment.h"
#include "scene/event.h"
#include "scene/keyframes.h"
#include "scene/load.h"

#include <stdlib.h>
#include <string.h>

typedef struct scene_writer {
    const struct scene *scene;
    FILE *stream;
    char *folder;  /* that the file is in; or NULL */
    char *shipped; /* the folder of shipped files; or NULL */
} scene_writer;

/* Relative if it is in or below the folder, so that the two can move together. */
static const char *shorten(const char *path, const char *folder)
{
    size_t length = folder ? strlen(folder) : 0;
    return folder && strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1
                                                                               : path;
}

static void write_text(const scene_writer *writer, const char *key, const section_text *value)
{
    const char *text = value->file ? shorten(value->file->path, writer->folder) : value->text;
    if (!text)
        return;
    const char *below = value->file ? shorten(text, writer->shipped) : text;
    char quote = strchr(text, '"') ? '\'' : '"';
    fprintf(writer->stream, "%s = %c%s%s%c\n", key, quote, below == text ? "" : SHIPPED_PREFIX,
            below, quote);
}

/* A key is left out if its being there would change its meaning: `to`, which makes a stroke, and a
 * default that must go on following the environment or a keyed value. */
static bool is_left_out(const struct scene *scene, const struct section *section,
                        const section_key *key)
{
    if (section->kind->timing && strcmp(key->name, "to") == 0)
        return !((const event_section *)section)->span.is_stroke;
    for (const derived_key *derived = section->kind->derived; derived && derived->key; derived++) {
        if (strcmp(derived->key, key->name) == 0 && !section_place_at(section, key->index) &&
            keyframes_have_track(scene, section, derived->source))
            return true;
    }
    return environment_sets(section, key);
}

static void write_section(const scene_writer *writer, const struct section *section)
{
    fprintf(writer->stream, "\n[%s%s%s]\n", section->kind->name, *section->name ? " " : "",
            section->name);
    section_key keys[MAX_SECTION_KEYS];
    for (int i = 0, count = section_keys(section->kind, keys); i < count; i++) {
        const void *member = section_member(section, keys[i].offset);
        char text[TARN_PARAM_TEXT_SIZE];
        if (!keys[i].row) {
            write_text(writer, keys[i].name, member);
        } else if (!is_left_out(writer->scene, section, &keys[i])) {
            tarn_param_format(keys[i].row, member, text, sizeof text);
            fprintf(writer->stream, "%s = %s\n", keys[i].name, text);
        }
    }
}

static void write_keyframe(const scene_writer *writer, const keyframe *value)
{
    tarn_param row = *value->key.row;
    double storage[COUNT_OF(value->numbers)];
    char text[TARN_PARAM_TEXT_SIZE];
    row.offset = 0;
    for (uint32_t i = 0; i < row.count; i++)
        tarn_param_set(&row, storage, i, value->numbers[i]);
    tarn_param_format(&row, storage, text, sizeof text);
    fprintf(writer->stream, "%s.%s%s%s = %s\n", value->target->name, value->target_name,
            *value->target_name ? "." : "", row.key, text);
}

static int compare_frames(const void *first, const void *second)
{
    const keyframe *a = *(const keyframe *const *)first;
    const keyframe *b = *(const keyframe *const *)second;
    int order = strcmp(a->frame->name, b->frame->name);
    return order ? order : (a > b) - (a < b);
}

/* The scene keeps them by track, so they are sorted into [key] sections again. */
static bool write_keyframes(const scene_writer *writer, problem *why)
{
    size_t count = (size_t)writer->scene->keyframe_count;
    const keyframe **sorted = malloc((count + 1) * sizeof(const keyframe *));
    if (!sorted)
        return FAIL_MEMORY(why);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &writer->scene->keyframes[i];
    qsort(sorted, count, sizeof(const keyframe *), compare_frames);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || sorted[i]->frame != sorted[i - 1]->frame)
            write_section(writer, sorted[i]->frame);
        write_keyframe(writer, sorted[i]);
    }
    free(sorted);
    return true;
}

bool scene_save(const struct scene *scene, struct section *const *events, int event_count,
                const char *path, problem *why)
{
    output_file file;
    if (!output_open(&file, path, why))
        return false;
    char *beside = path_beside(path, ".");
    char *shipped = shipped_path(".");
    scene_writer writer = {scene, file.stream, beside ? os_real_path(beside) : NULL,
                           shipped ? os_real_path(shipped) : NULL};
    fprintf(file.stream, "; Saved by Tarn %s.\n", tarn_version());
    for (int i = 0; i < scene->count; i++) {
        if (scene->sections[i]->kind != &KEY_SECTION)
            write_section(&writer, scene->sections[i]);
    }
    for (int i = 0; i < event_count; i++)
        write_section(&writer, events[i]);
    bool ok = write_keyframes(&writer, why) && output_commit(&file, why);
    free(writer.folder);
    free(writer.shipped);
    free(shipped);
    free(beside);
    output_discard(&file);
    return ok;
}
