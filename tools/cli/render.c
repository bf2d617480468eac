/* tarn render: runs a scene with no display. All input is checked before any output is touched. */
#include "cli/commands.h"
#include "cli/encoder.h"
#include "cli/progress.h"
#include "cli/schedule.h"
#include "cli/transfers.h"
#include "io/folder.h"
#include "platform/headless/headless.h"
#include "runtime/loop.h"
#include "runtime/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct render_job {
    const cli_options *options;
    struct scene scene;
    transfers fields;
    char *output;     /* NULL for no picture */
    bool has_frames;  /* the output has a picture for each */
    bool is_sequence; /* each in a file of its own */
    video_format format;
    schedule times;

    headless gl;
    struct world *world;
    struct capture capture;
    struct loop loop;
    long long next_recorded; /* the frame whose fields and figures are next */
    bool has_ended;
    encoder frames;
    output_file stats;
    progress meter;
} render_job;

static bool plan_output(render_job *job, problem *why)
{
    const cli_options *options = job->options;
    if (options->output) {
        job->output = strdup(options->output);
    } else if (options->dumps.count == 0 && !options->stats && !options->save_state) {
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
    job->is_sequence = !is_video && options->output && pattern_has_number(job->output);
    job->has_frames = is_video || job->is_sequence;
    job->format.depth = is_video             ? video_depth(job->output)
                        : options->depth > 0 ? IMAGE_16_BIT
                                             : IMAGE_8_BIT;
    if (is_video && options->depth >= 0)
        return FAIL(why, EXIT_INPUT,
                    "--bit-depth is for PNG files; of the videos, .mov has more than 8 bits");
    if (is_video)
        return video_check(job->output, &job->format, why);
    if (!path_ends_with(job->output, ".png"))
        return FAIL(why, EXIT_INPUT, "the output %s must end in .png, .mp4, .mov, .webm or .gif",
                    job->output);
    return !job->is_sequence || pattern_check(job->output, why);
}

static bool runs_by_frames(const render_job *job)
{
    return job->has_frames || job->options->stats || job->fields.any_per_frame;
}

static bool check_files(const render_job *job, problem *why)
{
    long long last = runs_by_frames(job) ? job->times.last : 0;
    const cli_options *options = job->options;
    file_plan files = {0};
    if (!same_file(options->load_state, options->save_state))
        file_plan_read(&files, "--load-state", options->load_state);
    file_plan_write(&files, "--save-state", options->save_state);
    if (job->is_sequence)
        file_plan_write_frames(&files, "the output", job->output, last);
    else
        file_plan_write(&files, "the output", job->output);
    file_plan_write(&files, "--stats", options->stats);
    transfers_list_files(&job->fields, &job->scene, last, &files);
    return file_plan_check(&files, why);
}

static bool check_clip_options(const render_job *job, problem *why)
{
    const cli_options *options = job->options;
    if (options->loop && !job->has_frames)
        return FAIL(why, EXIT_INPUT, "--loop needs an output with frames: a video, or a_%%04d.png");
    if (options->start >= 0 && !runs_by_frames(job))
        return FAIL(why, EXIT_INPUT,
                    "--start needs an output with frames; for one picture, give --time");
    return true;
}

static bool plan(render_job *job, problem *why)
{
    const cli_options *options = job->options;
    const char *name = options->operands.words[0];
    if (mesh_has_extension(name) || image_has_extension(name))
        return FAIL(why, EXIT_INPUT,
                    "%s is a %s, not a scene; open it with tarn play, or name it in a scene", name,
                    mesh_has_extension(name) ? "mesh" : "picture");
    if (!scene_load(&job->scene, effects_schema(), name, options->sets.words, why))
        return false;
    const int *size = options_size(options, &job->scene);
    job->format = (video_format){
        {size[0], size[1]}, options->fps, scene_is_transparent(&job->scene), IMAGE_8_BIT};
    return transfers_plan(&job->fields, options, &job->scene, why) && plan_output(job, why) &&
           options_check_length(options, &job->scene, runs_by_frames(job), why) &&
           check_clip_options(job, why) &&
           schedule_plan(&job->times, options, &job->scene, 0, why) && check_files(job, why);
}

static bool prepare_world(render_job *job, problem *why)
{
    const cli_options *options = job->options;
    gl_request request = options_request(options, &job->scene);
    if (!headless_open(&job->gl, &request, why))
        return false;
    job->world = world_create(job->gl.context, &job->scene, why);
    if (!job->world ||
        (options->load_state && !world_load_state_file(job->world, options->load_state, why)) ||
        !schedule_plan(&job->times, options, &job->scene, world_time(job->world), why))
        return false;
    job->next_recorded = job->times.first;
    if (job->has_frames && job->times.first > job->times.last)
        return FAIL(why, EXIT_INPUT,
                    "no frame is due: the first would be at %g s, and the run ends at %g",
                    schedule_time_of(&job->times, job->times.first), job->times.end);
    return transfers_load(&job->fields, job->world, why);
}

static bool make_folders(const render_job *job, problem *why)
{
    const char *paths[] = {job->output, job->options->stats, job->options->save_state};
    bool ok = true;
    for (int i = 0; i < COUNT_OF(paths) + job->fields.dump_count && ok; i++) {
        const char *path =
            i < COUNT_OF(paths) ? paths[i] : job->fields.dumps[i - COUNT_OF(paths)].path;
        /* A folder whose name may hold a frame number is left to the user. */
        ok =
            !path || path + strcspn(path, "%") < path_base_name(path) || folder_make_for(path, why);
    }
    return ok && check_files(job, why); /* again, now that all their spellings can be resolved */
}

static bool prepare_outputs(render_job *job, problem *why)
{
    const cli_options *options = job->options;
    bool has_sums = job->times.samples > 1 || options->loop;
    if (job->output && !(capture_create(&job->capture, job->world, job->format.size,
                                        options->supersample, job->format.depth, why) &&
                         (!has_sums || capture_reserve_sum(&job->capture, why))))
        return false;
    if (!make_folders(job, why) || !transfers_probe(&job->fields, why) ||
        (options->save_state && !output_probe(options->save_state, why)) ||
        (job->output && !(job->is_sequence ? probe_pattern : output_probe)(job->output, why)) ||
        (options->stats && !output_open(&job->stats, options->stats, why)))
        return false;
    return !job->has_frames ||
           encoder_open(&job->frames, job->output, &job->format, job->times.first,
                        tarn_context_renderer(job->gl.context), why);
}

/* A frame's fields and figures are those of the nearest step, and are never interpolated. */
static bool record_step(render_job *job, problem *why)
{
    const schedule *times = &job->times;
    struct world *world = job->world;
    for (; runs_by_frames(job) && job->next_recorded <= times->last; job->next_recorded++) {
        if (world_steps_in(world, schedule_time_of(times, job->next_recorded)) > world->steps)
            break;
        if (!transfers_dump(&job->fields, world, job->next_recorded, why) ||
            (job->stats.stream &&
             !(stats_write(world, job->stats.stream, why) && output_flush(&job->stats, why))))
            return false;
    }
    if (job->has_ended || world->steps < world_steps_in(world, times->end))
        return true;
    job->has_ended = true;
    return transfers_dump(&job->fields, world, -1, why) &&
           (!job->options->save_state ||
            world_save_state_file(world, job->options->save_state, why));
}

static bool run_until(render_job *job, int64_t steps, problem *why)
{
    while (job->world->steps < steps) {
        if (!world_step(job->world, why) || !record_step(job, why))
            return false;
        progress_update(&job->meter, fmin(world_time(job->world) / job->times.end, 1));
    }
    return true;
}

/* The shutter closes at `seconds`. */
static bool expose(render_job *job, double seconds, problem *why)
{
    const schedule *times = &job->times;
    float weight = 1 / (float)times->samples;
    for (int i = times->samples - 1; i >= 0; i--) {
        double moment = seconds - times->exposure * (i + 0.5) / times->samples;
        if (!run_until(job, world_steps_to_show(job->world, moment), why) ||
            !world_show_time(job->world, moment, why) ||
            !(job->loop.later ? loop_add(&job->loop, job->world, moment, &job->capture, weight, why)
                              : capture_add(&job->capture, job->world, weight, why)))
            return false;
    }
    capture_start(&job->capture);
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

static bool start_loop(render_job *job, problem *why)
{
    const schedule *times = &job->times;
    return run_until(job, world_steps_to_show(job->world, times->origin - times->exposure) - 1,
                     why) &&
           loop_create(&job->loop, job->world, times->origin, times->period, times->blend, why);
}

/* A frame is collected after the next has been started, so that its transfer overlaps the drawing.
 */
static bool save_frames(render_job *job, problem *why)
{
    const schedule *times = &job->times;
    if (times->period > 0 && !start_loop(job, why))
        return false;
    for (long long frame = times->first; frame <= times->last; frame++) {
        if (!expose(job, schedule_time_of(times, frame), why) ||
            (frame > times->first && !encode_frame(job, why)))
            return false;
    }
    return encode_frame(job, why) && encoder_finish(&job->frames, why);
}

static bool save_picture(render_job *job, problem *why)
{
    image picture = {0};
    bool ok = expose(job, job->times.end, why) && capture_collect(&job->capture, &picture, why) &&
              image_save(job->output, &picture, tarn_context_renderer(job->gl.context), why);
    free(picture.pixels);
    return ok;
}

static bool run(render_job *job, problem *why)
{
    int64_t steps = world_steps_in(job->world, job->times.end);
    options_announce(job->options, job->gl.context);
    EACH_PRESENT_EFFECT (effect, job->world) {
        if (effect->type->warn_of_cost && !job->options->quiet)
            effect->type->warn_of_cost(effect, steps - job->world->steps, stderr);
    }
    job->meter = progress_start(job->options->quiet);
    return record_step(job, why) &&
           (!job->output || (job->has_frames ? save_frames : save_picture)(job, why)) &&
           run_until(job, steps, why) && (!job->stats.stream || output_commit(&job->stats, why));
}

bool command_render(const cli_options *options, problem *why)
{
    render_job job = {.options = options};
    bool ok =
        plan(&job, why) && prepare_world(&job, why) && prepare_outputs(&job, why) && run(&job, why);
    progress_end(&job.meter);
    if (ok && job.output && !options->output && !options->quiet)
        fprintf(stderr, "tarn: wrote %s\n", job.output);

    encoder_close(&job.frames);
    output_discard(&job.stats);
    capture_destroy(&job.capture);
    loop_destroy(&job.loop);
    world_destroy(job.world);
    headless_close(&job.gl);
    scene_free(&job.scene);
    free(job.output);
    return ok;
}
