/* tarn test: runs scenes, each whatever happens to the others; or lists them, accepts a run's
 * pictures, or merges shards. */
#include "cli/commands.h"
#include "cli/suite/results.h"
#include "io/output.h"

#include <stdlib.h>
#include <string.h>

static bool check_options(const cli_options *options, problem *why)
{
    bool accepts = options->accepted.count > 0;
    bool selects = options->filters.count > 0 || options->shard[1] > 1;
    if (options->update + accepts + options->merge + options->list > 1)
        return FAIL(why, EXIT_INPUT, "give only one of --update, --accept, --merge and --list");
    if (options->per_renderer && !options->update && !accepts)
        return FAIL(
            why, EXIT_INPUT,
            "--per-renderer goes with --update or --accept; a test finds such pictures by itself");
    if (accepts && (options->junit || options->report || options->results))
        return FAIL(why, EXIT_INPUT,
                    "--accept runs nothing, so it takes no --junit, --report or --results");
    if (options->merge && (selects || options->results))
        return FAIL(why, EXIT_INPUT, "--merge takes no --filter, --shard or --results");
    if (options->junit && !path_ends_with(options->junit, ".xml"))
        return FAIL(why, EXIT_INPUT, "--junit is %s; it must end in .xml", options->junit);
    return !options->report || path_ends_with(options->report, ".html") ||
           FAIL(why, EXIT_INPUT, "--report is %s; it must end in .html", options->report);
}

/* Checks the plan with the reports in it, and that they can be written. */
static bool prepare_reports(const cli_options *options, file_plan *files, problem *why)
{
    const char *const paths[] = {options->junit, options->report};
    file_plan_write(files, "--junit", options->junit);
    file_plan_write(files, "--report", options->report);
    bool ok = file_plan_check(files, why);
    for (int i = 0; ok && i < 2; i++)
        ok = !paths[i] || (folder_make_for(paths[i], why) && output_probe(paths[i], why));
    return ok;
}

static void plan_stored(const suite *tests, const test_case *test, file_plan *files)
{
    bool is_written = tests->options->update && test < tests->cases + tests->count;
    char *user = string_format("%s %s", is_written ? "--update of" : "the test of", test->name);
    for (int i = 0; i < test->checkpoints.count; i++) {
        char *stored =
            suite_stored_path(tests, test->path, test->checkpoints.names[i], tests->renderer);
        files->failed = files->failed || !stored || !user;
        if (user)
            (is_written ? file_plan_write : file_plan_read)(files, user, stored);
        free(stored);
    }
    free(user);
}

/* Refuses a run that would write over a scene, a file that any scene reads, or its own output. */
static bool prepare_run(suite *tests, problem *why)
{
    /* For the renderer's name. If there is no GL, each scene reports that. */
    problem ignored;
    suite_open_gl(tests, NULL, &ignored);

    file_plan files = {0};
    for (int i = 0; i < tests->found; i++)
        plan_stored(tests, &tests->cases[i], &files);
    suite_plan_inputs(tests, &files);
    results_plan(tests, &files);
    return prepare_reports(tests->options, &files, why) && results_begin(tests, why);
}

static void print_result(const cli_options *options, const test_case *test,
                         const test_result *result)
{
    if (result->note.status >= EXIT_INPUT)
        problem_print(&result->note);
    if (result->verdict != VERDICT_PASSED || !options->quiet)
        printf("%-8s%s%s: %s\n", VERDICT_NAMES[result->verdict], test->name, result->checkpoint,
               result->note.text);
    fflush(stdout);
}

static void update(const suite *tests, const test_case *test, test_result *result)
{
    problem why;
    char *stored = suite_stored_path(tests, test->path, result->checkpoint, test->renderer);
    if (!(stored ? suite_store(stored, result, &why) : FAIL_MEMORY(&why))) {
        result->verdict = VERDICT_ERROR;
        result->note = why;
    }
    free(stored);
}

static void finish_case(const suite *tests, test_case *test)
{
    EACH_RESULT (result, test) {
        problem why;
        if (result->verdict == VERDICT_FAILED && tests->options->update)
            update(tests, test, result);
        if (!results_keep(tests, test, result, &why))
            problem_warn("%s", why.text);
        print_result(tests->options, test, result);
        for (int i = 0; i < ARTIFACT_COUNT && !tests->options->report; i++) {
            free(result->artifacts[i].png.bytes);
            result->artifacts[i].png = (file_bytes){0};
        }
    }
}

static void warn_of_orphans(const suite *tests)
{
    for (int i = 0; i < tests->orphans.count; i++)
        problem_warn("%s is a stored picture with no scene or checkpoint", tests->orphans.names[i]);
}

static bool report_failures(const suite *tests, int bad, int total, problem *why)
{
    const cli_options *options = tests->options;
    exit_status worst = EXIT_DONE;
    bool can_accept = false;
    EACH_CASE (test, tests) {
        EACH_RESULT (result, test) {
            worst = result->note.status > worst ? result->note.status : worst;
            can_accept = can_accept || (result->verdict == VERDICT_FAILED &&
                                        result->artifacts[ARTIFACT_ACTUAL].path);
        }
    }
    if (!can_accept || options->merge)
        return FAIL(why, worst, "%d of %d tests did not pass", bad, total);
    const char *scenes = options->operands.count == 1 ? options->operands.words[0] : "PATH...";
    const char *folder = results_folder(options);
    const char *quotes[] = {strchr(scenes, ' ') ? "\"" : "", strchr(folder, ' ') ? "\"" : ""};
    return FAIL(why, worst,
                "%d of %d tests did not pass. The pictures are in %s; if they are right, `tarn "
                "test %s%s%s --accept %s%s%s` stores them",
                bad, total, folder, quotes[0], scenes, quotes[0], quotes[1], folder, quotes[1]);
}

static void print_updates(const suite *tests, int updated)
{
    int kept = 0;
    EACH_CASE (test, tests) {
        EACH_RESULT (result, test)
            kept += result->verdict == VERDICT_UPDATED && result->artifacts[ARTIFACT_EXPECTED].path;
    }
    if (kept > 0 && !tests->options->merge)
        printf("%d updated; the %d replaced are kept in %s until the next run\n", updated, kept,
               results_folder(tests->options));
}

static bool summarize(const suite *tests, problem *why)
{
    const cli_options *options = tests->options;
    int counts[VERDICT_COUNT];
    suite_count_verdicts(tests, counts);
    int good = counts[VERDICT_PASSED] + counts[VERDICT_UPDATED];
    int bad = counts[VERDICT_FAILED] + counts[VERDICT_ERROR];
    warn_of_orphans(tests);
    print_updates(tests, counts[VERDICT_UPDATED]);
    if (bad > 0 || !options->quiet)
        printf("%d passed, %d failed\n", good, bad);
    return (!options->junit || suite_write_junit(tests, options->junit, why)) &&
           (!options->report || suite_write_html(tests, options->report, why)) &&
           (bad == 0 || report_failures(tests, bad, good + bad, why));
}

static bool list(const suite *tests)
{
    EACH_CASE (test, tests) {
        for (int i = 0; i < test->checkpoints.count; i++) {
            if (suite_selects(tests, test, test->checkpoints.names[i]))
                printf("%s%s\n", test->name, test->checkpoints.names[i]);
        }
    }
    warn_of_orphans(tests);
    return true;
}

static bool load_for_merge(suite *tests, test_case *test, file_plan *files, problem *why)
{
    for (const test_case *other = tests->cases; other < test; other++) {
        if (strcmp(other->name, test->name) == 0 && strcmp(other->path, test->path) == 0)
            return FAIL(why, EXIT_INPUT, "%s has two results: these are not shards of one run",
                        test->name);
    }
    if (!tests->renderer[0])
        memcpy(tests->renderer, test->renderer, sizeof tests->renderer);
    for (int i = 0; i < test->result_count * ARTIFACT_COUNT; i++) {
        artifact *picture = &test->results[i / ARTIFACT_COUNT].artifacts[i % ARTIFACT_COUNT];
        file_plan_read(files, "--merge", picture->path);
        if (tests->options->report && picture->path && !results_read_picture(picture, why))
            return false;
    }
    return true;
}

static bool merge(suite *tests, problem *why)
{
    file_plan files = {0};
    bool ok = results_load(tests, &tests->options->operands, true, why);
    EACH_CASE (test, tests)
        ok = ok && load_for_merge(tests, test, &files, why);
    if (!ok)
        file_plan_check(&files, &(problem){0});
    if (!ok || !prepare_reports(tests->options, &files, why))
        return false;
    EACH_CASE (test, tests) {
        EACH_RESULT (result, test)
            print_result(tests->options, test, result);
    }
    return summarize(tests, why);
}

static bool dispatch(suite *tests, problem *why)
{
    const cli_options *options = tests->options;
    if (options->is_worker)
        return suite_serve(tests, why);
    if (options->merge)
        return merge(tests, why);
    if (!suite_find(tests, why) || !suite_select(tests, why))
        return false;
    if (options->accepted.count > 0)
        return suite_accept(tests, why);
    if (!suite_find_orphans(tests, why))
        return false;
    if (options->list)
        return list(tests);
    return prepare_run(tests, why) && suite_run(tests, finish_case, why) &&
           results_finish(tests, why) && summarize(tests, why);
}

bool command_test(const cli_options *options, problem *why)
{
    suite tests = {.options = options};
    bool ok = check_options(options, why) && dispatch(&tests, why);
    suite_free(&tests);
    return ok;
}
