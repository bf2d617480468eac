/* tarn test: every scene is run, whatever happens to the others. */
#include "cli/commands.h"
#include "cli/suite/suite.h"
#include "io/output.h"
#include "platform/stopwatch.h"

const char *const VERDICT_NAMES[] = {"passed", "updated", "failed", "error"};

/* Returns the worst exit status. */
static exit_status run_cases(suite *tests)
{
    exit_status worst = EXIT_DONE;
    for (test_case *test = tests->cases; test < tests->cases + tests->count; test++) {
        double start = seconds_now();
        suite_run_case(tests, test);
        test->seconds = seconds_now() - start;
        tests->verdicts[test->verdict]++;
        worst = test->note.status > worst ? test->note.status : worst;
        if (test->verdict == VERDICT_ERROR)
            problem_print(&test->note);
        if (test->verdict != VERDICT_PASSED || !tests->chosen->quiet)
            printf("%-8s%s: %s\n", VERDICT_NAMES[test->verdict], test->name, test->note.text);
        fflush(stdout);
    }
    return worst;
}

static bool run(suite *tests, problem *why)
{
    const options *chosen = tests->chosen;
    if (chosen->per_renderer && !chosen->update)
        return FAIL(why, EXIT_INPUT,
                    "--per-renderer goes with --update; a test finds such pictures by itself");
    if (chosen->junit && !path_ends_with(chosen->junit, ".xml"))
        return FAIL(why, EXIT_INPUT, "--junit is %s; it must end in .xml", chosen->junit);
    if (chosen->report && !path_ends_with(chosen->report, ".html"))
        return FAIL(why, EXIT_INPUT, "--report is %s; it must end in .html", chosen->report);
    if (!suite_find(tests, why) || !suite_check_files(tests, why) ||
        (chosen->junit && !output_probe(chosen->junit, why)) ||
        (chosen->report && !output_probe(chosen->report, why)))
        return false;

    exit_status worst = run_cases(tests);
    int bad = tests->verdicts[VERDICT_FAILED] + tests->verdicts[VERDICT_ERROR];
    if (bad > 0 || !chosen->quiet)
        printf("%d passed, %d failed\n", tests->count - bad, bad);
    if ((chosen->junit && !suite_write_junit(tests, chosen->junit, why)) ||
        (chosen->report && !suite_write_html(tests, chosen->report, why)))
        return false;
    return bad == 0 || FAIL(why, worst, "%d of %d scenes did not pass%s", bad, tests->count,
                            chosen->report ? "" : "; --report FILE.html shows the pictures");
}

bool command_test(const options *chosen, problem *why)
{
    suite tests = {.chosen = chosen};
    bool ok = run(&tests, why);
    headless_close(&tests.gl);
    suite_free_cases(&tests);
    return ok;
}
