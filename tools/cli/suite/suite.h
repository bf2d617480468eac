/* Scenes, each tested against its stored pictures: one at each checkpoint, and one at the end. */
#ifndef TARN_CLI_SUITE_SUITE_H
#define TARN_CLI_SUITE_SUITE_H

#include "cli/options.h"
#include "io/file_plan.h"
#include "io/folder.h"
#include "platform/headless/headless.h"

#define RENDERER_NAME_SIZE 128

typedef enum verdict {
    VERDICT_PASSED,
    VERDICT_UPDATED,
    VERDICT_FAILED,
    VERDICT_ERROR, /* it could not be run */
    VERDICT_COUNT
} verdict;

typedef enum artifact_kind {
    ARTIFACT_EXPECTED,
    ARTIFACT_ACTUAL,
    ARTIFACT_DIFF,
    ARTIFACT_COUNT
} artifact_kind;

extern const char *const VERDICT_NAMES[VERDICT_COUNT];
extern const char *const ARTIFACT_NAMES[ARTIFACT_COUNT];

typedef struct artifact {
    file_bytes png; /* no bytes if there is none, or once they are not needed */
    char *path;     /* in the folder of results; or NULL */
    uint32_t checksum;
} artifact;

/* Of one picture. */
typedef struct test_result {
    char checkpoint[MAX_CHECKPOINT_NAME + 2]; /* "@NAME", or "" at the end */
    verdict verdict;
    problem note;
    double seconds;
    artifact artifacts[ARTIFACT_COUNT];
} test_result;

typedef struct test_case {
    char *path;
    char *name; /* its path from the folder that holds all that was asked for, without .ini */
    char *absolute_name; /* the same from the root */
    int order;           /* among those that match the filters */

    uint32_t checksum;     /* of its text */
    name_list checkpoints; /* as in a result, so the last is "" */
    name_list inputs;      /* the files that it may read */

    char renderer[RENDERER_NAME_SIZE];
    test_result *results;
    int result_count, result_capacity;
} test_case;

typedef struct suite {
    const cli_options *options;
    test_case *cases; /* the first `count` are run; the rest are outside the filters or the shard */
    int count, found, capacity;
    name_list pictures;  /* the PNG files among the scenes */
    name_list overrides; /* of loaded results: see results_overrides */
    name_list orphans;   /* those of them that were stored for a scene that is gone */

    headless gl; /* kept while scenes ask for the same back end */
    tarn_backend backend;
    char renderer[RENDERER_NAME_SIZE];
} suite;

#define EACH_CASE(test, tests) \
    for (test_case *test = (tests)->cases; test < (tests)->cases + (tests)->count; test++)

#define EACH_RESULT(result, test)                                                                \
    for (test_result *result = (test)->results; result < (test)->results + (test)->result_count; \
         result++)

/* suite.c: these two give zeros at the end of a list, or NULL. */
test_case *suite_add_case(suite *tests, problem *why);
test_result *suite_add_result(test_case *test, problem *why);
void suite_free_results(test_case *test);
void suite_free(suite *tests);
void suite_count_verdicts(const suite *tests, int counts[VERDICT_COUNT]);

/* find.c: every scene in the operands, in order of name. */
bool suite_find(suite *tests, problem *why);

/* scan.c: fills in what a scene's text says, without loading it. */
bool suite_scan(test_case *test, const word_list *overrides, problem *why);

/* select.c: moves those that the filters and the shard choose to the front. */
bool suite_select(suite *tests, problem *why);

/* Whether the filters choose that picture of a scene. */
bool suite_selects(const suite *tests, const test_case *test, const char *checkpoint);

/* stored.c: NAME@CHECKPOINT.RENDERER.png if there is one or it is asked for, and else without the
 * renderer. Free it. */
char *suite_stored_path(const suite *tests, const char *scene_path, const char *checkpoint,
                        const char *renderer);

/* Adds what every scene reads, also those that are not run. */
void suite_plan_inputs(const suite *tests, file_plan *files);
bool suite_find_orphans(suite *tests, problem *why);

/* Stores a result's actual picture as `path`, and puts what that replaced in its note. */
bool suite_store(const char *path, test_result *result, problem *why);

/* case.c: `scene` may be NULL. */
bool suite_open_gl(suite *tests, const struct scene *scene, problem *why);

/* Runs a scene and adds its results, in which a failure is a verdict. It writes no file. */
bool suite_run_case(suite *tests, test_case *test, problem *why);

/* jobs.c: runs every chosen scene. With several jobs, `finish` is called from several threads. */
bool suite_run(suite *tests, void (*finish)(const suite *tests, test_case *test), problem *why);

/* The other end: runs the scenes that standard input names. */
bool suite_serve(suite *tests, problem *why);

/* accept.c */
bool suite_accept(suite *tests, problem *why);

/* junit.c, html.c */
bool suite_write_junit(const suite *tests, const char *path, problem *why);
bool suite_write_html(const suite *tests, const char *path, problem *why);

#endif
