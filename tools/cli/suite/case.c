/* One scene against its stored picture. */
#include "cli/difference.h"
#include "cli/suite/suite.h"
#include "runtime/capture.h"

#include <stdlib.h>
#include <string.h>

typedef struct trial {
    suite *tests;
    test_case *test;
    struct scene scene;
    char *stored;
    image pictures[SHOWN_COUNT];
} trial;

static bool choose_stored(trial *run, problem *why)
{
    run->stored = suite_stored_path(run->tests, run->test);
    if (!run->stored)
        return FAIL_MEMORY(why);
    return !scene_reads(&run->scene, run->stored) ||
           FAIL(why, EXIT_INPUT,
                "the scene reads %s, which is also the name of its stored picture: rename one",
                run->stored);
}

bool suite_open_gl(suite *tests, const struct scene *scene, problem *why)
{
    gl_request request = options_request(tests->chosen, scene);
    if (tests->gl.context && request.backend == tests->backend)
        return true;
    headless_close(&tests->gl);
    tests->backend = request.backend;
    if (!headless_open(&tests->gl, &request, why))
        return false;
    if (!tests->renderer[0])
        options_announce(tests->chosen, tests->gl.context);
    snprintf(tests->renderer, sizeof tests->renderer, "%s",
             tarn_context_renderer(tests->gl.context));
    return true;
}

static bool render(trial *run, problem *why)
{
    const options *chosen = run->tests->chosen;
    struct world *world = world_create(run->tests->gl.context, &run->scene, why);
    bool ok = world != NULL;
    while (ok && world->steps < world_steps_in(world, options_duration(chosen, &run->scene)))
        ok = world_step(world, why);
    ok = ok && capture_once(world, options_size(chosen, &run->scene), chosen->supersample,
                            &run->pictures[SHOWN_ACTUAL], why);
    world_destroy(world);
    return ok;
}

static void add_renderer_hint(const trial *run, problem *note)
{
    char stored[128];
    image_read_renderer(run->stored, stored, sizeof stored);
    size_t used = strlen(note->text);
    if (stored[0] && strcmp(stored, run->tests->renderer) != 0)
        snprintf(
            note->text + used, sizeof note->text - used,
            ". The likely cause is the renderer: the picture was stored on %s, and this is %s; "
            "--update --per-renderer keeps one for each",
            stored, run->tests->renderer);
}

static verdict compare_with_stored(trial *run, problem *note)
{
    image *pictures = run->pictures;
    if (!file_exists(run->stored)) {
        problem_set(note, EXIT_DIFFERENT, "%s is missing; --update stores it", run->stored);
        return VERDICT_FAILED;
    }
    if (!image_load(run->stored, &pictures[SHOWN_EXPECTED], note) ||
        !difference_match_profiles(&pictures[SHOWN_EXPECTED], &pictures[SHOWN_ACTUAL], note))
        return run->tests->chosen->update ? VERDICT_FAILED : VERDICT_ERROR;

    picture_limits limits = difference_limits(run->tests->chosen, &run->scene);
    difference found =
        difference_measure(&pictures[SHOWN_EXPECTED], &pictures[SHOWN_ACTUAL], &limits);
    if (!difference_draw(&pictures[SHOWN_EXPECTED], &pictures[SHOWN_ACTUAL], &limits,
                         &pictures[SHOWN_DIFF], note))
        return VERDICT_ERROR;
    note->status = found.passes ? EXIT_DONE : EXIT_DIFFERENT;
    difference_describe(&found, note->text, sizeof note->text);
    if (!found.passes && found.same_size)
        add_renderer_hint(run, note);
    return found.passes ? VERDICT_PASSED : VERDICT_FAILED;
}

static verdict update(const trial *run, problem *note)
{
    if (!image_save(run->stored, &run->pictures[SHOWN_ACTUAL], run->tests->renderer, note))
        return VERDICT_ERROR;
    problem_set(note, EXIT_DONE, "stored %s", run->stored);
    return VERDICT_UPDATED;
}

static bool keep_for_report(const image *picture, file_bytes *png, problem *why)
{
    FILE *stream = open_memstream(&png->bytes, &png->size);
    bool ok = stream ? image_write(stream, picture, NULL, why) : FAIL_MEMORY(why);
    return (!stream || fclose(stream) == 0 || FAIL_MEMORY(why)) && ok;
}

void suite_run_case(suite *tests, test_case *test)
{
    trial run = {.tests = tests, .test = test};
    problem *note = &test->note;
    bool ran =
        scene_load(&run.scene, effects_schema(), test->path, tests->chosen->sets.words, note) &&
        options_check_length(tests->chosen, &run.scene, false, note) &&
        suite_open_gl(tests, &run.scene, note) && choose_stored(&run, note) && render(&run, note);
    test->verdict = ran ? compare_with_stored(&run, note) : VERDICT_ERROR;
    if (test->verdict == VERDICT_FAILED && tests->chosen->update)
        test->verdict = update(&run, note);

    for (int i = 0; i < SHOWN_COUNT; i++) {
        if (ran && tests->chosen->report && run.pictures[i].pixels &&
            !keep_for_report(&run.pictures[i], &test->shown[i], note))
            test->verdict = VERDICT_ERROR;
        free(run.pictures[i].pixels);
    }
    free(run.stored);
    scene_free(&run.scene);
}
