/* Which scenes a run of `tarn test` covers. */
#include "cli/suite/suite.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define MAX_DEPTH 16 /* folders, which also ends a loop of links */

static void free_case(test_case *test)
{
    free(test->path);
    free(test->name);
    for (int i = 0; i < SHOWN_COUNT; i++)
        free(test->shown[i].bytes);
}

static bool add_case(suite *tests, const char *path, const char *name, problem *why)
{
    const char *filter = tests->chosen->filter;
    test_case test = {.path = strdup(path), .name = strndup(name, strlen(name) - strlen(".ini"))};
    test_case *grown = test.path && test.name
                           ? realloc(tests->cases, ((size_t)tests->count + 1) * sizeof test)
                           : NULL;
    if (grown)
        tests->cases = grown;
    if (grown && (!filter || strstr(test.name, filter) || fnmatch(filter, test.name, 0) == 0))
        tests->cases[tests->count++] = test;
    else
        free_case(&test);
    return grown || FAIL_MEMORY(why);
}

static bool search(suite *tests, const char *folder, size_t root_length, int depth, problem *why)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    bool ok = count >= 0 ||
              FAIL(why, EXIT_INPUT, "cannot read the folder %s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        char *path = string_format("%s/%s", folder, entries[i]->d_name);
        ok = ok && (path || FAIL_MEMORY(why));
        if (ok && entries[i]->d_name[0] != '.') {
            if (is_folder(path))
                ok = depth == MAX_DEPTH || search(tests, path, root_length, depth + 1, why);
            else if (path_ends_with(path, ".ini"))
                ok = add_case(tests, path, path + root_length + 1, why);
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool suite_find(suite *tests, problem *why)
{
    const options *chosen = tests->chosen;
    const char *root = chosen->operands.words[0];
    const char *slash = strrchr(root, '/');
    bool is_one = path_ends_with(root, ".ini") && !is_folder(root);
    if (is_one ? !add_case(tests, root, slash ? slash + 1 : root, why)
               : !search(tests, root, strlen(root), 0, why))
        return false;
    if (tests->count == 0)
        return FAIL(why, EXIT_INPUT, "%s has no .ini scenes%s", root,
                    chosen->filter ? " that match --filter" : "");

    int kept = 0;
    for (int i = 0; i < tests->count; i++) {
        if (i % chosen->shard[1] == chosen->shard[0] - 1)
            tests->cases[kept++] = tests->cases[i];
        else
            free_case(&tests->cases[i]);
    }
    tests->count = kept;
    return true;
}

void suite_free_cases(suite *tests)
{
    for (int i = 0; i < tests->count; i++)
        free_case(&tests->cases[i]);
    free(tests->cases);
}
