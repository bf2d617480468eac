#include "cli/transfers.h"

#include "io/output.h"

#include <stdlib.h>
#include <string.h>

static bool parse_list(const word_list *words, const char *flag, const struct scene *scene,
                       transfer *list, problem *why)
{
    for (int i = 0; i < words->count; i++) {
        const char *word = words->words[i];
        size_t length = strcspn(word, "=");
        if (!word[length] || !word[length + 1])
            return FAIL(why, EXIT_INPUT, "%s is '%.100s'; it must have the form FIELD=FILE.npy",
                        flag, word);
        char name[1024];
        snprintf(name, sizeof name, "%.*s", (int)length, word);
        list[i].path = word + length + 1;
        if (!field_find(scene, name, &list[i].field, why))
            return false;
    }
    return true;
}

bool transfers_plan(transfers *all, const cli_options *options, const struct scene *scene,
                    problem *why)
{
    *all = (transfers){.load_count = options->loads.count, .dump_count = options->dumps.count};
    if (!parse_list(&options->loads, "--load", scene, all->loads, why) ||
        !parse_list(&options->dumps, "--dump", scene, all->dumps, why))
        return false;
    for (int i = 0; i < all->dump_count; i++) {
        const char *path = all->dumps[i].path;
        if (!pattern_check(path, why))
            return false;
        all->any_per_frame = all->any_per_frame || pattern_has_number(path);
    }
    return true;
}

/* A field may be dumped to the file that it was loaded from, to continue a run in place. */
static bool is_updated_in_place(const transfers *all, const transfer *load)
{
    for (const transfer *dump = all->dumps; dump < all->dumps + all->dump_count; dump++) {
        if (dump->field.kind == load->field.kind && dump->field.owner == load->field.owner &&
            !pattern_has_number(dump->path) && same_file(dump->path, load->path))
            return true;
    }
    return false;
}

void transfers_list_files(const transfers *all, const struct scene *scene, long long last_frame,
                          file_plan *files)
{
    file_plan_read(files, "the run", scene->path);
    for (const scene_file *file = scene->files; file; file = file->next)
        file_plan_read(files, "the scene", file->path);
    for (int i = 0; i < all->load_count; i++) {
        if (!is_updated_in_place(all, &all->loads[i]))
            file_plan_read(files, "--load", all->loads[i].path);
    }
    for (int i = 0; i < all->dump_count; i++)
        file_plan_write_frames(files, "--dump", all->dumps[i].path, last_frame);
}

bool probe_pattern(const char *pattern, problem *why)
{
    char *path = pattern_fill(pattern, 0);
    bool ok = path ? output_probe(path, why) : FAIL_MEMORY(why);
    free(path);
    return ok;
}

bool transfers_probe(const transfers *all, problem *why)
{
    for (int i = 0; i < all->dump_count; i++) {
        if (!probe_pattern(all->dumps[i].path, why))
            return false;
    }
    return true;
}

bool transfers_load(const transfers *all, struct world *world, problem *why)
{
    for (int i = 0; i < all->load_count; i++) {
        if (!field_load(world, all->loads[i].field, all->loads[i].path, why))
            return false;
    }
    return true;
}

bool transfers_dump(const transfers *all, struct world *world, long long frame, problem *why)
{
    bool ok = true;
    for (int i = 0; i < all->dump_count && ok; i++) {
        if (pattern_has_number(all->dumps[i].path) != (frame >= 0))
            continue;
        npy_array array = {0};
        char *path = pattern_fill(all->dumps[i].path, frame);
        ok = path ? field_read(world, all->dumps[i].field, &array, why) &&
                        npy_save(path, &array, why)
                  : FAIL_MEMORY(why);
        free(array.values);
        free(path);
    }
    return ok;
}
