/* Video files, made by the ffmpeg program from frames sent down a pipe. No shell is involved. */
#ifndef TARN_IO_VIDEO_H
#define TARN_IO_VIDEO_H

#include "io/image.h"
#include "io/output.h"
#include "platform/os/process.h"

typedef struct video {
    output_file file;
    FILE *log;
    os_process encoder;
} video;

typedef struct video_format {
    int size[2];
    double fps;
    bool transparent;
    image_depth depth; /* of the frames: 8 or 16 bits */
} video_format;

bool video_is_named(const char *path);

/* The depth of frame that the file's type is best made from. */
image_depth video_depth(const char *path);

/* Checks that the file's type can hold the format. */
bool video_check(const char *path, const video_format *format, problem *why);

bool video_open(video *movie, const char *path, const video_format *format, problem *why);
bool video_write(video *movie, const image *frame, problem *why);

/* Renames the file into place if ffmpeg succeeds. */
bool video_commit(video *movie, problem *why);

/* Safe on a zeroed or closed video. */
void video_discard(video *movie);

#endif
