#include "cli/encoder.h"

#include "core/numeric.h"

#include <stdlib.h>

bool encoder_open(encoder *writer, const char *path, const video_format *format,
                  long long first_number, const char *renderer, problem *why)
{
    *writer = (encoder){.path = path,
                        .renderer = renderer,
                        .is_video = video_is_named(path),
                        .frames = first_number};
    /* A video's frames must go down the pipe in order. */
    writer->job_count = writer->is_video ? 1 : min_int(os_processor_count(), MAX_ENCODERS);
    return !writer->is_video || video_open(&writer->movie, path, format, why);
}

static void encode(void *argument)
{
    encoder_job *job = argument;
    encoder *writer = job->owner;
    if (writer->is_video) {
        job->ok = video_write(&writer->movie, &job->frame, &job->why);
    } else {
        char *path = pattern_fill(writer->path, job->number);
        job->ok = path ? image_save(path, &job->frame, writer->renderer, &job->why)
                       : FAIL_MEMORY(&job->why);
        free(path);
    }
}

/* `why` may be NULL. */
static bool wait_for(encoder_job *job, problem *why)
{
    if (!job->frame.pixels)
        return true;
    os_thread_join(job->thread);
    free(job->frame.pixels);
    job->frame.pixels = NULL;
    if (!job->ok && why)
        *why = job->why;
    return job->ok;
}

bool encoder_add(encoder *writer, image frame, problem *why)
{
    encoder_job *job = &writer->jobs[writer->frames % writer->job_count];
    if (wait_for(job, why)) {
        *job = (encoder_job){.owner = writer, .frame = frame, .number = writer->frames++};
        job->thread = os_thread_start(encode, job);
        if (job->thread)
            return true;
        job->frame.pixels = NULL;
        problem_set(why, EXIT_MACHINE, "cannot start a thread");
    }
    free(frame.pixels);
    return false;
}

bool encoder_finish(encoder *writer, problem *why)
{
    for (int i = 0; i < writer->job_count; i++) {
        if (!wait_for(&writer->jobs[i], why))
            return false;
    }
    return !writer->is_video || video_commit(&writer->movie, why);
}

void encoder_close(encoder *writer)
{
    for (int i = 0; i < writer->job_count; i++)
        wait_for(&writer->jobs[i], NULL);
    video_discard(&writer->movie);
}
