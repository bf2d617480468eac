/* --accept: stores the actual pictures of an earlier run's failures, perhaps from another machine.
 * Where each goes follows from the scenes that are here, and never from a path in the results. All
 * of them are checked before any is stored. */
#include "cli/suite/results.h"
#include "io/output.h"
#include "io/utf8.h"

#include <stdlib.h>
#include <string.h>

typedef struct acceptance {
    const test_case *scene;
    test_result *result;
    char *stored;
} acceptance;

typedef struct acceptance_list {
    acceptance *items;
    int count, failures;
} acceptance_list;

static bool name_matches(const test_case *recorded, const test_case *scene)
{
    size_t length = strlen(recorded->name);
    size_t whole = strlen(scene->absolute_name);
    const char *tail = scene->absolute_name + (length > whole ? 0 : whole - length);
    return strcmp(tail, recorded->name) == 0 && (length == whole || tail[-1] == '/');
}

/* 0 unless the run's name ends the scene's path, and no longer one that does had the scene's text:
 * of `a` and `sub/a`, the second is sub/a.ini. More if the text or the whole name is the same. */
static int match_score(const suite *loaded, const test_case *recorded, const test_case *scene)
{
    if (!name_matches(recorded, scene))
        return 0;
    EACH_CASE (other, loaded) {
        if (strlen(other->name) > strlen(recorded->name) && name_matches(other, scene) &&
            other->checksum == scene->checksum)
            return 0;
    }
    return 1 + 2 * (scene->checksum == recorded->checksum) +
           (strlen(scene->name) == strlen(recorded->name));
}

/* Gives NULL if it is none of the chosen ones. */
static bool find_scene(const suite *tests, const suite *loaded, const test_case *recorded,
                       const test_case **found, problem *why)
{
    const test_case *best = NULL;
    const test_case *runner_up = NULL;
    int best_score = 0;
    for (const test_case *scene = tests->cases; scene < tests->cases + tests->found; scene++) {
        int score = match_score(loaded, recorded, scene);
        if (score > 0 && score >= best_score) {
            runner_up = score == best_score ? best : NULL;
            best = scene;
            best_score = score;
        }
    }
    const test_case *end = tests->cases + tests->count;
    *found = best && (best < end || (runner_up && runner_up < end)) ? best : NULL;
    if (*found && runner_up)
        return FAIL(why, EXIT_INPUT,
                    "the results for %s could be those of %s or of %s; give the paths that were "
                    "tested",
                    recorded->name, runner_up->path, best->path);
    return !*found || best->checksum == recorded->checksum ||
           FAIL(why, EXIT_INPUT,
                "%s is not the scene that was tested, or has changed since; test it again, or "
                "accept the others with --filter",
                best->path);
}

static bool read_actual(const test_case *recorded, test_result *result, problem *why)
{
    artifact *actual = &result->artifacts[ARTIFACT_ACTUAL];
    if (!actual->path)
        return FAIL(why, EXIT_INPUT, "the results have no picture for %s%s", recorded->name,
                    result->checkpoint);
    image picture = {0};
    bool ok =
        results_read_picture(actual, why) && image_decode(actual->path, actual->png, &picture, why);
    free(picture.pixels);
    return ok;
}

static bool add_failures(const suite *tests, const suite *loaded, const test_case *recorded,
                         acceptance_list *all, problem *why)
{
    EACH_RESULT (result, recorded) {
        const test_case *scene = NULL;
        all->failures += result->verdict == VERDICT_FAILED;
        if (result->verdict == VERDICT_FAILED && !find_scene(tests, loaded, recorded, &scene, why))
            return false;
        if (!scene || !suite_selects(tests, scene, result->checkpoint))
            continue;
        if (!name_list_has(&scene->checkpoints, result->checkpoint))
            return FAIL(why, EXIT_INPUT, "%s has no checkpoint %s; give the run's --set again",
                        scene->path, result->checkpoint);
        acceptance *item = &all->items[all->count++];
        *item = (acceptance){
            scene, result,
            suite_stored_path(tests, scene->path, result->checkpoint, recorded->renderer)};
        if (!(item->stored ? read_actual(recorded, result, why) : FAIL_MEMORY(why)))
            return false;
    }
    return true;
}

static bool check_files(const suite *tests, const acceptance_list *all, problem *why)
{
    file_plan files = {0};
    suite_plan_inputs(tests, &files);
    for (const acceptance *item = all->items; item < all->items + all->count; item++) {
        char *user = string_format("accepting %s", item->result->artifacts[ARTIFACT_ACTUAL].path);
        files.failed = files.failed || !user;
        if (user)
            file_plan_write(&files, user, item->stored);
        free(user);
    }
    bool ok = file_plan_check(&files, why);
    for (int i = 0; ok && i < all->count; i++)
        ok = output_probe(all->items[i].stored, why);
    return ok;
}

static bool is_stored(const acceptance *item)
{
    const file_bytes *actual = &item->result->artifacts[ARTIFACT_ACTUAL].png;
    file_bytes old = {0};
    problem ignored;
    bool is_same = file_read(item->stored, actual->size, &old, &ignored) &&
                   old.size == actual->size && memcmp(old.bytes, actual->bytes, old.size) == 0;
    free(old.bytes);
    return is_same;
}

static bool store_all(const acceptance_list *all, problem *why)
{
    int stored = 0;
    for (const acceptance *item = all->items; item < all->items + all->count; item++) {
        test_result *result = item->result;
        if (is_stored(item))
            continue;
        if (!suite_store(item->stored, result, why))
            return false;
        printf("%-8s%s%s: %s\n", VERDICT_NAMES[result->verdict], item->scene->name,
               result->checkpoint, result->note.text);
        stored++;
    }
    printf("%d accepted", stored);
    if (stored < all->count)
        printf(", %d already stored", all->count - stored);
    if (all->count < all->failures)
        printf(", %d not chosen", all->failures - all->count);
    putchar('\n');
    return true;
}

static void warn_of_overrides(const suite *tests, const suite *loaded)
{
    char *own = results_overrides(tests->options);
    for (int i = 0; own && i < loaded->overrides.count; i++) {
        const char *theirs = loaded->overrides.names[i];
        if (*theirs && strcmp(theirs, own) != 0)
            problem_warn("the run had%s, so its pictures may fail a test without that", theirs);
    }
    free(own);
}

bool suite_accept(suite *tests, problem *why)
{
    suite loaded = {0};
    bool ok = results_load(&loaded, &tests->options->accepted, false, why);
    int counts[VERDICT_COUNT];
    suite_count_verdicts(&loaded, counts);
    acceptance_list all = {.items = calloc((size_t)counts[VERDICT_FAILED] + 1, sizeof *all.items)};
    ok = ok && (all.items || FAIL_MEMORY(why));
    /* A record's names are UTF-8. */
    for (int i = 0; i < tests->found; i++)
        utf8_repair(tests->cases[i].absolute_name);
    EACH_CASE (recorded, &loaded)
        ok = ok && add_failures(tests, &loaded, recorded, &all, why);
    if (ok && all.failures > 0 && all.count == 0)
        ok = FAIL(why, EXIT_INPUT, "none of the %d failures in the results is of these scenes",
                  all.failures);
    ok = ok && check_files(tests, &all, why) && store_all(&all, why);
    if (ok && all.count > 0)
        warn_of_overrides(tests, &loaded);
    for (int i = 0; i < all.count; i++)
        free(all.items[i].stored);
    free(all.items);
    suite_free(&loaded);
    return ok;
}
