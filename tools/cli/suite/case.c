/* One scene against its stored pictures. */
#include "cli/difference.h"
#include "cli/suite/results.h"
#include "platform/stopwatch.h"
#include "runtime/capture.h"

#include <stdlib.h>
#include <string.h>

typedef struct case_run {
    suite *tests;
    test_case *test;
    struct scene scene;
    struct world *world;
    double start_time;
} case_run;

/* Where a picture is taken. */
typedef struct capture_point {
    const char *name; /* "" at the end */
    double time;
    const picture_limits *limits; /* or NULL */
    int ordinal;
} capture_point;

bool suite_open_gl(suite *tests, const struct scene *scene, problem *why)
{
    gl_request request = options_request(tests->options, scene);
    if (tests->gl.context && request.backend == tests->backend)
        return true;
    headless_close(&tests->gl);
    tests->backend = request.backend;
    if (!headless_open(&tests->gl, &request, why))
        return false;
    if (!tests->renderer[0] && !tests->options->is_worker)
        options_announce(tests->options, tests->gl.context);
    snprintf(tests->renderer, sizeof tests->renderer, "%s",
             tarn_context_renderer(tests->gl.context));
    return true;
}

static void add_renderer_hint(const char *path, const char *driver, problem *note)
{
    char stored[RENDERER_NAME_SIZE];
    image_read_renderer(path, stored, sizeof stored);
    size_t used = strlen(note->text);
    if (stored[0] && strcmp(stored, driver) != 0)
        snprintf(
            note->text + used, sizeof note->text - used,
            ". The likely cause is the renderer: the picture was stored on %s, and this is %s; "
            "--update --per-renderer keeps one for each",
            stored, driver);
}

static verdict compare(const case_run *run, const capture_point *at, const char *stored,
                       image pictures[ARTIFACT_COUNT], test_result *result)
{
    const cli_options *options = run->tests->options;
    problem *note = &result->note;
    file_bytes *file = &result->artifacts[ARTIFACT_EXPECTED].png;
    image *expected = &pictures[ARTIFACT_EXPECTED];
    image *actual = &pictures[ARTIFACT_ACTUAL];
    if (!file_exists(stored)) {
        problem_set(note, EXIT_DIFFERENT, "%s is missing; --update stores it", stored);
        return VERDICT_FAILED;
    }
    if (!file_read(stored, MAX_IMAGE_FILE, file, note) ||
        !image_decode(stored, *file, expected, note) ||
        !difference_match_profiles(expected, actual, note))
        return options->update || note->status == EXIT_INPUT ? VERDICT_FAILED : VERDICT_ERROR;

    picture_limits limits = difference_limits(options, at->limits);
    difference found = difference_measure(expected, actual, &limits);
    note->status = found.passes ? EXIT_DONE : EXIT_DIFFERENT;
    difference_describe(&found, note->text, sizeof note->text);
    if (!found.passes && found.same_size && !options->update)
        add_renderer_hint(stored, run->tests->renderer, note);
    if (found.passes && !options->report && !results_keep_all(options))
        return VERDICT_PASSED;
    if (!difference_draw(expected, actual, &limits, &pictures[ARTIFACT_DIFF], note) ||
        !image_encode(&pictures[ARTIFACT_DIFF], NULL, &result->artifacts[ARTIFACT_DIFF].png, note))
        return VERDICT_ERROR;
    return found.passes ? VERDICT_PASSED : VERDICT_FAILED;
}

static verdict evaluate(const case_run *run, const capture_point *at,
                        image pictures[ARTIFACT_COUNT], test_result *result)
{
    const char *driver = run->tests->renderer;
    problem *note = &result->note;
    char *stored = suite_stored_path(run->tests, run->test->path, result->checkpoint, driver);
    bool ok = stored ? !scene_reads(&run->scene, stored) ||
                           FAIL(note, EXIT_INPUT,
                                "the scene reads %s, which is also the name of its stored picture: "
                                "rename one",
                                stored)
                     : FAIL_MEMORY(note);
    verdict found = ok ? compare(run, at, stored, pictures, result) : VERDICT_ERROR;
    bool keeps_artifacts = found == VERDICT_FAILED || result->artifacts[ARTIFACT_DIFF].png.bytes;
    if (keeps_artifacts && !image_encode(&pictures[ARTIFACT_ACTUAL], driver,
                                         &result->artifacts[ARTIFACT_ACTUAL].png, note))
        found = VERDICT_ERROR;
    if (!keeps_artifacts) {
        free(result->artifacts[ARTIFACT_EXPECTED].png.bytes);
        result->artifacts[ARTIFACT_EXPECTED].png = (file_bytes){0};
    }
    free(stored);
    return found;
}

static bool run_to(case_run *run, const capture_point *at, image *picture, problem *why)
{
    const cli_options *options = run->tests->options;
    while (run->world->steps < world_steps_in(run->world, at->time)) {
        if (!world_step(run->world, why))
            return false;
    }
    return capture_once(run->world, options_size(options, &run->scene), options->supersample,
                        picture, why);
}

static void record_duration(case_run *run, test_result *result)
{
    double now = seconds_now();
    result->seconds = now - run->start_time;
    run->start_time = now;
}

/* Once the scene cannot go on, the pictures that are left are errors for the same reason. */
static bool take_pictures(case_run *run, const capture_point *points, int count, problem *why)
{
    problem cause;
    bool runs = true;
    for (const capture_point *at = points; at < points + count; at++) {
        char checkpoint[sizeof run->test->results->checkpoint];
        snprintf(checkpoint, sizeof checkpoint, "%s%s", *at->name ? "@" : "", at->name);
        if (!suite_selects(run->tests, run->test, checkpoint))
            continue;
        test_result *result = suite_add_result(run->test, why);
        if (!result)
            return false;
        memcpy(result->checkpoint, checkpoint, sizeof checkpoint);
        image pictures[ARTIFACT_COUNT] = {{0}};
        runs = runs && run_to(run, at, &pictures[ARTIFACT_ACTUAL], &cause);
        result->verdict = runs ? evaluate(run, at, pictures, result) : VERDICT_ERROR;
        if (!runs)
            result->note = cause;
        for (int i = 0; i < ARTIFACT_COUNT; i++)
            free(pictures[i].pixels);
        record_duration(run, result);
    }
    return true;
}

static int compare_points(const void *first, const void *second)
{
    const capture_point *a = first;
    const capture_point *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time) : a->ordinal - b->ordinal;
}

/* In order of time. --time leaves out the checkpoints that come after it. */
static bool list_capture_points(case_run *run, capture_point points[MAX_CHECKPOINTS + 1],
                                int *count, problem *why)
{
    const cli_options *options = run->tests->options;
    double end = options_duration(options, &run->scene);
    for (const checkpoint_section *section = scene_first(&run->scene, &CHECKPOINT_SECTION); section;
         section = section->base.next) {
        if (section->params.at <= end)
            points[(*count)++] = (capture_point){section->base.name, section->params.at,
                                                 &section->limits, section->base.ordinal};
        else if (options->time < 0)
            return REFUSE(&run->scene, &section->base, "at", why,
                          "[checkpoint %s] is at %g s, and the scene's duration is %g s",
                          section->base.name, section->params.at, end);
    }
    qsort(points, (size_t)*count, sizeof *points, compare_points);
    const test_section *test_limits = scene_first(&run->scene, &TEST_SECTION);
    points[(*count)++] = (capture_point){"", end, test_limits ? &test_limits->params : NULL, 0};
    return true;
}

bool suite_run_case(suite *tests, test_case *test, problem *why)
{
    case_run run = {.tests = tests, .test = test, .start_time = seconds_now()};
    capture_point points[MAX_CHECKPOINTS + 1];
    int count = 0;
    problem note;
    bool started =
        scene_load(&run.scene, effects_schema(), test->path, tests->options->sets.words, &note) &&
        options_check_length(tests->options, &run.scene, false, &note) &&
        list_capture_points(&run, points, &count, &note) &&
        suite_open_gl(tests, &run.scene, &note) &&
        (run.world = world_create(tests->gl.context, &run.scene, &note));
    memcpy(test->renderer, tests->renderer, sizeof test->renderer);

    test_result *error = started ? NULL : suite_add_result(test, why);
    if (error) {
        *error = (test_result){.verdict = VERDICT_ERROR, .note = note};
        record_duration(&run, error);
    }
    bool ok = started ? take_pictures(&run, points, count, why) : error != NULL;
    world_destroy(run.world);
    scene_free(&run.scene);
    return ok;
}
