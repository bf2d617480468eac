/* Which scenes a run of `tarn test` covers. */
#include "cli/suite/suite.h"

#include <jansson.h>

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct search {
    suite *tests;
    size_t root_length;
    json_t *visited; /* a set of the folders' real paths */
} search;

static void free_case(test_case *test)
{
    free(test->path);
    free(test->name);
    for (int i = 0; i < SHOWN_COUNT; i++)
        free(test->shown[i].bytes);
}

static bool add_case(suite *tests, const char *path, const char *name, problem *why)
{
    test_case test = {.path = strdup(path), .name = strndup(name, strlen(name) - strlen(".ini"))};
    test_case *grown = test.path && test.name
                           ? realloc(tests->cases, ((size_t)tests->found + 1) * sizeof test)
                           : NULL;
    if (!grown) {
        free_case(&test);
        return FAIL_MEMORY(why);
    }
    tests->cases = grown;
    tests->cases[tests->found++] = test;
    return true;
}

static bool contains(const char *folder, const char *path)
{
    size_t length = folder[1] ? strlen(folder) : 0;
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

static bool search_folder(search *walk, const char *folder, const char *real_parent, problem *why);

static bool visit(search *walk, const char *path, const char *real_parent, problem *why)
{
    struct stat info;
    int cause = stat(path, &info) == 0 ? 0 : errno;
    if (!cause && S_ISDIR(info.st_mode))
        return search_folder(walk, path, real_parent, why);
    if (path_ends_with(path, ".ini"))
        return add_case(walk->tests, path, path + walk->root_length + 1, why);
    if (cause == ENOENT || cause == ELOOP)
        problem_warn("skipped %s, a link that leads nowhere", path);
    else if (cause)
        return FAIL(why, EXIT_INPUT, "cannot read %.900s: %s", path, strerror(cause));
    return true;
}

static bool search_entries(search *walk, const char *folder, const char *real, problem *why)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    bool ok = count >= 0 ||
              FAIL(why, EXIT_INPUT, "cannot read the folder %.900s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        if (ok && entries[i]->d_name[0] != '.') {
            char *path = string_format("%s/%s", folder, entries[i]->d_name);
            ok = path ? visit(walk, path, real, why) : FAIL_MEMORY(why);
            free(path);
        }
        free(entries[i]);
    }
    free(entries);
    return ok;
}

/* Links are followed, but each folder is searched once. */
static bool search_folder(search *walk, const char *folder, const char *real_parent, problem *why)
{
    char *real = realpath(folder, NULL);
    if (!real)
        return FAIL(why, EXIT_INPUT, "cannot read the folder %.900s: %s%s", folder, strerror(errno),
                    path_hint(folder));
    bool ok = true;
    if (real_parent && contains(real, real_parent))
        problem_warn("skipped %s, a link to a folder that contains it", folder);
    else if (json_object_get(walk->visited, real))
        problem_warn("skipped %s, which was searched under another name", folder);
    else
        ok = (json_object_set_new_nocheck(walk->visited, real, json_true()) == 0 ||
              FAIL_MEMORY(why)) &&
             search_entries(walk, folder, real, why);
    free(real);
    return ok;
}

static bool matches(const word_list *filters, const char *name)
{
    for (int i = 0; i < filters->count; i++) {
        if (strstr(name, filters->words[i]) || fnmatch(filters->words[i], name, 0) == 0)
            return true;
    }
    return filters->count == 0;
}

bool suite_find(suite *tests, problem *why)
{
    const options *chosen = tests->chosen;
    const char *root = chosen->operands.words[0];
    search walk = {tests, strlen(root), json_object()};
    bool ok = path_ends_with(root, ".ini") && !is_folder(root)
                  ? add_case(tests, root, path_base_name(root), why)
                  : search_folder(&walk, root, NULL, why);
    json_decref(walk.visited);
    if (!ok)
        return false;

    int matched = 0;
    for (int i = 0; i < tests->found; i++) {
        if (matches(&chosen->filters, tests->cases[i].name) &&
            matched++ % chosen->shard[1] == chosen->shard[0] - 1) {
            test_case test = tests->cases[i];
            tests->cases[i] = tests->cases[tests->count];
            tests->cases[tests->count++] = test;
        }
    }
    return matched > 0 || FAIL(why, EXIT_INPUT, "%s has no .ini scenes%s", root,
                               chosen->filters.count ? " that match --filter" : "");
}

void suite_free_cases(suite *tests)
{
    for (int i = 0; i < tests->found; i++)
        free_case(&tests->cases[i]);
    free(tests->cases);
}
