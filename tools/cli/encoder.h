/* Compresses and writes frames on other threads, while the next ones are drawn. */
#ifndef TARN_CLI_ENCODER_H
#define TARN_CLI_ENCODER_H

#include "io/video.h"
#include "platform/os/system.h"

#define MAX_ENCODERS 8

typedef struct encoder_job {
    struct encoder *owner;
    os_thread *thread;
    image frame; /* it has pixels while the thread runs */
    long long number;
    bool ok;
    problem why;
} encoder_job;

typedef struct encoder {
    const char *path, *renderer;
    bool is_video;
    video movie;
    encoder_job jobs[MAX_ENCODERS];
    int job_count;
    long long frames; /* the next one's number */
} encoder;

/* `path` names a video, or PNG files with a frame number. Close it even after a failure. */
bool encoder_open(encoder *writer, const char *path, const video_format *format,
                  long long first_number, const char *renderer, problem *why);

/* Takes ownership of the frame's pixels. A failure may be an earlier frame's. */
bool encoder_add(encoder *writer, image frame, problem *why);

/* Waits for every frame, and commits a video. */
bool encoder_finish(encoder *writer, problem *why);

/* Safe on a zeroed encoder. */
void encoder_close(encoder *writer);

#endif
