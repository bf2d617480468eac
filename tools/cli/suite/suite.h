/* A folder of scenes, each tested against its stored picture. */
#ifndef TARN_CLI_SUITE_SUITE_H
#define TARN_CLI_SUITE_SUITE_H

#include "cli/options.h"
#include "io/files.h"
#include "platform/headless/headless.h"

typedef enum verdict {
    VERDICT_PASSED,
    VERDICT_UPDATED,
    VERDICT_FAILED,
    VERDICT_ERROR, /* it could not be run */
    VERDICT_COUNT
} verdict;

extern const char *const VERDICT_NAMES[VERDICT_COUNT];

enum {
    SHOWN_EXPECTED,
    SHOWN_ACTUAL,
    SHOWN_DIFF,
    SHOWN_COUNT
};

typedef struct test_case {
    char *path;
    char *name; /* its path within the folder, without .ini */
    verdict verdict;
    problem note;
    double seconds;
    file_bytes shown[SHOWN_COUNT]; /* PNG files for the report; some may have no bytes */
} test_case;

typedef struct suite {
    const options *chosen;
    test_case *cases; /* the first `count` are run; the rest are outside the filters or the shard */
    int count, found;
    int verdicts[VERDICT_COUNT];

    headless gl; /* kept while scenes ask for the same back end */
    tarn_backend backend;
    char renderer[128];
} suite;

/* find.c: the chosen scenes, in order of name. Free them even after a failure. */
bool suite_find(suite *tests, problem *why);
void suite_free_cases(suite *tests);

/* stored.c: NAME.RENDERER.png if there is one or it is asked for, and else NAME.png. Free it. */
char *suite_stored_path(const suite *tests, const test_case *test);

/* Refuses a run that would write over a scene, a file that any scene reads, or its own output. */
bool suite_check_files(suite *tests, problem *why);

/* case.c: `scene` may be NULL. */
bool suite_open_gl(suite *tests, const struct scene *scene, problem *why);

/* Runs a scene, and sets its verdict and note. */
void suite_run_case(suite *tests, test_case *test);

/* reports.c */
bool suite_write_junit(const suite *tests, const char *path, problem *why);
bool suite_write_html(const suite *tests, const char *path, problem *why);

#endif
