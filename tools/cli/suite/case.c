/* One scene against its stored pictures. */
#include "cli/difference.h"
#include "cli/suite/results.h"
#include "platform/stopwatch.h"
#include "runtime/capture.h"

#include <stdlib.h>
#include <string.h>

typedef struct trial {
    suite *tests;
    test_case *test;
    struct scene scene;
    struct world *world;
    double lap_start;
} trial;

/* Where a picture is taken. */
typedef struct stop {
    const char *name; /* "" at the end */
    double time;
    const picture_limits *limits; /* or NULL */
    int ordinal;
} stop;

bool suite_open_gl(suite *tests, const struct scene *scene, problem *why)
{
    gl_request request = options_request(tests->chosen, scene);
    if (tests->gl.context && request.backend == tests->backend)
        return true;
    headless_close(&tests->gl);
    tests->backend = request.backend;
    if (!headless_open(&tests->gl, &request, why))
        return false;
    if (!tests->renderer[0] && !tests->chosen->is_worker)
        options_announce(tests->chosen, tests->gl.context);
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

static verdict compare(const trial *run, const stop *at, const char *stored,
                       image pictures[SHOWN_COUNT], test_result *result)
{
    const options *chosen = run->tests->chosen;
    problem *note = &result->note;
    file_bytes *file = &result->shown[SHOWN_EXPECTED].png;
    image *expected = &pictures[SHOWN_EXPECTED];
    image *actual = &pictures[SHOWN_ACTUAL];
    if (!file_exists(stored)) {
        problem_set(note, EXIT_DIFFERENT, "%s is missing; --update stores it", stored);
        return VERDICT_FAILED;
    }
    if (!file_read(stored, MAX_IMAGE_FILE, file, note) ||
        !image_decode(stored, *file, expected, note) ||
        !difference_match_profiles(expected, actual, note))
        return chosen->update || note->status == EXIT_INPUT ? VERDICT_FAILED : VERDICT_ERROR;

    picture_limits limits = difference_limits(chosen, at->limits);
    difference found = difference_measure(expected, actual, &limits);
    note->status = found.passes ? EXIT_DONE : EXIT_DIFFERENT;
    difference_describe(&found, note->text, sizeof note->text);
    if (!found.passes && found.same_size && !chosen->update)
        add_renderer_hint(stored, run->tests->renderer, note);
    if (found.passes && !chosen->report && !results_keep_all(chosen))
        return VERDICT_PASSED;
    if (!difference_draw(expected, actual, &limits, &pictures[SHOWN_DIFF], note) ||
        !image_encode(&pictures[SHOWN_DIFF], NULL, &result->shown[SHOWN_DIFF].png, note))
        return VERDICT_ERROR;
    return found.passes ? VERDICT_PASSED : VERDICT_FAILED;
}

static verdict judge(const trial *run, const stop *at, image pictures[SHOWN_COUNT],
                     test_result *result)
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
    bool is_shown = found == VERDICT_FAILED || result->shown[SHOWN_DIFF].png.bytes;
    if (is_shown &&
        !image_encode(&pictures[SHOWN_ACTUAL], driver, &result->shown[SHOWN_ACTUAL].png, note))
        found = VERDICT_ERROR;
    if (!is_shown) {
        free(result->shown[SHOWN_EXPECTED].png.bytes);
        result->shown[SHOWN_EXPECTED].png = (file_bytes){0};
    }
    free(stored);
    return found;
}

static bool run_to(trial *run, const stop *at, image *picture, problem *why)
{
    const options *chosen = run->tests->chosen;
    while (run->world->steps < world_steps_in(run->world, at->time)) {
        if (!world_step(run->world, why))
            return false;
    }
    return capture_once(run->world, options_size(chosen, &run->scene), chosen->supersample, picture,
                        why);
}

static void end_lap(trial *run, test_result *result)
{
    double now = seconds_now();
    result->seconds = now - run->lap_start;
    run->lap_start = now;
}

/* Once the scene cannot go on, the pictures that are left are errors for the same reason. */
static bool take_pictures(trial *run, const stop *stops, int count, problem *why)
{
    problem cause;
    bool runs = true;
    for (const stop *at = stops; at < stops + count; at++) {
        char checkpoint[sizeof run->test->results->checkpoint];
        snprintf(checkpoint, sizeof checkpoint, "%s%s", *at->name ? "@" : "", at->name);
        if (!suite_wants(run->tests, run->test, checkpoint))
            continue;
        test_result *result = suite_add_result(run->test, why);
        if (!result)
            return false;
        memcpy(result->checkpoint, checkpoint, sizeof checkpoint);
        image pictures[SHOWN_COUNT] = {{0}};
        runs = runs && run_to(run, at, &pictures[SHOWN_ACTUAL], &cause);
        result->verdict = runs ? judge(run, at, pictures, result) : VERDICT_ERROR;
        if (!runs)
            result->note = cause;
        for (int i = 0; i < SHOWN_COUNT; i++)
            free(pictures[i].pixels);
        end_lap(run, result);
    }
    return true;
}

static int compare_stops(const void *first, const void *second)
{
    const stop *a = first;
    const stop *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time) : a->ordinal - b->ordinal;
}

/* In order of time. --time leaves out the checkpoints that come after it. */
static bool list_stops(trial *run, stop stops[MAX_CHECKPOINTS + 1], int *count, problem *why)
{
    const options *chosen = run->tests->chosen;
    double end = options_duration(chosen, &run->scene);
    for (const checkpoint_section *point = scene_first(&run->scene, &CHECKPOINT_SECTION); point;
         point = point->base.next) {
        if (point->params.at <= end)
            stops[(*count)++] =
                (stop){point->base.name, point->params.at, &point->limits, point->base.ordinal};
        else if (chosen->time < 0)
            return REFUSE(&run->scene, &point->base, "at", why,
                          "[checkpoint %s] is at %g s, and the scene's duration is %g s",
                          point->base.name, point->params.at, end);
    }
    qsort(stops, (size_t)*count, sizeof *stops, compare_stops);
    const test_section *section = scene_first(&run->scene, &TEST_SECTION);
    stops[(*count)++] = (stop){"", end, section ? &section->params : NULL, 0};
    return true;
}

bool suite_run_case(suite *tests, test_case *test, problem *why)
{
    trial run = {.tests = tests, .test = test, .lap_start = seconds_now()};
    stop stops[MAX_CHECKPOINTS + 1];
    int count = 0;
    problem note;
    bool started =
        scene_load(&run.scene, effects_schema(), test->path, tests->chosen->sets.words, &note) &&
        options_check_length(tests->chosen, &run.scene, false, &note) &&
        list_stops(&run, stops, &count, &note) && suite_open_gl(tests, &run.scene, &note) &&
        (run.world = world_create(tests->gl.context, &run.scene, &note));
    memcpy(test->renderer, tests->renderer, sizeof test->renderer);

    test_result *error = started ? NULL : suite_add_result(test, why);
    if (error) {
        *error = (test_result){.verdict = VERDICT_ERROR, .note = note};
        end_lap(&run, error);
    }
    bool ok = started ? take_pictures(&run, stops, count, why) : error != NULL;
    world_destroy(run.world);
    scene_free(&run.scene);
    return ok;
}
