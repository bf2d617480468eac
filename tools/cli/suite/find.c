/* Which scenes a run of `tarn test` covers. */
#include "cli/suite/suite.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define DEEPEST 16 /* folders, which also ends a loop of links */

static void free_case(test_case *it)
{
    free(it->path);
    free(it->name);
    for (int i = 0; i < SHOWN_COUNT; i++)
        free(it->shown[i].bytes);
}

static bool add_case(suite *all, const char *path, const char *name, problem *why)
{
    const char *filter = all->chosen->filter;
    test_case it = {.path = strdup(path), .name = strndup(name, strlen(name) - strlen(".ini"))};
    test_case *grown =
        it.path && it.name ? realloc(all->cases, ((size_t)all->count + 1) * sizeof it) : NULL;
    if (grown)
        all->cases = grown;
    if (grown && (!filter || strstr(it.name, filter) || fnmatch(filter, it.name, 0) == 0))
        all->cases[all->count++] = it;
    else
        free_case(&it);
    return grown || FAIL_MEMORY(why);
}

static bool search(suite *all, const char *folder, size_t root_length, int depth, problem *why)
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
                ok = depth == DEEPEST || search(all, path, root_length, depth + 1, why);
            else if (path_ends_with(path, ".ini"))
                ok = add_case(all, path, path + root_length + 1, why);
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool suite_find(suite *all, problem *why)
{
    const options *chosen = all->chosen;
    const char *root = chosen->operands.words[0];
    const char *slash = strrchr(root, '/');
    bool is_one = path_ends_with(root, ".ini") && !is_folder(root);
    if (is_one ? !add_case(all, root, slash ? slash + 1 : root, why)
               : !search(all, root, strlen(root), 0, why))
        return false;
    if (all->count == 0)
        return FAIL(why, EXIT_INPUT, "%s has no .ini scenes%s", root,
                    chosen->filter ? " that match --filter" : "");

    int kept = 0;
    for (int i = 0; i < all->count; i++) {
        if (i % chosen->shard[1] == chosen->shard[0] - 1)
            all->cases[kept++] = all->cases[i];
        else
            free_case(&all->cases[i]);
    }
    all->count = kept;
    return true;
}

void suite_free_cases(suite *all)
{
    for (int i = 0; i < all->count; i++)
        free_case(&all->cases[i]);
    free(all->cases);
}
