/* tarn-bench: the time of a fluid's step or a scene's frame, and of each pass in it. */
#include "bench/bench.h"
#include "platform/headless.h"
#include "scene/capture.h"
#include "scene/value.h"

#include <stdlib.h>
#include <string.h>

#define STIRRED_SECONDS 0.5 /* before timing: fields of zeros can run faster than real ones */

static const char USAGE[] =
    "Usage: tarn-bench [fragment|compute] [section.key=value]... [N|SCENE]...\n\n"
    "For a number, times the step of a stirred fluid with N x N cells of velocity and of dye, and\n"
    "otherwise default settings. For a scene, times its step, and its picture at its own size.\n"
    "Without a back end it runs each that the device has.\n\n"
    "Example: tarn-bench compute 1024 2048 pond\n";

typedef struct request {
    const char *subjects[64], *overrides[64];
    int subject_count, override_count;
    tarn_backend backend;
} request;

typedef struct subject {
    world *running;
    gpu_field picture;
} subject;

static bool step(void *user, problem *why)
{
    return world_step(((subject *)user)->running, NULL, 0, why);
}

static bool draw(void *user, problem *why)
{
    subject *it = user;
    tarn_view view = tarn_view_defaults();
    view.framebuffer = it->picture.framebuffer;
    view.viewport[2] = it->picture.width;
    view.viewport[3] = it->picture.height;
    return world_draw(it->running, &view, why);
}

static bool report(subject *it, const char *name, const char *what, bench_work work, problem *why)
{
    tarn_context *context = it->running->context;
    measurement result;
    if (!measure(context, work, it, &result, why))
        return false;
    printf("%s %s, %s: %.3f ms (%.3f to %.3f), %.3f ms to submit, %.1f MiB\n", name, what,
           tarn_context_backend(context) == TARN_BACKEND_COMPUTE ? "compute" : "fragment",
           1e3 * result.median, 1e3 * result.least, 1e3 * result.most, 1e3 * result.cpu,
           (double)tarn_context_memory(context) / (1 << 20));
    for (const gpu_timing *pass = result.passes; pass < result.passes + result.pass_count; pass++)
        printf("    %-40s %3d x %9.3f ms\n", pass->name, pass->calls, 1e3 * pass->seconds);
    fflush(stdout);
    return true;
}

static bool load_subject(scene *source, const char *name, bool is_grid, const request *asked,
                         problem *why)
{
    if (!is_grid)
        return scene_load(source, name, asked->overrides, why);
    file_bytes file = {string_format("[fluid]\ngrid = %s %s\ndye_grid = %s %s\nstir = 1\n", name,
                                     name, name, name),
                       0};
    if (!file.bytes)
        return FAIL_MEMORY(why);
    file.size = strlen(file.bytes);
    bool ok = scene_parse(source, name, &file, asked->overrides, why);
    free(file.bytes);
    return ok;
}

static bool time_picture(subject *it, const char *name, problem *why)
{
    const scene_settings *settings = scene_params(it->running->scene, SECTION_SCENE);
    capture camera;
    bool ok = capture_create(&camera, it->running, settings->size, 1, why);
    it->picture = camera.pixels;
    ok = ok && report(it, name, "picture", draw, why);
    capture_destroy(&camera);
    return ok;
}

static bool time_subject(tarn_context *context, const char *name, const request *asked,
                         problem *why)
{
    double number = 0;
    bool is_grid = number_parse(name, &number);
    scene source = {0};
    subject it = {load_subject(&source, name, is_grid, asked, why)
                      ? world_create(context, &source, why)
                      : NULL,
                  {0}};
    bool ok = it.running != NULL;
    while (ok && it.running->steps < world_steps_in(it.running, STIRRED_SECONDS))
        ok = step(&it, why);
    ok = ok && report(&it, name, "step", step, why) && (is_grid || time_picture(&it, name, why));
    world_destroy(it.running);
    scene_free(&source);
    return ok;
}

static bool time_backend(const request *asked, tarn_backend backend, problem *why)
{
    headless gl;
    if (!headless_open(&gl, &(gl_request){.device = DEVICE_BEST, .backend = backend}, why))
        return backend == TARN_BACKEND_COMPUTE && asked->backend == TARN_BACKEND_AUTO;
    printf("%s, %s\n", tarn_context_renderer(gl.context), tarn_context_gl_version(gl.context));
    bool ok = true;
    for (int i = 0; i < asked->subject_count && ok; i++)
        ok = time_subject(gl.context, asked->subjects[i], asked, why);
    headless_close(&gl);
    return ok;
}

int main(int argc, char **argv)
{
    request asked = {.subjects = {"256"}};
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] == '-' || argc > 64) {
            bool is_help = strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0;
            fputs(USAGE, is_help ? stdout : stderr);
            return is_help ? EXIT_DONE : EXIT_INPUT;
        }
        if (strcmp(argv[i], "fragment") == 0 || strcmp(argv[i], "compute") == 0)
            asked.backend = argv[i][0] == 'f' ? TARN_BACKEND_FRAGMENT : TARN_BACKEND_COMPUTE;
        else if (strchr(argv[i], '='))
            asked.overrides[asked.override_count++] = argv[i];
        else
            asked.subjects[asked.subject_count++] = argv[i];
    }
    asked.subject_count += asked.subject_count == 0;

    problem why = {0};
    bool ok = (asked.backend == TARN_BACKEND_COMPUTE ||
               time_backend(&asked, TARN_BACKEND_FRAGMENT, &why)) &&
              (asked.backend == TARN_BACKEND_FRAGMENT ||
               time_backend(&asked, TARN_BACKEND_COMPUTE, &why));
    return ok ? EXIT_DONE : problem_print(&why);
}
