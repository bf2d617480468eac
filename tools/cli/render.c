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

typedef struct render_job {
    const options *chosen;
    struct scene scene;
    transfers fields;
    char *output;    /* NULL for no picture */
    bool has_frames; /* the output has a picture for each */
    video_format format;
    double duration;

    headless gl;
    struct world *world;
    struct capture capture;
    encoder frames;
    output_file stats;
    progress meter;
} render_job;

static bool plan_output(render_job *job, problem *why)
{
    const options *chosen = job->chosen;
    if (chosen->output) {
        job->output = strdup(chosen->output);
    } else if (chosen->dumps.count == 0 && !chosen->stats) {
        char *stem = path_stem(job->scene.path);
        job->output = stem ? string_format("%s.png", stem) : NULL;
        free(stem);
    } else {
        return true;
    }
    if (!job->output)
        return FAIL_MEMORY(why);

    bool is_video = video_is_named(job->output);
    job->has_frames = is_video || pattern_has_number(job->output);
    if (is_video)
        return video_check(job->output, &job->format, why);
    if (!path_ends_with(job->output, ".png"))
        return FAIL(why, EXIT_INPUT, "the output %s must end in .png, .mp4, .webm or .gif",
                    job->output);
    return pattern_check(job->output, why);
}

static bool plan(render_job *job, problem *why)
{
    const options *chosen = job->chosen;
    if (!scene_load(&job->scene, effects_schema(), chosen->operands.words[0], chosen->sets.words,
                    why))
        return false;
    const scene_settings *settings = settings_of(&job->scene);
    const int *size = options_size(chosen, &job->scene);
    job->format =
        (video_format){{size[0], size[1]}, chosen->fps, scene_is_transparent(&job->scene)};
    job->duration = options_duration(chosen, &job->scene);
    if (!transfers_plan(&job->fields, chosen, &job->scene, why) || !plan_output(job, why))
        return false;

    bool counts_frames = job->has_frames || chosen->stats || job->fields.any_per_frame;
    if (job->duration / settings->step > MOST_STEPS ||
        (counts_frames && job->duration * chosen->fps > MOST_FRAMES))
        return FAIL(why, EXIT_INPUT,
                    "%g s is too long a run: the limits are %g steps and %g frames", job->duration,
                    MOST_STEPS, MOST_FRAMES);
    if (scene_reads(&job->scene, chosen->stats) || same_file(chosen->stats, job->output))
        return FAIL(why, EXIT_INPUT, "%s is named twice, and --stats would overwrite it",
                    chosen->stats);
    if (scene_reads(&job->scene, job->output))
        return FAIL(why, EXIT_INPUT, "the scene reads %s, and the output would overwrite it",
                    job->output);
    return true;
}

static bool prepare(render_job *job, problem *why)
{
    const options *chosen = job->chosen;
    gl_request request = options_request(chosen, &job->scene);
    if (!headless_open(&job->gl, &request, why))
        return false;
    job->world = world_create(job->gl.context, &job->scene, why);
    if (!job->world || !transfers_load(&job->fields, job->world, why) ||
        (job->output &&
         !capture_create(&job->capture, job->world, job->format.size, chosen->supersample, why)))
        return false;

    if (!transfers_probe(&job->fields, why) || (job->output && !probe_pattern(job->output, why)) ||
        (chosen->stats && !output_open(&job->stats, chosen->stats, why)))
        return false;
    return !job->has_frames || encoder_open(&job->frames, job->output, &job->format,
                                            tarn_context_renderer(job->gl.context), why);
}

static bool run_until(render_job *job, double seconds, problem *why)
{
    double total = (double)world_steps_in(job->world, job->duration);
    for (int64_t steps = world_steps_in(job->world, fmin(seconds, job->duration));
         job->world->steps < steps;) {
        if (!world_step(job->world, why))
            return false;
        progress_update(&job->meter, (double)job->world->steps / total);
    }
    return true;
}

static bool pass_on_frame(render_job *job, problem *why)
{
    image frame = {0};
    if (capture_collect(&job->capture, &frame, why))
        return encoder_add(&job->frames, frame, why);
    free(frame.pixels);
    return false;
}

/* A frame is collected after the next has been started, so that its transfer overlaps the drawing.
 */
static bool run_frames(render_job *job, problem *why)
{
    double fps = job->chosen->fps;
    long long last = (long long)floor(job->duration * fps + 1e-6);
    for (long long frame = 0; frame <= last; frame++) {
        if (!run_until(job, (double)frame / fps, why) ||
            !transfers_dump(&job->fields, job->world, frame, why) ||
            (job->stats.stream && !stats_write(job->world, job->stats.stream, why)))
            return false;
        if (job->has_frames && (!capture_start(&job->capture, job->world, why) ||
                                (frame > 0 && !pass_on_frame(job, why))))
            return false;
    }
    return !job->has_frames || (pass_on_frame(job, why) && encoder_finish(&job->frames, why));
}

static bool save_picture(render_job *job, problem *why)
{
    image picture = {0};
    bool ok = capture_start(&job->capture, job->world, why) &&
              capture_collect(&job->capture, &picture, why) &&
              image_save(job->output, &picture, tarn_context_renderer(job->gl.context), why);
    free(picture.pixels);
    return ok;
}

static bool run(render_job *job, problem *why)
{
    options_announce(job->chosen, job->gl.context);
    job->meter = progress_start(job->chosen->quiet);
    if ((job->has_frames || job->stats.stream || job->fields.any_per_frame) &&
        !run_frames(job, why))
        return false;
    return run_until(job, job->duration, why) &&
           (!job->output || job->has_frames || save_picture(job, why)) &&
           transfers_dump(&job->fields, job->world, -1, why) &&
           (!job->stats.stream || output_commit(&job->stats, why));
}

bool command_render(const options *chosen, problem *why)
{
    render_job job = {.chosen = chosen};
    bool ok = plan(&job, why) && prepare(&job, why) && run(&job, why);
    progress_end(&job.meter);
    if (ok && job.output && !chosen->output && !chosen->quiet)
        fprintf(stderr, "tarn: wrote %s\n", job.output);

    encoder_close(&job.frames);
    output_discard(&job.stats);
    capture_destroy(&job.capture);
    world_destroy(job.world);
    headless_close(&job.gl);
    scene_free(&job.scene);
    free(job.output);
    return ok;
}
