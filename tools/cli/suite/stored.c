/* Where each scene's picture is stored, and the check that no output replaces what a scene reads.
 */
#include "cli/suite/suite.h"
#include "io/file_plan.h"
#include "scene/ini.h"
#include "scene/load.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

/* "llvmpipe (LLVM 15.0.6, 256 bits)" gives "llvmpipe": the name survives driver upgrades. */
static void name_renderer(const char *driver, char *name, size_t capacity)
{
    size_t length = 0;
    for (; *driver && *driver != '/' && strncmp(driver, " (", 2) != 0 && length + 2 < capacity;
         driver++) {
        if (isalnum((unsigned char)*driver))
            name[length++] = (char)tolower((unsigned char)*driver);
        else if (length > 0 && isalnum((unsigned char)driver[1]))
            name[length++] = '-';
    }
    name[length] = '\0';
}

char *suite_stored_path(const suite *tests, const test_case *test)
{
    char driver[64];
    name_renderer(tests->renderer, driver, sizeof driver);
    int stem = (int)(strlen(test->path) - strlen(".ini"));
    char *path = string_format("%.*s.%s.png", stem, test->path, driver);
    if (!path || tests->chosen->per_renderer || file_exists(path))
        return path;
    free(path);
    return string_format("%.*s.png", stem, test->path);
}

typedef struct scene_scan {
    file_plan *files;
    const char *path;
} scene_scan;

static void plan_value(const scene_scan *scan, const char *value)
{
    char *path = path_beside(scan->path, value);
    scan->files->failed = scan->files->failed || !path;
    if (path && (file_exists(path) || path_ends_with(path, ".png")))
        file_plan_read(scan->files, scan->path, path);
    free(path);
}

static bool plan_line(void *user, const ini_line *line, problem *why)
{
    (void)why;
    if (line->value)
        plan_value(user, line->value);
    return true;
}

/* Every value counts as a path. That decodes no picture, and also protects the files of a scene
 * that does not load. Its error is reported when it is run. */
static void plan_scene(file_plan *files, const char *path, const word_list *overrides)
{
    scene_scan scan = {files, path};
    file_bytes text = {0};
    problem ignored;
    file_plan_read(files, "the test", path);
    if (file_read(path, MAX_SCENE_FILE, &text, &ignored))
        ini_parse(path, &text, plan_line, &scan, &ignored);
    free(text.bytes);
    for (int i = 0; i < overrides->count; i++) {
        const char *equals = strchr(overrides->words[i], '=');
        if (equals) {
            plan_value(&scan, equals + 1);
            file_plan_read(files, "--set", file_exists(equals + 1) ? equals + 1 : NULL);
        }
    }
}

static void plan_scenes_beside(file_plan *files, const char *scene_path)
{
    char *folder = path_beside(scene_path, ".");
    DIR *entries = folder ? opendir(folder) : NULL;
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        char *path = path_beside(scene_path, entry->d_name);
        if (path && path_ends_with(path, ".ini") && file_stamp_of(path).size > 0)
            plan_scene(files, path, &(word_list){0});
        free(path);
    }
    if (entries)
        closedir(entries);
    free(folder);
}

bool suite_check_files(suite *tests, problem *why)
{
    const options *chosen = tests->chosen;
    if (!chosen->update && !chosen->junit && !chosen->report)
        return true;
    /* For the renderer's name. If there is no GL, each scene reports that. */
    problem ignored;
    suite_open_gl(tests, NULL, &ignored);

    file_plan files = {0};
    file_plan_write(&files, "--junit", chosen->junit);
    file_plan_write(&files, "--report", chosen->report);
    if (!is_folder(chosen->operands.words[0]))
        plan_scenes_beside(&files, chosen->operands.words[0]);
    for (int i = 0; i < tests->found; i++) {
        const test_case *test = &tests->cases[i];
        char *stored = suite_stored_path(tests, test);
        char *user = string_format(
            "%s %s", chosen->update && i < tests->count ? "--update of" : "the test of",
            test->name);
        files.failed = files.failed || !stored || !user;
        if (user)
            (chosen->update && i < tests->count ? file_plan_write : file_plan_read)(&files, user,
                                                                                    stored);
        plan_scene(&files, test->path, &chosen->sets);
        free(user);
        free(stored);
    }
    return file_plan_check(&files, why);
}
