/* Scenes as text that reads back to the same bits, with every default written out. */
#include "io/output.h"
#include "scene/keyframes.h"
#include "scene/value.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Relative if it is in or below the folder, so that the two can move together. */
static const char *shorten(const char *path, const char *folder)
{
    size_t length = folder ? strlen(folder) : 0;
    return folder && strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1
                                                                               : path;
}

static bool write_text(FILE *stream, const text_key *key, const char *text, const char *folder,
                       problem *why)
{
    char *path = key->kind == TEXT_NAME ? NULL : realpath(text, NULL);
    if (key->kind != TEXT_NAME && !path)
        return FAIL(why, EXIT_INPUT, "cannot find %s: %s", text, strerror(errno));
    text = path ? shorten(path, folder) : text;
    char quote = strchr(text, '"') ? '\'' : '"';
    fprintf(stream, "%s = %c%s%c\n", key->key, quote, text, quote);
    free(path);
    return true;
}

static bool write_section(FILE *stream, const section *it, const char *folder, problem *why)
{
    section_type type = it->type;
    fprintf(stream, "\n[%s%s%s]\n", SECTION_KINDS[type].name, *it->name ? " " : "", it->name);
    /* `to` has no default: by being there it makes a stroke. */
    bool has_to = section_is_event(type) && ((const event_span *)it->parts[1])->is_stroke;
    section_key keys[MAX_SECTION_KEYS];
    for (int i = 0, count = section_keys(type, keys); i < count; i++) {
        if (keys[i].row && (has_to || strcmp(keys[i].name, "to") != 0)) {
            char text[VALUE_TEXT_SIZE];
            value_format(keys[i].row, it->parts[keys[i].part], text);
            fprintf(stream, "%s = %s\n", keys[i].name, text);
        } else if (!keys[i].row && it->texts[keys[i].part].text &&
                   !write_text(stream, &SECTION_KINDS[type].texts[keys[i].part],
                               it->texts[keys[i].part].text, folder, why)) {
            return false;
        }
    }
    return true;
}

static int compare_frames(const void *first, const void *second)
{
    const keyed_value *a = first;
    const keyed_value *b = second;
    int order = strcmp(a->frame->name, b->frame->name);
    order = order ? order : strcmp(a->target_name, b->target_name);
    return order                    ? order
           : a->target != b->target ? (int)a->target - (int)b->target
                                    : (a->row > b->row) - (a->row < b->row);
}

/* The scene keeps their values by track, so they are sorted into frames again. */
static bool write_keyframes(FILE *stream, const scene *it, problem *why)
{
    keyed_value *values = malloc(((size_t)it->keyed_count + 1) * sizeof *values);
    if (!values)
        return FAIL_MEMORY(why);
    for (int i = 0; i < it->keyed_count; i++)
        values[i] = it->keyed[i];
    qsort(values, (size_t)it->keyed_count, sizeof *values, compare_frames);
    for (const keyed_value *value = values; value < values + it->keyed_count; value++) {
        if (value == values || value->frame != value[-1].frame)
            write_section(stream, value->frame, NULL, why);
        keyed_params params;
        char text[VALUE_TEXT_SIZE];
        for (uint32_t i = 0; i < value->row->count; i++)
            tarn_param_set(value->row, &params, i, value->numbers[i]);
        value_format(value->row, &params, text);
        fprintf(stream, "%s.%s%s%s = %s\n", SECTION_KINDS[value->target].name, value->target_name,
                *value->target_name ? "." : "", value->row->key, text);
    }
    free(values);
    return true;
}

bool scene_save(const scene *it, const char *path, problem *why)
{
    output_file file;
    if (!output_open(&file, path, why))
        return false;
    char *beside = path_beside(path, ".");
    char *folder = beside ? realpath(beside, NULL) : NULL;
    bool ok = true;
    fprintf(file.stream, "; Saved by Tarn %s.\n", tarn_version());
    for (int i = 0; i < it->count && ok; i++) {
        if (it->sections[i]->type != SECTION_KEY)
            ok = write_section(file.stream, it->sections[i], folder, why);
    }
    free(folder);
    free(beside);
    ok = ok && write_keyframes(file.stream, it, why) && output_commit(&file, why);
    output_discard(&file);
    return ok;
}
