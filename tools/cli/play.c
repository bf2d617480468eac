/* tarn play: the toy, in a window. */
#include "cli/commands.h"

#if TARN_WINDOW

#include "cli/encoder.h"
#include "cli/transfers.h"
#include "io/output.h"
#include "platform/desktop/loop.h"
#include "runtime/state.h"

#include <stdlib.h>

struct play {
    const cli_options *options;
    transfers fields;
    struct window window;
    bool has_started;
};

static struct {
    struct toy *toy; /* NULL unless it is running */
    const cli_options *options;
} running;

/* Xlib calls exit(1) when its display goes away. The recording needs no GL, and can be saved. */
static void handle_lost_display(void)
{
    if (!running.toy)
        return;
    problem why = {0};
    if (!toy_save_recording(running.toy, &why))
        problem_print(&why);
    problem_set(&why, EXIT_MACHINE, "the display went away%s",
                running.options->dumps.count > 0 ? ", so --dump wrote nothing" : "");
    fflush(NULL);
    _Exit(problem_print(&why));
}

static bool plan(struct play *play, const struct scene *scene, problem *why)
{
    const cli_options *options = play->options;
    if (!transfers_plan(&play->fields, options, scene, why))
        return false;
    if (play->fields.any_per_frame)
        return FAIL(why, EXIT_INPUT,
                    "play dumps once, at its end; `tarn render` can dump each frame");
    if (options->record && options->loads.count > 0)
        return FAIL(why, EXIT_INPUT,
                    "--record cannot go with --load: a scene does not hold fields");
    if (options->record && file_exists(options->record))
        return FAIL(why, EXIT_INPUT, "%s exists, and a recording never replaces a file",
                    options->record);
    if (options->record && options->load_state)
        return FAIL(why, EXIT_INPUT,
                    "--record cannot go with --load-state; the key e records from any moment");
    file_plan files = {0};
    file_plan_read(&files, "--load-state", options->load_state);
    transfers_list_files(&play->fields, scene, 0, &files);
    file_plan_write(&files, "--record", options->record);
    return file_plan_check(&files, why) && transfers_probe(&play->fields, why) &&
           (!options->record || output_probe(options->record, why));
}

static void set_title(void *user, const char *scene)
{
    char *title = string_format("Tarn: %s", scene);
    glfwSetWindowTitle(((struct play *)user)->window.handle, title ? title : "Tarn");
    free(title);
}

static void toggle_full_screen(void *user)
{
    window_toggle_full_screen(&((struct play *)user)->window);
}

/* A reset goes back to the scene's start, and not to the state. */
static bool prepare_world(void *user, struct world *world, problem *why)
{
    struct play *play = user;
    const char *state = play->has_started ? NULL : play->options->load_state;
    play->has_started = true;
    return (!state || world_load_state_file(world, state, why)) &&
           transfers_load(&play->fields, world, why);
}

static void close_video(void *movie)
{
    encoder_close(movie);
    free(movie);
}

static void *open_video(const char *path, const int size[2], double fps, problem *why)
{
    const video_format format = {.size = {size[0], size[1]}, .fps = fps};
    encoder *movie = calloc(1, sizeof *movie);
    if (!movie)
        problem_set_out_of_memory(why);
    if (!movie || encoder_open(movie, path, &format, 0, NULL, why))
        return movie;
    close_video(movie);
    return NULL;
}

static bool add_frame(void *movie, image frame, problem *why)
{
    return encoder_add(movie, frame, why);
}

static bool finish_video(void *movie, problem *why)
{
    return encoder_finish(movie, why);
}

static const video_writer FFMPEG = {open_video, add_frame, finish_video, close_video};

static struct toy *start(struct play *play, problem *why)
{
    const cli_options *options = play->options;
    struct toy_scene *first = toy_scene_load(
        options->operands.count ? options->operands.words[0] : "pond", options->sets.words, why);
    if (!first)
        return NULL;
    gl_request request = options_request(options, toy_scene_source(first));
    const int *size = options_size(options, toy_scene_source(first));
    if (!plan(play, toy_scene_source(first), why) ||
        !window_open(&play->window, &request, "Tarn", size, why)) {
        toy_scene_close(first);
        return NULL;
    }
    options_announce(options, play->window.context);
    if (options->full_screen)
        window_toggle_full_screen(&play->window);
    desktop_begin(&play->window);
    world_precompile(play->window.context, toy_scene_source(first));
    desktop_compile_shaders(&play->window);

    bool transfers_fields = options->loads.count > 0 || options->dumps.count > 0;
    const toy_options settings = {.time = options->time,
                                  .scale = options->scale,
                                  .max_fps = options->max_fps,
                                  .is_scripted =
                                      options->time >= 0 || transfers_fields || options->load_state,
                                  .is_locked = options->record || transfers_fields,
                                  .full_quality = options->full_quality,
                                  .quiet = options->quiet,
                                  .guards_edits = true,
                                  .is_ambient = options->ambient,
                                  .clip_seconds = options->clip,
                                  .record = options->record,
                                  .record_size = {size[0], size[1]}};
    const toy_host host = {.context = play->window.context,
                           .refresh_rate = play->window.refresh_rate,
                           .controls = &TOY_INTERFACE,
                           .video = &FFMPEG,
                           .user = play,
                           .set_title = set_title,
                           .toggle_full_screen = toggle_full_screen,
                           .prepare_world = prepare_world};
    return toy_start(&settings, &host, first, why);
}

static bool run(struct play *play, struct toy *toy, problem *why)
{
    const cli_options *options = play->options;
    running.options = options;
    if (atexit(handle_lost_display) == 0)
        running.toy = toy;
    bool ok = desktop_run(&play->window, toy, why) && toy_finish(toy, why) &&
              transfers_dump(&play->fields, toy_world(toy), -1, why);
    running.toy = NULL;
    problem later;
    ok = toy_save_recording(toy, ok ? why : &later) && ok;
    if (ok && !options->quiet)
        fprintf(stderr, "tarn: %lld frames, %lld steps, %.2f MiB of GPU memory\n",
                (long long)toy_get_totals(toy).frames, (long long)toy_get_totals(toy).steps,
                (double)tarn_context_memory(play->window.context) / (1 << 20));
    return ok;
}

bool command_play(const cli_options *options, problem *why)
{
    struct play play = {.options = options};
    struct toy *toy = start(&play, why);
    bool ok = toy && run(&play, toy, why);
    toy_destroy(toy);
    desktop_end();
    window_close(&play.window);
    return ok;
}

#else

const char TOY_HELP[] = "  This tarn was built with no window.\n";

bool command_play(const cli_options *options, problem *why)
{
    (void)options;
    return FAIL(why, EXIT_MACHINE,
                "this tarn was built with no window (TARN_WINDOW=OFF); use `tarn render`");
}

#endif
