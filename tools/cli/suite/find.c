/* Finds the scenes in the files and folders that were given, and names them. */
#include "cli/suite/suite.h"

#include <jansson.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct search {
    suite *tests;
    char *real_root;    /* of the operand, or of its folder if it is a scene */
    size_t root_length; /* of the same as it was given, with a separator */
    json_t *folders;    /* a set of the real paths searched for this operand */
    json_t *scenes;     /* a set of absolute names, since operands may overlap */
} search;

static bool add_to_set(json_t *set, const char *key, problem *why)
{
    return json_object_set_new_nocheck(set, key, json_true()) == 0 || FAIL_MEMORY(why);
}

static bool add_case(search *walk, const char *path, problem *why)
{
    char *name = path_join(walk->real_root, path + walk->root_length);
    if (name && json_object_get(walk->scenes, name)) {
        free(name);
        return true;
    }
    bool ok = name ? add_to_set(walk->scenes, name, why) : FAIL_MEMORY(why);
    test_case *test = ok ? suite_add_case(walk->tests, why) : NULL;
    if (!test) {
        free(name);
        return false;
    }
    name[strlen(name) - strlen(".ini")] = '\0';
    *test = (test_case){.path = strdup(path), .absolute_name = name};
    return test->path ? suite_scan(test, &walk->tests->options->sets, why) : FAIL_MEMORY(why);
}

static bool contains(const char *folder, const char *path)
{
    size_t length = strlen(folder) - !*path_base_name(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

static bool search_folder(search *walk, const char *folder, const char *real_parent, problem *why);

static bool visit(search *walk, const char *path, const char *real_parent, problem *why)
{
    os_file_info info;
    int cause = os_stat(path, &info) ? 0 : errno;
    if (!cause && info.kind == OS_FOLDER)
        return search_folder(walk, path, real_parent, why);
    if (path_ends_with(path, ".ini"))
        return add_case(walk, path, why);
    if (cause == ENOENT || cause == ELOOP)
        problem_warn("skipped %s, a link that leads nowhere", path);
    else if (cause)
        return FAIL(why, EXIT_INPUT, "cannot read %.900s: %s", path, strerror(cause));
    else if (info.kind == OS_FILE && path_ends_with(path, ".png"))
        name_list_add(&walk->tests->pictures, strdup(path));
    return !walk->tests->pictures.failed || FAIL_MEMORY(why);
}

static bool search_entries(search *walk, const char *folder, const char *real, problem *why)
{
    name_list entries;
    bool ok = folder_list(folder, &entries, why);
    for (int i = 0; ok && i < entries.count; i++) {
        if (entries.names[i][0] != '.') {
            char *path = path_join(folder, entries.names[i]);
            ok = path ? visit(walk, path, real, why) : FAIL_MEMORY(why);
            free(path);
        }
    }
    name_list_free(&entries);
    return ok;
}

static char *real_folder(const char *folder, problem *why)
{
    char *real = os_real_path(folder);
    if (!real)
        problem_set(why, EXIT_INPUT, "cannot read the folder %.900s: %s%s", folder, strerror(errno),
                    path_hint(folder));
    return real;
}

/* Links are followed, but each folder is searched once. */
static bool search_folder(search *walk, const char *folder, const char *real_parent, problem *why)
{
    char *real = real_folder(folder, why);
    if (!real)
        return false;
    bool ok = true;
    if (real_parent && contains(real, real_parent))
        problem_warn("skipped %s, a link to a folder that contains it", folder);
    else if (json_object_get(walk->folders, real))
        problem_warn("skipped %s, which was searched under another name", folder);
    else
        ok = add_to_set(walk->folders, real, why) && search_entries(walk, folder, real, why);
    free(real);
    return ok;
}

/* `common` is cut to the folder that also holds this operand, with a slash at its end. */
static bool search_operand(search *walk, const char *operand, char **common, problem *why)
{
    bool is_scene = path_ends_with(operand, ".ini") && !is_folder(operand);
    char *folder = is_scene ? path_beside(operand, ".") : strdup(operand);
    walk->real_root = folder ? real_folder(folder, why) : NULL;
    walk->root_length = is_scene ? (size_t)(path_base_name(operand) - operand)
                                 : strlen(operand) + (*path_base_name(operand) != '\0');
    char *root = walk->real_root ? path_join(walk->real_root, "") : NULL;
    if (!folder || (walk->real_root && !root))
        problem_set_out_of_memory(why);
    json_object_clear(walk->folders);
    bool ok =
        root && (is_scene ? add_case(walk, operand, why) : search_folder(walk, operand, NULL, why));
    if (ok && *common) {
        size_t length = 0;
        for (size_t i = 0; root[i] && root[i] == (*common)[i]; i++)
            length = root[i] == '/' ? i + 1 : length;
        root[length] = '\0';
    }
    free(*common);
    *common = root;
    free(walk->real_root);
    free(folder);
    return ok;
}

bool suite_find(suite *tests, problem *why)
{
    const word_list *operands = &tests->options->operands;
    search walk = {.tests = tests, .folders = json_object(), .scenes = json_object()};
    char *common = NULL;
    bool ok = true;
    for (int i = 0; ok && i < operands->count; i++)
        ok = search_operand(&walk, operands->words[i], &common, why);
    for (int i = 0; ok && common && i < tests->found; i++) {
        tests->cases[i].name = strdup(tests->cases[i].absolute_name + strlen(common));
        ok = tests->cases[i].name || FAIL_MEMORY(why);
    }
    free(common);
    json_decref(walk.folders);
    json_decref(walk.scenes);
    return ok;
}
