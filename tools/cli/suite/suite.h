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
    test_case *cases;
    int count;
    int verdicts[VERDICT_COUNT];

    headless gl; /* kept while scenes ask for the same back end */
    tarn_backend backend;
    char renderer[128];
} suite;

/* find.c: the chosen scenes, in order of name. Free them even after a failure. */
bool suite_find(suite *tests, problem *why);
void suite_free_cases(suite *tests);

/* case.c: runs a scene, and sets its verdict and note. */
void suite_run_case(suite *tests, test_case *test);

/* reports.c */
bool suite_write_junit(const suite *tests, const char *path, problem *why);
bool suite_write_html(const suite *tests, const char *path, problem *why);

#endif
