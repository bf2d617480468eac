/* Videos of what the toy shows. The last seconds are always kept in memory, as 4:2:0 frames that
 * are read back without waiting. A clip writes those, and a film writes them as they come. */
#ifndef TARN_TOY_CLIP_H
#define TARN_TOY_CLIP_H

#include "gpu/gpu.h"
#include "io/image.h"

#define CLIP_FPS 30
#define CLIP_NAME_SIZE 32

/* The platform's encoder. */
typedef struct video_writer {
    void *(*open)(const char *path, const int size[2], double fps, problem *why);
    bool (*add)(void *movie, image frame, problem *why); /* it takes the pixels */
    bool (*finish)(void *movie, problem *why);
    void (*close)(void *movie); /* and discards it, unless it was finished */
} video_writer;

typedef enum clip_output_kind {
    OUTPUT_CLIP,
    OUTPUT_FILM,
    OUTPUT_KINDS
} clip_output_kind;

/* Ticks count the video's frames. */
typedef struct clip_output {
    void *movie; /* NULL unless it is being written */
    char path[CLIP_NAME_SIZE];
    int64_t first_tick, next_tick, end_tick;
    bool has_failed;
    problem why;
} clip_output;

struct clip {
    const video_writer *writer;
    double seconds; /* to keep */

    gpu_pool pool;
    gpu_field packed;
    gpu_program *pack;
    gpu_readback readback;
    int size[2];
    double time;
    int64_t tick;    /* of the newest frame, which may be on its way */
    bool is_reading; /* so it is */

    /* A ring. Each frame shows from its tick until the next one's. */
    uint8_t *frames;
    int64_t *ticks;
    int capacity;
    int64_t stored; /* ever */

    clip_output outputs[OUTPUT_KINDS];
};

/* With no writer it never does anything. */
void clip_create(struct clip *clip, tarn_context *context, const video_writer *writer,
                 double seconds);
void clip_destroy(struct clip *clip);

bool clip_is_filming(const struct clip *clip);
bool clip_is_busy(const struct clip *clip);
bool clip_wants_frames(const struct clip *clip);

/* Takes a finished picture of a window of that size, `elapsed` seconds after the last. After a
 * failure it keeps no more seconds. */
bool clip_add(struct clip *clip, const gpu_field *picture, const int window[2], double elapsed,
              problem *why);

/* For a film, add a picture first. */
bool clip_start(struct clip *clip, clip_output_kind kind, const char *path, problem *why);
void clip_end_film(struct clip *clip);

/* Writes for about that many seconds, with no GL call. Returns an output that has just ended, well
 * or badly, or NULL. */
const clip_output *clip_write(struct clip *clip, double seconds);

#endif
