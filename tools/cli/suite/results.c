#include "cli/suite/results.h"

#include "core/text.h"
#include "io/output.h"
#include "io/utf8.h"

#include <libdeflate.h>

#include <stdlib.h>
#include <string.h>

#define RECORD_STEM "tarn-results"

uint32_t checksum_add(uint32_t checksum, const void *bytes, size_t size)
{
    return libdeflate_crc32(checksum, bytes, size);
}

char *results_overrides(const cli_options *options)
{
    text_buffer text = {0};
    tarn_text_append(&text, "", 0);
    for (int i = 0; i < options->sets.count; i++)
        tarn_text_format(&text, " --set %s", options->sets.words[i]);
    if (options->size[0] > 0)
        tarn_text_format(&text, " --size %dx%d", options->size[0], options->size[1]);
    if (options->time >= 0)
        tarn_text_format(&text, " --time %g", options->time);
    if (options->supersample > 1)
        tarn_text_format(&text, " --supersample %d", options->supersample);
    if (text.failed)
        free(text.chars);
    return text.failed ? NULL : text.chars;
}

static char *record_path(const cli_options *options)
{
    char name[64] = RECORD_STEM ".json";
    if (options->shard[1] > 1)
        snprintf(name, sizeof name, RECORD_STEM "-%d-of-%d.json", options->shard[0],
                 options->shard[1]);
    return path_join(results_folder(options), name);
}

/* A name that Windows, JSON or a CI server's store would refuse is changed, and kept distinct. */
static char *picture_path(const suite *tests, const test_case *test, const char *checkpoint,
                          artifact_kind kind)
{
    char *name = string_format("%s%s", test->name, checkpoint);
    if (!name)
        return NULL;
    uint32_t checksum = checksum_add(0, name, strlen(name));
    char mark[16] = "";
    utf8_repair(name);
    for (char *next = name; *next; next++) {
        bool starts_part = next == name || next[-1] == '/';
        if ((unsigned char)*next < ' ' ||
            strchr(starts_part ? "./<>:\"|?*\\" : "<>:\"|?*\\", *next)) {
            *next = '_';
            snprintf(mark, sizeof mark, "-%08x", (unsigned)checksum);
        }
    }
    char *file = string_format("%s%s.%s.png", name, mark, ARTIFACT_NAMES[kind]);
    char *path = file ? path_join(results_folder(tests->options), file) : NULL;
    free(file);
    free(name);
    return path;
}

/* Takes ownership of `path`. */
static void plan_file(file_plan *files, char *path)
{
    files->failed = files->failed || !path;
    file_plan_write(files, "--results", path);
    free(path);
}

void results_plan(const suite *tests, file_plan *files)
{
    plan_file(files, record_path(tests->options));
    EACH_CASE (test, tests) {
        for (int i = 0; i < test->checkpoints.count * ARTIFACT_COUNT; i++)
            plan_file(files, picture_path(tests, test, test->checkpoints.names[i / ARTIFACT_COUNT],
                                          (artifact_kind)(i % ARTIFACT_COUNT)));
    }
}

bool results_read_picture(artifact *picture, problem *why)
{
    return file_read(picture->path, MAX_IMAGE_FILE, &picture->png, why) &&
           (checksum_add(0, picture->png.bytes, picture->png.size) == picture->checksum ||
            FAIL(why, EXIT_INPUT, "%s is not the picture that its run wrote", picture->path));
}

/* Adds the paths of the records in `folder`, or if it has none, of those `depth` levels down. */
static bool find_records(const char *folder, int depth, name_list *records, problem *why)
{
    name_list entries;
    int before = records->count;
    bool ok = folder_list(folder, &entries, why);
    for (int i = 0; i < entries.count; i++) {
        const char *name = entries.names[i];
        if (strncmp(name, RECORD_STEM, strlen(RECORD_STEM)) == 0 && path_ends_with(name, ".json"))
            name_list_add(records, path_join(folder, name));
    }
    bool descends = depth > 0 && records->count == before;
    for (int i = 0; ok && descends && i < entries.count; i++) {
        char *path = path_join(folder, entries.names[i]);
        ok = path ? !is_folder(path) || find_records(path, depth - 1, records, why)
                  : FAIL_MEMORY(why);
        free(path);
    }
    name_list_free(&entries);
    return ok && (!records->failed || FAIL_MEMORY(why));
}

/* With the folders that it leaves empty, unless another shard may be about to use them. */
static void remove_picture(const cli_options *options, artifact *picture)
{
    problem ignored;
    bool removed = results_read_picture(picture, &ignored) && os_remove(picture->path);
    free(picture->png.bytes);
    picture->png = (file_bytes){0};
    for (char *slash = NULL; removed && options->shard[1] == 1 &&
                             (slash = strrchr(picture->path, '/')) &&
                             (size_t)(slash - picture->path) > strlen(results_folder(options));) {
        *slash = '\0';
        removed = os_remove_folder(picture->path);
    }
}

static void remove_run(const cli_options *options, const char *record)
{
    suite old = {0};
    int shard[2];
    problem ignored;
    if (record_read(&old, record, shard, &ignored) &&
        (shard[1] != options->shard[1] || shard[0] == options->shard[0])) {
        EACH_CASE (test, &old) {
            for (int i = 0; i < test->result_count * ARTIFACT_COUNT; i++) {
                artifact *picture =
                    &test->results[i / ARTIFACT_COUNT].artifacts[i % ARTIFACT_COUNT];
                if (picture->path)
                    remove_picture(options, picture);
            }
        }
        os_remove(record);
    }
    suite_free(&old);
}

static bool is_requested(const cli_options *options)
{
    return options->results || results_keep_all(options);
}

bool results_begin(const suite *tests, problem *why)
{
    const cli_options *options = tests->options;
    const char *folder = results_folder(options);
    char *record = record_path(options);
    bool ok =
        record ? !is_requested(options) || (folder_make(folder, why) && output_probe(record, why))
               : FAIL_MEMORY(why);
    name_list records = {0};
    problem ignored;
    if (ok)
        find_records(folder, 0, &records, &ignored);
    for (int i = 0; i < records.count; i++)
        remove_run(options, records.names[i]);
    if (records.count > 0 && !is_requested(options))
        os_remove_folder(folder);
    name_list_free(&records);
    free(record);
    return ok;
}

bool results_keep(const suite *tests, const test_case *test, test_result *result, problem *why)
{
    bool was_replaced =
        result->verdict == VERDICT_UPDATED && result->artifacts[ARTIFACT_EXPECTED].png.bytes;
    if (result->verdict != VERDICT_FAILED && !was_replaced && !results_keep_all(tests->options))
        return true;
    for (int i = 0; i < ARTIFACT_COUNT; i++) {
        artifact *picture = &result->artifacts[i];
        if (!picture->png.bytes)
            continue;
        char *path = picture_path(tests, test, result->checkpoint, (artifact_kind)i);
        if (!(path ? folder_make_for(path, why) && output_write(path, &picture->png, why)
                   : FAIL_MEMORY(why))) {
            free(path);
            return false;
        }
        picture->path = path;
        picture->checksum = checksum_add(0, picture->png.bytes, picture->png.size);
    }
    return true;
}

bool results_finish(const suite *tests, problem *why)
{
    bool is_needed = is_requested(tests->options);
    EACH_CASE (test, tests) {
        EACH_RESULT (result, test)
            is_needed = is_needed || result->artifacts[ARTIFACT_EXPECTED].path ||
                        result->artifacts[ARTIFACT_ACTUAL].path;
    }
    char *record = record_path(tests->options);
    bool ok = record ? !is_needed || record_write(tests, record, why) : FAIL_MEMORY(why);
    free(record);
    return ok;
}

static bool check_shards(int (*shards)[2], int count, problem *why)
{
    for (int i = 0; i < count; i++) {
        for (int wanted = 1; wanted <= shards[i][1]; wanted++) {
            int k = 0;
            while (k < count && (shards[k][0] != wanted || shards[k][1] != shards[i][1]))
                k++;
            if (k == count)
                return FAIL(why, EXIT_INPUT, "the results of shard %d/%d are missing", wanted,
                            shards[i][1]);
        }
    }
    return true;
}

static int compare_cases(const void *first, const void *second)
{
    const test_case *a = first;
    const test_case *b = second;
    return a->order != b->order ? (a->order > b->order) - (a->order < b->order)
                                : strcmp(a->name, b->name);
}

bool results_load(suite *loaded, const word_list *folders, bool needs_every_shard, problem *why)
{
    name_list records = {0};
    bool ok = true;
    for (int i = 0; ok && i < folders->count; i++) {
        int before = records.count;
        ok = find_records(folders->words[i], 1, &records, why) &&
             (records.count > before ||
              FAIL(why, EXIT_INPUT, "%s is not a run's results: it has no " RECORD_STEM "*.json",
                   folders->words[i]));
    }
    int(*shards)[2] = calloc((size_t)records.count + 1, sizeof *shards);
    ok = ok && (shards || FAIL_MEMORY(why));
    for (int i = 0; ok && i < records.count; i++)
        ok = record_read(loaded, records.names[i], shards[i], why);
    ok = ok && (!needs_every_shard || check_shards(shards, records.count, why));
    if (ok && loaded->count > 0)
        qsort(loaded->cases, (size_t)loaded->count, sizeof *loaded->cases, compare_cases);
    free(shards);
    name_list_free(&records);
    return ok;
}
