/* A file that exists is known by its inode, and one that does not by its resolved path. Frames that
 * exist are found by listing their folder, and the rest are compared as patterns, so the cost does
 * not depend on how many frames there will be. */
#include "io/file_plan.h"

#include "core/dynamic_array.h"
#include "io/files.h"
#include "io/folder.h"
#include "io/pattern.h"

#include <stdlib.h>
#include <string.h>

struct planned_file {
    char *user, *path;
    char *folded; /* the path, by os_fold_path; so is the key */
    char *key;    /* "DEVICE:INODE", or a resolved path; of a sequence, its resolved folder */
    bool is_written;
    long long last_frame; /* of a sequence, whose path is a pattern; else -1 */
    int order;
};

static void free_file(planned_file *file)
{
    free(file->user);
    free(file->path);
    free(file->folded);
    free(file->key);
}

/* Takes ownership of `key`. */
static void add(file_plan *plan, const char *user, const char *path, char *key, bool is_written,
                long long last_frame)
{
    planned_file file = {
        strdup(user), strdup(path), os_fold_path(path), key ? os_fold_path(key) : NULL,
        is_written,   last_frame,   plan->count};
    free(key);
    if (file.user && file.path && file.folded && file.key &&
        ARRAY_RESERVE(plan->files, plan->capacity, plan->count + 1)) {
        plan->files[plan->count++] = file;
    } else {
        free_file(&file);
        plan->failed = true;
    }
}

static void add_file(file_plan *plan, const char *user, const char *path, bool is_written)
{
    os_file_info info;
    if (!path)
        return;
    if (!os_stat(path, &info))
        add(plan, user, path, path_resolve(path), is_written, -1);
    else if (info.kind == OS_FILE)
        add(plan, user, path,
            string_format("%ju:%ju", (uintmax_t)info.volume, (uintmax_t)info.index), is_written,
            -1);
}

void file_plan_read(file_plan *plan, const char *user, const char *path)
{
    add_file(plan, user, path, false);
}

void file_plan_write(file_plan *plan, const char *user, const char *path)
{
    add_file(plan, user, path, true);
}

/* `numbered` is the part of `pattern` that has the number, and names entries of `folder`. */
static void add_existing_frames(file_plan *plan, const char *user, const char *pattern,
                                long long last, const char *folder, const char *numbered)
{
    name_list entries;
    problem ignored; /* writing the first frame reports it */
    folder_list(folder, &entries, &ignored);
    for (int i = 0; i < entries.count; i++) {
        long long frame = pattern_match(numbered, last, entries.names[i]);
        char *path = frame >= 0 ? pattern_fill(pattern, frame) : NULL;
        plan->failed = plan->failed || (frame >= 0 && !path);
        file_plan_write(plan, user, path);
        free(path);
    }
    name_list_free(&entries);
}

void file_plan_write_frames(file_plan *plan, const char *user, const char *pattern, long long last)
{
    const char *start = pattern ? pattern_find_number(pattern) : NULL;
    if (!start) {
        file_plan_write(plan, user, pattern);
        return;
    }
    const char *end = start + strcspn(start, OS_SEPARATORS);
    while (start > pattern && !strchr(OS_SEPARATORS, start[-1]))
        start--;
    char *up_to_number = string_format("%.*s", (int)(end - pattern), pattern);
    char *first = up_to_number ? pattern_fill(up_to_number, 0) : NULL;
    char *folder = first ? path_beside(first, ".") : NULL;
    plan->failed = plan->failed || !folder;
    if (folder)
        add_existing_frames(plan, user, pattern, last, folder, up_to_number + (start - pattern));
    /* Numbered folders are never created, so they have all been listed. */
    char *resolved = folder && !*end ? os_real_path(folder) : NULL;
    if (resolved)
        add(plan, user, pattern, resolved, true, last);
    free(folder);
    free(first);
    free(up_to_number);
}

/* Sequences first, and then by key, with what is written before what is read. */
static int compare_files(const void *first, const void *second)
{
    const planned_file *a = first;
    const planned_file *b = second;
    int order = (b->last_frame >= 0) - (a->last_frame >= 0);
    order = order ? order : strcmp(a->key, b->key);
    order = order ? order : b->is_written - a->is_written;
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static bool refuse(const planned_file *writer, const char *path, const planned_file *other,
                   problem *why)
{
    bool is_alias = strcmp(path, other->path) != 0;
    return FAIL(why, EXIT_INPUT, "%s would overwrite %s, which %s %s%s%s", writer->user, path,
                other->user, other->is_written ? "also writes" : "reads", is_alias ? " as " : "",
                is_alias ? other->path : "");
}

static bool is_in_folder(const char *path, const char *folder)
{
    size_t length = strlen(folder) - (strlen(folder) == os_root_length(folder));
    return strncmp(path, folder, length) == 0 && path + length + 1 == path_base_name(path);
}

static bool check_sequence(const planned_file *sequence, const planned_file *other, problem *why)
{
    const char *pattern = path_base_name(sequence->folded);
    long long frame = -1;
    if (other->last_frame >= 0 && strcmp(sequence->key, other->key) == 0)
        frame = pattern_overlap(pattern, sequence->last_frame, path_base_name(other->folded),
                                other->last_frame);
    else if (other->last_frame < 0 && is_in_folder(other->key, sequence->key))
        frame = pattern_match(pattern, sequence->last_frame, path_base_name(other->key));
    if (frame < 0)
        return true;
    char *path = pattern_fill(sequence->path, frame);
    refuse(sequence, path ? path : sequence->path, other, why);
    free(path);
    return false;
}

bool file_plan_check(file_plan *plan, problem *why)
{
    bool ok = !plan->failed || FAIL_MEMORY(why);
    planned_file *files = plan->files;
    if (plan->count > 0)
        qsort(files, (size_t)plan->count, sizeof *files, compare_files);
    for (int i = 0; ok && i + 1 < plan->count; i++) {
        if (files[i].last_frame >= 0) {
            for (int other = i + 1; ok && other < plan->count; other++)
                ok = check_sequence(&files[i], &files[other], why);
        } else if (files[i].is_written && strcmp(files[i].key, files[i + 1].key) == 0) {
            ok = refuse(&files[i], files[i].path, &files[i + 1], why);
        }
    }
    for (int i = 0; i < plan->count; i++)
        free_file(&files[i]);
    free(files);
    *plan = (file_plan){0};
    return ok;
}
