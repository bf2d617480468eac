/* The stored pictures: where each is, which have lost their scene, and what they must not replace.
 */
#include "cli/suite/suite.h"
#include "io/output.h"

#include <jansson.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SHORT_NAME_SIZE 64

/* "llvmpipe (LLVM 15.0.6, 256 bits)" gives "llvmpipe": the name survives driver upgrades. */
static void shorten_renderer_name(const char *driver, char *name, size_t capacity)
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

/* `driver` is a renderer's short name, or "". */
static char *picture_path(const char *scene_path, const char *checkpoint, const char *driver)
{
    return string_format("%.*s%s%s%s.png", (int)(strlen(scene_path) - strlen(".ini")), scene_path,
                         checkpoint, *driver ? "." : "", driver);
}

char *suite_stored_path(const suite *tests, const char *scene_path, const char *checkpoint,
                        const char *renderer)
{
    char driver[SHORT_NAME_SIZE];
    shorten_renderer_name(renderer, driver, sizeof driver);
    char *path = picture_path(scene_path, checkpoint, driver);
    if (!path || tests->options->per_renderer || file_exists(path))
        return path;
    free(path);
    return picture_path(scene_path, checkpoint, "");
}

bool suite_store(const char *path, test_result *result, problem *why)
{
    problem before = result->note;
    bool replaces = file_exists(path);
    if (!output_write(path, &result->artifacts[ARTIFACT_ACTUAL].png, why))
        return false;
    result->verdict = VERDICT_UPDATED;
    problem_set(&result->note, EXIT_DONE, "%s %s%s%s", replaces ? "replaced" : "added", path,
                replaces ? ": " : "", replaces ? before.text : "");
    return true;
}

static void plan_case(const test_case *test, file_plan *files)
{
    file_plan_read(files, "the test", test->path);
    for (int i = 0; i < test->inputs.count; i++)
        file_plan_read(files, test->path, test->inputs.names[i]);
}

static void plan_scenes_beside(const char *scene_path, file_plan *files)
{
    char *folder = path_beside(scene_path, ".");
    name_list entries = {0};
    suite beside = {0};
    problem ignored;
    files->failed = files->failed || !folder;
    if (folder)
        folder_list(folder, &entries, &ignored);
    for (int i = 0; i < entries.count; i++) {
        if (!path_ends_with(entries.names[i], ".ini"))
            continue;
        test_case *test = suite_add_case(&beside, &ignored);
        if (test && (test->path = path_beside(scene_path, entries.names[i])) &&
            suite_scan(test, NULL, &ignored))
            plan_case(test, files);
        else
            files->failed = true;
    }
    suite_free(&beside);
    name_list_free(&entries);
    free(folder);
}

static bool are_in_same_folder(const char *first, const char *second)
{
    size_t length = (size_t)(path_base_name(first) - first);
    return path_base_name(second) == second + length && strncmp(first, second, length) == 0;
}

void suite_plan_inputs(const suite *tests, file_plan *files)
{
    const word_list *operands = &tests->options->operands;
    const char *planned = NULL;
    for (int i = 0; i < operands->count; i++) {
        const char *path = operands->words[i];
        if (!is_folder(path) && !(planned && are_in_same_folder(planned, path)))
            plan_scenes_beside(planned = path, files);
    }
    for (int i = 0; i < tests->found; i++)
        plan_case(&tests->cases[i], files);
}

/* Takes ownership of `path`. Its folder is resolved, since operands may spell that in two ways. */
static char *canonical_path(char *path)
{
    char *folder = path ? path_beside(path, ".") : NULL;
    char *real = folder ? os_real_path(folder) : NULL;
    char *key = folder ? path_join(real ? real : folder, path_base_name(path)) : NULL;
    free(real);
    free(folder);
    free(path);
    return key;
}

/* Takes ownership of `key`. */
static bool add_owned(json_t *owned, char *key)
{
    bool ok = key && json_object_set_new_nocheck(owned, key, json_true()) == 0;
    free(key);
    return ok;
}

static bool list_owned(const suite *tests, json_t *owned)
{
    bool ok = true;
    for (const test_case *test = tests->cases; test < tests->cases + tests->found; test++) {
        for (int i = 0; ok && i < test->checkpoints.count; i++)
            ok = add_owned(
                owned, canonical_path(picture_path(test->path, test->checkpoints.names[i], "")));
        for (int i = 0; ok && i < test->inputs.count; i++)
            ok = add_owned(owned, os_real_path(test->inputs.names[i])) ||
                 !file_exists(test->inputs.names[i]);
    }
    return ok;
}

/* Only a picture that notes its renderer was stored by us: any other may be a mesh's texture.
 * `key` is overwritten. */
static bool is_orphan(const json_t *owned, char *key)
{
    if (json_object_get(owned, key) || path_ends_with(key, ".actual.png") ||
        path_ends_with(key, ".expected.png"))
        return false;
    char renderer[RENDERER_NAME_SIZE];
    char driver[SHORT_NAME_SIZE];
    char ending[SHORT_NAME_SIZE + sizeof "..png"];
    image_read_renderer(key, renderer, sizeof renderer);
    shorten_renderer_name(renderer, driver, sizeof driver);
    snprintf(ending, sizeof ending, ".%s.png", driver);
    if (path_ends_with(key, ending))
        memcpy(key + strlen(key) - strlen(ending), ".png", sizeof ".png");
    return renderer[0] && !json_object_get(owned, key);
}

bool suite_find_orphans(suite *tests, problem *why)
{
    json_t *owned = json_object();
    bool ok = list_owned(tests, owned);
    for (int i = 0; ok && i < tests->pictures.count; i++) {
        const char *path = tests->pictures.names[i];
        char *key = canonical_path(strdup(path));
        ok = key != NULL;
        if (key && is_orphan(owned, key) && !name_list_has(&tests->orphans, path))
            name_list_add(&tests->orphans, strdup(path));
        free(key);
    }
    json_decref(owned);
    return (ok && !tests->orphans.failed) || FAIL_MEMORY(why);
}
