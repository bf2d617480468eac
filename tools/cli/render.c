/* tarn render: runs a scene with no display. All input is checked before any output is touched. */
#include "cli/commands.h"
#include "cli/encoder.h"
#include "cli/progress.h"
#include "cli/transfers.h"
#include "platform/headless/headless.h"
#include "runtime/capture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_STEPS 1e12
#define MOST_FRAMES 1e8

typedef struct render {
    const options *chosen;
    scene source;
    transfers fields;
    char *output;    /* NULL for no picture */
    bool has_frames; /* the output has a picture for each */
    video_format format;
    double duration;

    headless gl;
    world *world;
    capture camera;
    encoder frames;
    output_file stats;
    progress meter;
} render;

static bool plan_output(render *it, problem *why)
{
    const options *chosen = it->chosen;
    if (chosen->output) {
        it->output = strdup(chosen->output);
    } else if (chosen->dumps.count == 0 && !chosen->stats) {
        char *stem = path_stem(it->source.path);
        it->output = stem ? string_format("%s.png", stem) : NULL;
        free(stem);
    } else {
        return true;
    }
    if (!it->output)
        return FAIL_MEMORY(why);

    bool is_video = video_is_named(it->output);
    it->has_frames = is_video || pattern_has_number(it->output);
    if (is_video)
        return video_check(it->output, &it->format, why);
    if (!path_ends_with(it->output, ".png"))
        return FAIL(why, EXIT_INPUT, "the output %s must end in .png, .mp4, .webm or .gif",
                    it->output);
    return pattern_check(it->output, why);
}

static bool plan(render *it, problem *why)
{
    const options *chosen = it->chosen;
    if (!scene_load(&it->source, chosen->operands.words[0], chosen->sets.words, why))
        return false;
    const scene_settings *settings = scene_params(&it->source, SECTION_SCENE);
    const int *size = options_size(chosen, &it->source);
    it->format = (video_format){{size[0], size[1]}, chosen->fps, scene_is_transparent(&it->source)};
    it->duration = options_duration(chosen, &it->source);
    if (!transfers_plan(&it->fields, chosen, &it->source, why) || !plan_output(it, why))
        return false;

    bool counts_frames = it->has_frames || chosen->stats || it->fields.any_per_frame;
    if (it->duration / settings->step > MOST_STEPS ||
        (counts_frames && it->duration * chosen->fps > MOST_FRAMES))
        return FAIL(why, EXIT_INPUT,
                    "%g s is too long a run: the limits are %g steps and %g frames", it->duration,
                    MOST_STEPS, MOST_FRAMES);
    if (scene_reads(&it->source, chosen->stats) || same_file(chosen->stats, it->output))
        return FAIL(why, EXIT_INPUT, "%s is named twice, and --stats would overwrite it",
                    chosen->stats);
    if (scene_reads(&it->source, it->output))
        return FAIL(why, EXIT_INPUT, "the scene reads %s, and the output would overwrite it",
                    it->output);
    return true;
}

static bool prepare(render *it, problem *why)
{
    const options *chosen = it->chosen;
    gl_request request = options_request(chosen, &it->source);
    if (!headless_open(&it->gl, &request, why))
        return false;
    it->world = world_create(it->gl.context, &it->source, why);
    if (!it->world || !transfers_load(&it->fields, it->world, why) ||
        (it->output &&
         !capture_create(&it->camera, it->world, it->format.size, chosen->supersample, why)))
        return false;

    if (!transfers_probe(&it->fields, why) || (it->output && !probe_pattern(it->output, why)) ||
        (chosen->stats && !output_open(&it->stats, chosen->stats, why)))
        return false;
    return !it->has_frames || encoder_open(&it->frames, it->output, &it->format,
                                           tarn_context_renderer(it->gl.context), why);
}

static bool run_until(render *it, double seconds, problem *why)
{
    double total = (double)world_steps_in(it->world, it->duration);
    for (int64_t steps = world_steps_in(it->world, fmin(seconds, it->duration));
         it->world->steps < steps;) {
        if (!world_step(it->world, NULL, 0, why))
            return false;
        progress_update(&it->meter, (double)it->world->steps / total);
    }
    return true;
}

static bool pass_on_frame(render *it, problem *why)
{
    image frame = {0};
    if (capture_collect(&it->camera, &frame, why))
        return encoder_add(&it->frames, frame, why);
    free(frame.pixels);
    return false;
}

/* A frame is collected after the next has been started, so that its transfer overlaps the drawing.
 */
static bool run_frames(render *it, problem *why)
{
    double fps = it->chosen->fps;
    long long last = (long long)floor(it->duration * fps + 1e-6);
    for (long long frame = 0; frame <= last; frame++) {
        if (!run_until(it, (double)frame / fps, why) ||
            !transfers_dump(&it->fields, it->world, frame, why) ||
            (it->stats.stream && !stats_write(it->world, it->stats.stream, why)))
            return false;
        if (it->has_frames &&
            (!capture_start(&it->camera, it->world, why) || (frame > 0 && !pass_on_frame(it, why))))
            return false;
    }
    return !it->has_frames || (pass_on_frame(it, why) && encoder_finish(&it->frames, why));
}

static bool save_picture(render *it, problem *why)
{
    image picture = {0};
    bool ok = capture_start(&it->camera, it->world, why) &&
              capture_collect(&it->camera, &picture, why) &&
              image_save(it->output, &picture, tarn_context_renderer(it->gl.context), why);
    free(picture.pixels);
    return ok;
}

static bool run(render *it, problem *why)
{
    options_announce(it->chosen, it->gl.context);
    it->meter = progress_start(it->chosen->quiet);
    if ((it->has_frames || it->stats.stream || it->fields.any_per_frame) && !run_frames(it, why))
        return false;
    return run_until(it, it->duration, why) &&
           (!it->output || it->has_frames || save_picture(it, why)) &&
           transfers_dump(&it->fields, it->world, -1, why) &&
           (!it->stats.stream || output_commit(&it->stats, why));
}

bool command_render(const options *chosen, problem *why)
{
    render it = {.chosen = chosen};
    bool ok = plan(&it, why) && prepare(&it, why) && run(&it, why);
    progress_end(&it.meter);
    if (ok && it.output && !chosen->output && !chosen->quiet)
        fprintf(stderr, "tarn: wrote %s\n", it.output);

    encoder_close(&it.frames);
    output_discard(&it.stats);
    capture_destroy(&it.camera);
    world_destroy(it.world);
    headless_close(&it.gl);
    scene_free(&it.source);
    free(it.output);
    return ok;
}
