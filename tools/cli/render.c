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

typedef struct render_job {
    const options *chosen;
    struct scene scene;
    transfers fields;
    char *output;     /* NULL for no picture */
    bool has_frames;  /* the output has a picture for each */
    bool is_sequence; /* each in a file of its own */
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
    /* In a name that comes from the scene's, a percent sign is just itself. */
    job->is_sequence = !is_video && chosen->output && pattern_has_number(job->output);
    job->has_frames = is_video || job->is_sequence;
    job->format.depth = is_video            ? video_depth(job->output)
                        : chosen->depth > 0 ? IMAGE_16_BIT
                                            : IMAGE_8_BIT;
    if (is_video && chosen->depth >= 0)
        return FAIL(why, EXIT_INPUT,
                    "--depth is for PNG files; of the videos, .mov has more than 8 bits");
    if (is_video)
        return video_check(job->output, &job->format, why);
    if (!path_ends_with(job->output, ".png"))
        return FAIL(why, EXIT_INPUT, "the output %s must end in .png, .mp4, .mov, .webm or .gif",
                    job->output);
    return !job->is_sequence || pattern_check(job->output, why);
}

static long long last_frame(const render_job *job)
{
    return (long long)floor(job->duration * job->chosen->fps + 1e-6);
}

static bool runs_by_frames(const render_job *job)
{
    return job->has_frames || job->chosen->stats || job->fields.any_per_frame;
}

static bool check_files(const render_job *job, problem *why)
{
    long long last = runs_by_frames(job) ? last_frame(job) : 0;
    file_plan files = {0};
    if (job->is_sequence)
        file_plan_write_frames(&files, "the output", job->output, last);
    else
        file_plan_write(&files, "the output", job->output);
    file_plan_write(&files, "--stats", job->chosen->stats);
    transfers_list_files(&job->fields, &job->scene, last, &files);
    return file_plan_check(&files, why);
}

static bool plan(render_job *job, problem *why)
{
    const options *chosen = job->chosen;
    const char *name = chosen->operands.words[0];
    if (mesh_has_extension(name) || image_has_extension(name))
        return FAIL(why, EXIT_INPUT,
                    "%s is a %s, not a scene; open it with tarn play, or name it in a scene", name,
                    mesh_has_extension(name) ? "mesh" : "picture");
    if (!scene_load(&job->scene, effects_schema(), name, chosen->sets.words, why))
        return false;
    const int *size = options_size(chosen, &job->scene);
    job->format = (video_format){
        {size[0], size[1]}, chosen->fps, scene_is_transparent(&job->scene), IMAGE_8_BIT};
    job->duration = options_duration(chosen, &job->scene);
    return transfers_plan(&job->fields, chosen, &job->scene, why) && plan_output(job, why) &&
           options_check_length(chosen, &job->scene, runs_by_frames(job), why) &&
           check_files(job, why);
}

static bool prepare(render_job *job, problem *why)
{
    const options *chosen = job->chosen;
    gl_request request = options_request(chosen, &job->scene);
    if (!headless_open(&job->gl, &request, why))
        return false;
    job->world = world_create(job->gl.context, &job->scene, why);
    if (!job->world || !transfers_load(&job->fields, job->world, why) ||
        (job->output && !capture_create(&job->capture, job->world, job->format.size,
                                        chosen->supersample, job->format.depth, why)))
        return false;

    if (!transfers_probe(&job->fields, why) ||
        (job->output && !(job->is_sequence ? probe_pattern : output_probe)(job->output, why)) ||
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

static bool encode_frame(render_job *job, problem *why)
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
    for (long long frame = 0; frame <= last_frame(job); frame++) {
        if (!run_until(job, (double)frame / fps, why) ||
            !transfers_dump(&job->fields, job->world, frame, why) ||
            (job->stats.stream &&
             !(stats_write(job->world, job->stats.stream, why) && output_flush(&job->stats, why))))
            return false;
        if (job->has_frames && (!capture_start(&job->capture, job->world, why) ||
                                (frame > 0 && !encode_frame(job, why))))
            return false;
    }
    return !job->has_frames || (encode_frame(job, why) && encoder_finish(&job->frames, why));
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
    EACH_PRESENT_EFFECT (effect, job->world) {
        if (effect->type->warn_of_cost && !job->chosen->quiet)
            effect->type->warn_of_cost(effect, world_steps_in(job->world, job->duration), stderr);
    }
    job->meter = progress_start(job->chosen->quiet);
    if (runs_by_frames(job) && !run_frames(job, why))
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
