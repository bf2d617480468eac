/* Whole frames of scenes, particle liquid by its count, and what runs on the CPU. */
#include "bench/bench.h"
#include "core/numeric.h"
#include "core/random.h"
#include "platform/stopwatch.h"
#include "runtime/capture.h"
#include "runtime/effects/sph/sph.h"
#include "runtime/view.h"
#include "scene/settings.h"

#include <tarn/bottle.h>
#include <tarn/rain.h>
#include <tarn/sph.h>

#include <stdlib.h>

#define WARM_SECONDS 1.0
#define FRAGMENT_PARTICLES 50000 /* in a scene on that back end */
#define MAX_FRAGMENT_MILLIONS 0.25
#define DAM_BREAK_SECONDS 4.0

typedef struct scene_job {
    struct scene scene;
    struct world *world;
    struct capture capture;
} scene_job;

static void *object_of(const scene_job *job, const char *section)
{
    return world_object(job->world, schema_find(&job->scene.schema, section));
}

static bool step(void *user, problem *why)
{
    return world_step(((scene_job *)user)->world, why);
}

static bool frame(void *user, problem *why)
{
    scene_job *job = user;
    tarn_view view = tarn_view_defaults();
    view.framebuffer = job->capture.pixels.framebuffer;
    view.viewport[2] = job->capture.pixels.width;
    view.viewport[3] = job->capture.pixels.height;
    return step(job, why) && world_draw(job->world, &view, why);
}

static bool run_for(scene_job *job, double seconds, problem *why)
{
    bool ok = true;
    for (int64_t left = world_steps_in(job->world, seconds); left > 0 && ok; left--)
        ok = step(job, why);
    return ok;
}

static void finish(scene_job *job)
{
    capture_destroy(&job->capture);
    world_destroy(job->world);
    scene_free(&job->scene);
}

/* Frees the text. */
static bool start_from_text(scene_job *job, tarn_context *context, char *text, problem *why)
{
    file_bytes file = {text, text ? strlen(text) : 0};
    bool ok = (text || FAIL_MEMORY(why)) &&
              scene_parse(&job->scene, effects_schema(), "bench", &file, NULL, why) &&
              (job->world = world_create(context, &job->scene, why));
    free(file.bytes);
    return ok;
}

bool bench_scene(bench *session, const char *name, problem *why)
{
    int first = session->skips_fragment_scenes ? 1 : 0;
    bool ok = session->contexts[first] || FAIL(why, EXIT_MACHINE, "this GL has no compute shaders");
    for (int backend = first; backend < 2 && session->contexts[backend] && ok; backend++) {
        scene_job job = {0};
        ok = scene_load(&job.scene, effects_schema(), name, session->overrides, why) &&
             (job.world = world_prepare(session->contexts[backend], &job.scene, why));
        if (ok && backend == 0 && scene_first(&job.scene, &SPH_SECTION))
            sph_set_resolution(&job.world->live, FRAGMENT_PARTICLES);
        ok = ok && world_start(job.world, why);
        if (ok) {
            const int *pixels = settings_of(&job.scene)->size;
            char size[32];
            snprintf(size, sizeof size, "%dx%d", pixels[0], pixels[1]);
            bench_row row = {.subject = name, .size = size};
            ok = run_for(&job, WARM_SECONDS, why) &&
                 capture_create(&job.capture, job.world, pixels, 1, IMAGE_8_BIT, why);
            row.metric_name = object_of(&job, "rain") ? "drops" : NULL;
            row.metric = object_of(&job, "rain")
                             ? tarn_rain_shape(object_of(&job, "rain"), TARN_RAIN_DROPS).rows
                             : 0;
            ok = ok && bench_measure(session, session->contexts[backend], row, frame, &job, why);
        }
        finish(&job);
    }
    return ok;
}

/* The mean over the particles, at the worst of several moments. Reading them is not timed. */
static bool time_dam_break(bench *session, scene_job *job, bench_row row, size_t count,
                           problem *why)
{
    enum {
        PARTS = 8
    };
    tarn_context *context = job->world->context;
    float *density = malloc(count * sizeof *density);
    bool ok = (density || FAIL_MEMORY(why)) && world_reset(job->world, why);
    row = (bench_row){.subject = "dam break, a second",
                      .size = row.size,
                      .fastest = INFINITY,
                      .metric_name = "compression"};
    for (int part = 0; part < PARTS && ok; part++) {
        tarn_gpu_finish(context);
        double start = seconds_now();
        ok = run_for(job, DAM_BREAK_SECONDS / PARTS, why);
        tarn_gpu_finish(context);
        double cost = (seconds_now() - start) * PARTS / DAM_BREAK_SECONDS;
        row.median += cost / PARTS;
        row.fastest = fmin(row.fastest, cost);
        row.slowest = fmax(row.slowest, cost);

        double compression = 0;
        ok = ok && succeeded(tarn_sph_read(object_of(job, "sph"), TARN_SPH_DENSITY, density, count),
                             context, why);
        for (size_t i = 0; i < count && ok; i++)
            compression += fmax(density[i] / 1000.0 - 1, 0) / (double)count;
        row.metric = fmax(row.metric, compression);
    }
    row.bytes = (double)tarn_context_memory(context);
    if (ok)
        report_row(session, context, &row);
    free(density);
    return ok;
}

/* A block 5 m long and 2.5 m high in a tank 15 m long, and 10 m wide for each million. Under a
 * quarter of a million it stays 2.5 m wide, and the particles are larger. */
static bool time_particles(bench *session, tarn_context *context, double millions, problem *why)
{
    scene_job job = {0};
    bool ok = start_from_text(
                  &job, context,
                  string_format("[sph]\ntank = 15 5 %g\nspacing = %g\n[block]\nmax = 5 2.5 1000\n",
                                10 * fmax(millions, 0.25), 0.05 * cbrt(fmax(0.25 / millions, 1))),
                  why) &&
              run_for(&job, 0.5, why);
    if (ok) {
        char size[32];
        int count = tarn_sph_shape(object_of(&job, "sph"), TARN_SPH_DENSITY).rows;
        snprintf(size, sizeof size, "%d", count);
        bench_row row = {.subject = "sph step",
                         .size = size,
                         .metric_name = "substeps",
                         .metric = ceil(STEP / tarn_sph_get_stats(object_of(&job, "sph")).substep)};
        ok = bench_measure(session, context, row, step, &job, why) &&
             ((millions != 1 && millions != 0.05) ||
              time_dam_break(session, &job, row, (size_t)count, why));
    }
    finish(&job);
    return ok;
}

bool bench_particles(bench *session, double millions, problem *why)
{
    tarn_context *compute = session->contexts[1];
    return ((compute && millions > MAX_FRAGMENT_MILLIONS) ||
            time_particles(session, session->contexts[0], millions, why)) &&
           (!compute || time_particles(session, compute, millions, why));
}

/* The pane grows with the count, so that the drops are as crowded as in the shipped scene. */
static bool time_drops(bench *session, int thousands, problem *why)
{
    scene_job job = {0};
    bool ok = start_from_text(
        &job, session->contexts[0],
        string_format("[rain]\nsize = %g 0.144\nsoak_time = 30\nmax_drops = 1000000\n",
                      0.0345 * thousands),
        why);
    char size[32];
    snprintf(size, sizeof size, "%d",
             ok ? tarn_rain_shape(object_of(&job, "rain"), TARN_RAIN_DROPS).rows : 0);
    ok = ok &&
         bench_measure(session, session->contexts[0],
                       (bench_row){.subject = "rain step, drops", .size = size}, step, &job, why);
    finish(&job);
    return ok;
}

typedef struct shelf {
    tarn_bottle *bottles[100];
    int steps;
} shelf;

static bool shake(void *user, problem *why)
{
    (void)why;
    shelf *all = user;
    for (int i = 0; i < COUNT_OF(all->bottles); i++) {
        float time = (float)(all->steps % 3600 * STEP) + (float)i;
        float matrix[16];
        matrix_store(glms_rotate_z(
                         glms_translate_make(point3(0.03f * sinf(14 * time), 0.03f * sinf(9 * time),
                                                    0.01f * sinf(11 * time))),
                         sinf(2 * time)),
                     matrix);
        tarn_bottle_move(all->bottles[i], matrix);
        tarn_bottle_step(all->bottles[i], STEP);
    }
    all->steps++;
    return true;
}

static bool time_bottles(bench *session, problem *why)
{
    shelf all = {0};
    tarn_error error;
    bool ok = true;
    for (int i = 0; i < COUNT_OF(all.bottles) && ok; i++) {
        tarn_bottle_params params = tarn_bottle_defaults();
        params.shape = i % (TARN_VESSEL_WINE + 1);
        all.bottles[i] = tarn_bottle_create(session->contexts[0], &params, &error);
        ok = all.bottles[i] || FAIL_LIBRARY(why, &error);
    }
    for (int i = 0; i < STIRRED_STEPS && ok; i++)
        shake(&all, why);
    ok = ok && bench_measure(session, session->contexts[0],
                             (bench_row){.subject = "bottle step, shaken", .size = "100"}, shake,
                             &all, why);
    for (int i = 0; i < COUNT_OF(all.bottles); i++)
        tarn_bottle_destroy(all.bottles[i]);
    return ok;
}

bool bench_cpu(bench *session, problem *why)
{
    return time_drops(session, 5, why) && time_drops(session, 20, why) &&
           time_drops(session, 80, why) && time_bottles(session, why);
}
