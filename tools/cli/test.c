/* tarn test: every scene is run, whatever happens to the others. */
#include "cli/commands.h"
#include "cli/suite/suite.h"
#include "io/output.h"
#include "platform/stopwatch.h"

const char *const VERDICT_NAMES[] = {"passed", "updated", "failed", "error"};

/* Returns the worst exit status. */
static exit_status run_cases(suite *all)
{
    exit_status worst = EXIT_DONE;
    for (test_case *it = all->cases; it < all->cases + all->count; it++) {
        double start = seconds_now();
        suite_run_case(all, it);
        it->seconds = seconds_now() - start;
        all->verdicts[it->verdict]++;
        worst = it->note.status > worst ? it->note.status : worst;
        if (it->verdict == VERDICT_ERROR)
            problem_print(&it->note);
        if (it->verdict != VERDICT_PASSED || !all->chosen->quiet)
            printf("%-8s%s: %s\n", VERDICT_NAMES[it->verdict], it->name, it->note.text);
        fflush(stdout);
    }
    return worst;
}

static bool run(suite *all, problem *why)
{
    const options *chosen = all->chosen;
    if (chosen->per_renderer && !chosen->update)
        return FAIL(why, EXIT_INPUT,
                    "--per-renderer goes with --update; a test finds such pictures by itself");
    /* So that neither can replace a scene or a picture. */
    if (chosen->junit && !path_ends_with(chosen->junit, ".xml"))
        return FAIL(why, EXIT_INPUT, "--junit is %s; it must end in .xml", chosen->junit);
    if (chosen->report && !path_ends_with(chosen->report, ".html"))
        return FAIL(why, EXIT_INPUT, "--report is %s; it must end in .html", chosen->report);
    if (!suite_find(all, why) || (chosen->junit && !output_probe(chosen->junit, why)) ||
        (chosen->report && !output_probe(chosen->report, why)))
        return false;

    exit_status worst = run_cases(all);
    int bad = all->verdicts[VERDICT_FAILED] + all->verdicts[VERDICT_ERROR];
    if (bad > 0 || !chosen->quiet)
        printf("%d passed, %d failed\n", all->count - bad, bad);
    if ((chosen->junit && !suite_write_junit(all, chosen->junit, why)) ||
        (chosen->report && !suite_write_html(all, chosen->report, why)))
        return false;
    return bad == 0 || FAIL(why, worst, "%d of %d scenes did not pass%s", bad, all->count,
                            chosen->report ? "" : "; --report FILE.html shows the pictures");
}

bool command_test(const options *chosen, problem *why)
{
    suite all = {.chosen = chosen};
    bool ok = run(&all, why);
    headless_close(&all.gl);
    suite_free_cases(&all);
    return ok;
}
