/* What a scene's text says of its checkpoints and its files. Every value counts as a path. That
 * decodes no picture, and also protects the files of a scene that does not load: its error is
 * reported when it is run. */
#include "cli/suite/results.h"
#include "scene/ini.h"
#include "scene/load.h"
#include "scene/value.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void add_input(test_case *test, const char *value)
{
    char *path = path_beside(test->path, value);
    if (!path || file_exists(path) || path_ends_with(path, ".png"))
        name_list_add(&test->inputs, path);
    else
        free(path);
}

static void add_checkpoint(test_case *test, const char *kind, const char *name)
{
    if (strcasecmp(kind, CHECKPOINT_SECTION.name) != 0 || !*name)
        return;
    for (int i = 0; i < test->checkpoints.count; i++) {
        if (strcasecmp(test->checkpoints.names[i] + 1, name) == 0)
            return;
    }
    name_list_add(&test->checkpoints, string_format("@%.*s", MAX_CHECKPOINT_NAME, name));
}

static bool scan_line(void *test, const ini_line *line, problem *why)
{
    (void)why;
    if (line->value) {
        add_input(test, line->value);
        return true;
    }
    char *name = line->section + strcspn(line->section, " \t");
    if (*name)
        *name++ = '\0';
    add_checkpoint(test, line->section, ini_trim(name));
    return true;
}

static void scan_override(test_case *test, const char *text)
{
    const char *equals = strchr(text, '=');
    if (!equals)
        return;
    char key[sizeof(dotted_name)];
    snprintf(key, sizeof key, "%.*s", (int)(equals - text), text);
    dotted_name parts = dotted_split(key);
    add_checkpoint(test, parts.kind, parts.name);
    add_input(test, equals + 1);
    if (file_exists(equals + 1))
        name_list_add(&test->inputs, strdup(equals + 1));
}

/* A checkout on Windows may have other line ends. */
static uint32_t checksum_text(const file_bytes *text)
{
    uint32_t checksum = 0;
    for (const char *next = text->bytes, *end = next + text->size; next < end;) {
        const char *stop = memchr(next, '\r', (size_t)(end - next));
        size_t length = (size_t)((stop ? stop : end) - next);
        checksum = checksum_add(checksum, next, length);
        next += length + 1;
    }
    return checksum;
}

bool suite_scan(test_case *test, const word_list *overrides, problem *why)
{
    file_bytes text = {0};
    problem ignored;
    /* A pipe, which has no size, can be read only once. */
    if (file_stamp_of(test->path).size > 0 &&
        file_read(test->path, MAX_SCENE_FILE, &text, &ignored)) {
        test->checksum = checksum_text(&text);
        ini_parse(test->path, &text, scan_line, test, &ignored);
    }
    free(text.bytes);
    for (int i = 0; overrides && i < overrides->count; i++)
        scan_override(test, overrides->words[i]);
    name_list_add(&test->checkpoints, strdup(""));
    return (!test->inputs.failed && !test->checkpoints.failed) || FAIL_MEMORY(why);
}
