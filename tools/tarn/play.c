/* tarn play: the toy's main loop. */
#include "tarn/commands.h"

#if TARN_WINDOW

#include "platform/output.h"
#include "scene/capture.h"
#include "tarn/toy/toy.h"
#include "tarn/transfers.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define IDLE_WAIT 0.25 /* seconds between looks at the interrupt flag, while nothing moves */

typedef struct play {
    const options *chosen;
    scene source;
    int own_sections; /* the file's; those after them are the pointer's */
    transfers fields;
    tarn_clock clock;
    toy toy;
} play;

static volatile sig_atomic_t interrupted;

/* Ctrl-C closes the window as its button does, so a recording is not lost. */
static void note_interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

static bool plan(play *it, problem *why)
{
    const options *chosen = it->chosen;
    const char *name = chosen->operands.count ? chosen->operands.words[0] : "pond";
    if (!scene_load(&it->source, name, chosen->sets.words, why) ||
        !transfers_plan(&it->fields, chosen, &it->source, why))
        return false;
    it->own_sections = it->source.count;
    if (it->fields.any_per_frame)
        return FAIL(why, EXIT_INPUT,
                    "play dumps once, at its end; `tarn render` can dump each frame");
    if (chosen->record && chosen->loads.count > 0)
        return FAIL(why, EXIT_INPUT,
                    "--record cannot go with --load: a scene does not hold fields");
    if (chosen->record && file_exists(chosen->record))
        return FAIL(why, EXIT_INPUT, "%s exists, and a recording never replaces a file",
                    chosen->record);
    return transfers_probe(&it->fields, why) &&
           (!chosen->record || output_probe(chosen->record, why));
}

static bool open_toy(play *it, problem *why)
{
    gl_request request = options_request(it->chosen, &it->source);
    char *stem = path_stem(it->source.path);
    char *title = string_format("Tarn: %s", stem ? stem : "");
    bool ok = window_open(&it->toy.window, &request, title ? title : "Tarn",
                          options_size(it->chosen, &it->source), why);
    free(title);
    free(stem);
    if (!ok)
        return false;

    it->toy.source = &it->source;
    it->toy.world = world_create(it->toy.window.context, &it->source, why);
    if (!it->toy.world || !transfers_load(&it->fields, it->toy.world, why))
        return false;
    it->clock = tarn_clock_make(it->toy.world->step);
    toy_listen(&it->toy);
    options_announce(it->chosen, it->toy.window.context);
    if (!it->chosen->quiet)
        fputs("tarn: left drag adds dye, right drag stirs, middle drag orbits; `tarn play --help` "
              "has the keys\n",
              stderr);
    return true;
}

static bool has_ended(const play *it)
{
    const world *running = it->toy.world;
    return it->chosen->time >= 0 && running->steps >= world_steps_in(running, it->chosen->time);
}

static bool advance(play *it, double elapsed, problem *why)
{
    scene *source = &it->source;
    for (int due = tarn_clock_advance(&it->clock, elapsed); due > 0 && !has_ended(it); due--) {
        int first = source->count;
        if (!toy_add_events(&it->toy, why) ||
            !world_step(it->toy.world, source->sections + first, source->count - first, why))
            return false;
        if (!it->chosen->record)
            scene_truncate(source, it->own_sections);
    }
    return true;
}

static bool reset(play *it, problem *why)
{
    it->toy.wants_reset = false;
    it->toy.pointer.touch_count = 0;
    it->toy.pointer.on_liquid = false;
    scene_truncate(&it->source, it->own_sections);
    return world_reset(it->toy.world, why) && transfers_load(&it->fields, it->toy.world, why);
}

/* A failure is reported and the toy goes on. */
static void save_screenshot(play *it, const tarn_view *view)
{
    it->toy.wants_screenshot = false;
    char path[32];
    int number = 1;
    do {
        snprintf(path, sizeof path, "tarn-%03d.png", number++);
    } while (file_exists(path));

    image picture;
    problem why;
    if (capture_once(it->toy.world, &view->viewport[2], 1, &picture, &why) &&
        image_save(path, &picture, tarn_context_renderer(it->toy.window.context), &why))
        fprintf(stderr, "tarn: wrote %s\n", path);
    else
        problem_print(&why);
    free(picture.pixels);
}

static bool show(play *it, const tarn_view *view, problem *why)
{
    tarn_context *context = it->toy.window.context;
    if (it->toy.wants_screenshot)
        save_screenshot(it, view);
    tarn_context_begin(context);
    tarn_gpu_clear(context, &(gpu_field){.framebuffer = view->framebuffer});
    bool ok = world_draw(it->toy.world, view, why);
    tarn_context_end(context);
    glfwSwapBuffers(it->toy.window.handle);
    return ok;
}

static bool run(play *it, problem *why)
{
    struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);

    GLFWwindow *handle = it->toy.window.handle;
    double before = glfwGetTime();
    while (!glfwWindowShouldClose(handle) && !interrupted && !has_ended(it)) {
        tarn_view view = toy_view(&it->toy);
        bool hidden = view.viewport[2] < 1 || view.viewport[3] < 1 ||
                      glfwGetWindowAttrib(handle, GLFW_ICONIFIED);
        bool idle = hidden || it->toy.paused;
        double now = glfwGetTime();
        if ((it->toy.wants_reset && !reset(it, why)) || !advance(it, idle ? 0 : now - before, why))
            return false;
        before = now;
        if (!hidden && (!idle || it->toy.wants_redraw) && !show(it, &view, why))
            return false;
        it->toy.wants_redraw = false;
        if (idle)
            glfwWaitEventsTimeout(IDLE_WAIT);
        else
            glfwPollEvents();
    }
    /* What the pointer did just before the end still counts. */
    return it->toy.pointer.touch_count == 0 || advance(it, it->clock.step, why);
}

/* As a scene that ends where the toy did, seen as it last was. */
static bool save_recording(play *it, problem *why)
{
    const world *running = it->toy.world;
    scene_settings *settings = scene_params(&it->source, SECTION_SCENE);
    stage_camera *camera = scene_params(&it->source, SECTION_CAMERA);
    settings->duration = (double)running->steps * running->step;
    settings->backend = (int32_t)tarn_context_backend(running->context);
    if (camera)
        *camera = running->camera;
    memmove(settings->size, options_size(it->chosen, &it->source), sizeof settings->size);
    return scene_save(&it->source, it->chosen->record, why);
}

bool command_play(const options *chosen, problem *why)
{
    play *it = calloc(1, sizeof *it);
    if (!it)
        return FAIL_MEMORY(why);
    it->chosen = chosen;
    bool opened = plan(it, why) && open_toy(it, why);
    bool ok = opened && run(it, why) && transfers_dump(&it->fields, it->toy.world, -1, why);
    problem later;
    if (opened && chosen->record)
        ok = save_recording(it, ok ? why : &later) && ok;

    world_destroy(it->toy.world);
    window_close(&it->toy.window);
    scene_free(&it->source);
    free(it);
    return ok;
}

#else

bool command_play(const options *chosen, problem *why)
{
    (void)chosen;
    return FAIL(why, EXIT_MACHINE,
                "this tarn was built with no window (TARN_WINDOW=OFF); use `tarn render`");
}

#endif
