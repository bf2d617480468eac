#include "io/folder.h"

#include "core/dynamic_array.h"
#include "io/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void name_list_add(name_list *list, char *name)
{
    if (name && ARRAY_RESERVE(list->names, list->capacity, list->count + 1)) {
        list->names[list->count++] = name;
    } else {
        free(name);
        list->failed = true;
    }
}

bool name_list_has(const name_list *list, const char *name)
{
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->names[i], name) == 0)
            return true;
    }
    return false;
}

void name_list_free(name_list *list)
{
    for (int i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (name_list){0};
}

static void add_entry(void *list, const char *name)
{
    name_list_add(list, strdup(name));
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

bool folder_list(const char *folder, name_list *list, problem *why)
{
    *list = (name_list){0};
    bool ok = os_visit_folder(folder, add_entry, list)
                  ? !list->failed || FAIL_MEMORY(why)
                  : FAIL(why, EXIT_INPUT, "cannot read the folder %.900s: %s%s", folder,
                         strerror(errno), path_hint(folder));
    if (!ok)
        name_list_free(list);
    if (list->count > 0)
        qsort(list->names, (size_t)list->count, sizeof *list->names, compare_names);
    return ok;
}

/* Another process may be making it too. */
static bool make_last(const char *folder, problem *why)
{
    int cause = os_make_folder(folder) ? 0 : errno;
    return is_folder(folder) ||
           FAIL(why, EXIT_MACHINE, "cannot make the folder %.900s: %s", folder,
                cause == EEXIST ? "there is a file of that name" : strerror(cause));
}

bool folder_make(const char *folder, problem *why)
{
    return is_folder(folder) || (folder_make_for(folder, why) && make_last(folder, why));
}

bool folder_make_for(const char *file, problem *why)
{
    size_t length = (size_t)(path_base_name(file) - file);
    if (length <= os_root_length(file))
        return true;
    char *folder = string_format("%.*s", (int)length - 1, file);
    bool ok = folder ? folder_make(folder, why) : FAIL_MEMORY(why);
    free(folder);
    return ok;
}
