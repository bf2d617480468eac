#include "cli/encoder.h"

#include "core/numeric.h"

#include <stdlib.h>
#include <unistd.h>

bool encoder_open(encoder *it, const char *path, const video_format *format, const char *renderer,
                  problem *why)
{
    *it = (encoder){.path = path, .renderer = renderer, .is_video = video_is_named(path)};
    /* A video's frames must go down the pipe in order. */
    it->job_count =
        it->is_video ? 1 : min_int(max_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1), MOST_ENCODERS);
    return !it->is_video || video_open(&it->movie, path, format, why);
}

static void *encode(void *argument)
{
    encoder_job *job = argument;
    encoder *it = job->owner;
    if (it->is_video) {
        job->ok = video_write(&it->movie, &job->frame, &job->why);
    } else {
        char *path = pattern_fill(it->path, job->number);
        job->ok =
            path ? image_save(path, &job->frame, it->renderer, &job->why) : FAIL_MEMORY(&job->why);
        free(path);
    }
    return NULL;
}

/* `why` may be NULL. */
static bool wait_for(encoder_job *job, problem *why)
{
    if (!job->frame.pixels)
        return true;
    pthread_join(job->thread, NULL);
    free(job->frame.pixels);
    job->frame.pixels = NULL;
    if (!job->ok && why)
        *why = job->why;
    return job->ok;
}

bool encoder_add(encoder *it, image frame, problem *why)
{
    encoder_job *job = &it->jobs[it->frames % it->job_count];
    if (wait_for(job, why)) {
        *job = (encoder_job){.owner = it, .frame = frame, .number = it->frames++};
        if (pthread_create(&job->thread, NULL, encode, job) == 0)
            return true;
        job->frame.pixels = NULL;
        problem_set(why, EXIT_MACHINE, "cannot start a thread");
    }
    free(frame.pixels);
    return false;
}

bool encoder_finish(encoder *it, problem *why)
{
    for (int i = 0; i < it->job_count; i++) {
        if (!wait_for(&it->jobs[i], why))
            return false;
    }
    return !it->is_video || video_commit(&it->movie, why);
}

void encoder_close(encoder *it)
{
    for (int i = 0; i < it->job_count; i++)
        wait_for(&it->jobs[i], NULL);
    video_discard(&it->movie);
}
