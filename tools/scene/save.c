/* Scenes as text that reads back to the same bits, with every default written out. */
#include "platform/output.h"
#include "scene/scene.h"
#include "scene/value.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void write_section(FILE *stream, const section *it, const char *picture)
{
    section_type type = it->type;
    fprintf(stream, "[%s%s%s]\n", SECTION_KINDS[type].name, *it->name ? " " : "", it->name);
    /* `to` has no default: by being there it makes a stroke. */
    bool has_to = section_is_event(type) && ((const event_span *)it->parts[1])->is_stroke;
    section_key keys[MAX_SECTION_KEYS];
    for (int i = 0, count = section_keys(type, keys); i < count; i++) {
        if (keys[i].row && (has_to || strcmp(keys[i].name, "to") != 0)) {
            char text[VALUE_TEXT_SIZE];
            value_format(keys[i].row, it->parts[keys[i].part], text);
            fprintf(stream, "%s = %s\n", keys[i].name, text);
        } else if (!keys[i].row && picture) {
            char quote = strchr(picture, '"') ? '\'' : '"';
            fprintf(stream, "%s = %c%s%c\n", keys[i].name, quote, picture, quote);
        }
    }
    fputc('\n', stream);
}

/* Relative if it is in or below the folder, so that the two can move together. */
static const char *shorten(const char *picture, const char *folder)
{
    size_t length = folder ? strlen(folder) : 0;
    return folder && strncmp(picture, folder, length) == 0 && picture[length] == '/' ? picture + length + 1 : picture;
}

bool scene_save(const scene *it, const char *path, problem *why)
{
    output_file file;
    if (!output_open(&file, path, why))
        return false;
    char *beside = path_beside(path, ".");
    char *folder = beside ? realpath(beside, NULL) : NULL;
    bool ok = true;
    for (int i = 0; i < it->count && ok; i++) {
        const section *each = it->sections[i];
        char *picture = each->picture_path ? realpath(each->picture_path, NULL) : NULL;
        if (each->picture_path && !picture)
            ok = FAIL(why, EXIT_INPUT, "cannot find %s: %s", each->picture_path, strerror(errno));
        write_section(file.stream, each, picture ? shorten(picture, folder) : NULL);
        free(picture);
    }
    free(folder);
    free(beside);
    ok = ok && output_commit(&file, why);
    output_discard(&file);
    return ok;
}
