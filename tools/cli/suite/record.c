/* A run's record, as JSON. One that is read may have come from anywhere. */
#include "cli/suite/results.h"
#include "io/json.h"
#include "io/output.h"

#include <stdlib.h>
#include <string.h>

#define RECORD_FORMAT 1
#define MAX_RECORD_FILE (256u << 20)

static json_t *result_to_json(const test_result *result, size_t folder_length)
{
    json_t *pictures = json_object();
    bool ok = true;
    for (int i = 0; i < ARTIFACT_COUNT; i++) {
        const artifact *picture = &result->artifacts[i];
        if (ok && picture->path)
            ok = json_object_set_new(pictures, ARTIFACT_NAMES[i],
                                     json_pack("{ss sI}", "file", picture->path + folder_length,
                                               "crc32", (json_int_t)picture->checksum)) == 0;
    }
    json_t *object =
        json_pack("{so ss si so sf sO}", "checkpoint", json_from_text(result->checkpoint),
                  "verdict", VERDICT_NAMES[result->verdict], "status", (int)result->note.status,
                  "note", json_from_text(result->note.text), "seconds", result->seconds, "pictures",
                  ok ? pictures : NULL);
    json_decref(pictures);
    return object;
}

static json_t *case_to_json(const test_case *test, size_t folder_length)
{
    json_t *results = json_array();
    bool ok = true;
    EACH_RESULT (result, test)
        ok = ok && json_array_append_new(results, result_to_json(result, folder_length)) == 0;
    json_t *object = json_pack("{so so si sI so sO}", "name", json_from_text(test->name), "path",
                               json_from_text(test->path), "order", test->order, "crc32",
                               (json_int_t)test->checksum, "renderer",
                               json_from_text(test->renderer), "results", ok ? results : NULL);
    json_decref(results);
    return object;
}

bool record_write(const suite *tests, const char *path, problem *why)
{
    const int *shard = tests->options->shard;
    char *overrides = results_overrides(tests->options);
    json_t *record =
        json_pack("{si s[ii] so s[] s[]}", "format", RECORD_FORMAT, "shard", shard[0], shard[1],
                  "overrides", overrides ? json_from_text(overrides) : NULL, "scenes", "orphans");
    free(overrides);
    bool ok = record != NULL;
    EACH_CASE (test, tests)
        ok = ok &&
             json_array_append_new(json_object_get(record, "scenes"),
                                   case_to_json(test, (size_t)(path_base_name(path) - path))) == 0;
    for (int i = 0; ok && i < tests->orphans.count; i++)
        ok = json_array_append_new(json_object_get(record, "orphans"),
                                   json_from_text(tests->orphans.names[i])) == 0;
    char *text = ok ? json_dumps(record, JSON_INDENT(1) | JSON_REAL_PRECISION(6)) : NULL;
    ok = text ? output_write(path, &(file_bytes){text, strlen(text)}, why) : FAIL_MEMORY(why);
    free(text);
    json_decref(record);
    return ok;
}

typedef struct record_reader {
    const char *path;
    json_error_t error;
    problem *why;
} record_reader;

static bool refuse(const record_reader *from, const char *cause)
{
    return FAIL(from->why, EXIT_INPUT, "%s is not a record of `tarn test`: %s", from->path, cause);
}

#define UNPACK(from, value, ...) \
    (json_unpack_ex(value, &(from)->error, 0, __VA_ARGS__) == 0 || refuse(from, (from)->error.text))

/* A later run removes these files, so each must be a picture of ours, within the folder. */
static bool read_picture(record_reader *from, json_t *object, artifact_kind kind, artifact *picture)
{
    const char *file = "";
    json_int_t checksum = 0;
    char ending[16];
    snprintf(ending, sizeof ending, ".%s.png", ARTIFACT_NAMES[kind]);
    if (!UNPACK(from, object, "{ss sI}", "file", &file, "crc32", &checksum))
        return false;
    if (strchr("./", file[0]) || strpbrk(file, ":\\") || strstr(file, "/.") ||
        !path_ends_with(file, ending))
        return refuse(from, "it names a file that is not one of its pictures");
    *picture = (artifact){.path = path_beside(from->path, file), .checksum = (uint32_t)checksum};
    return picture->path || FAIL_MEMORY(from->why);
}

static bool read_result(record_reader *from, json_t *object, test_result *result)
{
    const char *checkpoint = "";
    const char *word = "";
    const char *note = "";
    json_t *pictures = NULL;
    int status = 0;
    if (!UNPACK(from, object, "{ss ss si ss sF so}", "checkpoint", &checkpoint, "verdict", &word,
                "status", &status, "note", &note, "seconds", &result->seconds, "pictures",
                &pictures))
        return false;
    int found = 0;
    while (found < VERDICT_COUNT && strcmp(word, VERDICT_NAMES[found]) != 0)
        found++;
    if (found == VERDICT_COUNT || status < EXIT_DONE || status > EXIT_MACHINE ||
        (status == EXIT_DONE) != (found < VERDICT_FAILED))
        return refuse(from, "it has a verdict or a status that no run gives");
    result->verdict = (verdict)found;
    snprintf(result->checkpoint, sizeof result->checkpoint, "%s", checkpoint);
    problem_set(&result->note, (exit_status)status, "%s", note);
    for (int i = 0; i < ARTIFACT_COUNT; i++) {
        json_t *picture = json_object_get(pictures, ARTIFACT_NAMES[i]);
        if (picture && !read_picture(from, picture, (artifact_kind)i, &result->artifacts[i]))
            return false;
    }
    return true;
}

static bool read_case(record_reader *from, json_t *object, test_case *test)
{
    const char *name = "";
    const char *path = "";
    const char *renderer = "";
    json_int_t checksum = 0;
    json_t *results = NULL;
    if (!UNPACK(from, object, "{ss ss si sI ss so}", "name", &name, "path", &path, "order",
                &test->order, "crc32", &checksum, "renderer", &renderer, "results", &results))
        return false;
    test->name = strdup(name);
    test->path = strdup(path);
    test->checksum = (uint32_t)checksum;
    snprintf(test->renderer, sizeof test->renderer, "%s", renderer);
    bool ok = (test->name && test->path) || FAIL_MEMORY(from->why);
    for (size_t i = 0; ok && i < json_array_size(results); i++) {
        test_result *result = suite_add_result(test, from->why);
        ok = result && read_result(from, json_array_get(results, i), result);
    }
    return ok && (json_is_array(results) || refuse(from, "a scene has no list of results"));
}

static bool read_run(record_reader *from, json_t *record, suite *loaded, int shard[2])
{
    int format = 0;
    const char *overrides = "";
    json_t *scenes = NULL;
    json_t *orphans = NULL;
    if (!UNPACK(from, record, "{si}", "format", &format))
        return false;
    if (format != RECORD_FORMAT)
        return FAIL(from->why, EXIT_INPUT, "%s has format %d, and this tarn reads format %d",
                    from->path, format, RECORD_FORMAT);
    bool ok = UNPACK(from, record, "{s[ii] ss so so}", "shard", &shard[0], &shard[1], "overrides",
                     &overrides, "scenes", &scenes, "orphans", &orphans) &&
              (json_is_array(scenes) || refuse(from, "it has no list of scenes"));
    if (ok && !name_list_has(&loaded->overrides, overrides))
        name_list_add(&loaded->overrides, strdup(overrides));
    for (size_t i = 0; ok && i < json_array_size(scenes); i++) {
        test_case *test = suite_add_case(loaded, from->why);
        loaded->count = loaded->found;
        ok = test && read_case(from, json_array_get(scenes, i), test);
    }
    for (size_t i = 0; ok && i < json_array_size(orphans); i++) {
        const char *path = json_string_value(json_array_get(orphans, i));
        if (path && !name_list_has(&loaded->orphans, path))
            name_list_add(&loaded->orphans, strdup(path));
    }
    return ok && (!loaded->orphans.failed || FAIL_MEMORY(from->why));
}

bool record_read(suite *loaded, const char *path, int shard[2], problem *why)
{
    file_bytes text;
    if (!file_read(path, MAX_RECORD_FILE, &text, why))
        return false;
    record_reader from = {.path = path, .why = why};
    json_t *record = json_loadb(text.bytes, text.size, 0, &from.error);
    bool ok = record ? read_run(&from, record, loaded, shard) : refuse(&from, from.error.text);
    json_decref(record);
    free(text.bytes);
    return ok;
}
