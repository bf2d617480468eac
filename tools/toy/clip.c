#include "toy/clip.h"

#include "core/numeric.h"
#include "platform/stopwatch.h"
#include "renderer/renderer.h"

#include <stdlib.h>

#define MOST_PIXELS (1280 * 720)
#define MOST_SOFTWARE_PIXELS (640 * 360)
#define LONGEST_FRAME 1.0 /* seconds; the rest of a stall is left out */
#define NEVER INT64_MAX

void clip_create(struct clip *clip, tarn_context *context, const video_writer *writer,
                 double seconds)
{
    *clip = (struct clip){.writer = writer, .seconds = seconds, .pool = tarn_gpu_pool(context)};
}

static void release_frames(struct clip *clip)
{
    tarn_gpu_pool_release(&clip->pool);
    free(clip->frames);
    free(clip->ticks);
    clip->frames = NULL;
    clip->ticks = NULL;
    clip->size[0] = clip->size[1] = 0;
    clip->stored = 0;
    clip->is_reading = false;
}

void clip_destroy(struct clip *clip)
{
    for (int i = 0; i < OUTPUT_KINDS; i++) {
        if (clip->outputs[i].movie)
            clip->writer->close(clip->outputs[i].movie);
    }
    release_frames(clip);
}

bool clip_is_filming(const struct clip *clip)
{
    return clip->outputs[OUTPUT_FILM].movie && clip->outputs[OUTPUT_FILM].end_tick == NEVER;
}

bool clip_is_busy(const struct clip *clip)
{
    return clip->outputs[OUTPUT_CLIP].movie || clip->outputs[OUTPUT_FILM].movie;
}

bool clip_wants_frames(const struct clip *clip)
{
    return clip->writer && clip->seconds > 0;
}

static uint8_t *frame_at(const struct clip *clip, int64_t index)
{
    return clip->frames + (size_t)(index % clip->capacity) * clip->readback.bytes;
}

static int64_t tick_at(const struct clip *clip, int64_t index)
{
    return clip->ticks[index % clip->capacity];
}

static int64_t oldest(const struct clip *clip)
{
    return clip->stored > clip->capacity ? clip->stored - clip->capacity : 0;
}

/* The first tick that the ring has no frame for. */
static int64_t end_of_ring(const struct clip *clip)
{
    return clip->is_reading ? clip->tick : clip->tick + 1;
}

/* From YCoCg, as pack_clip.glsl lays it out. */
static void unpack(const uint8_t *frame, image *picture)
{
    size_t width = (size_t)picture->width;
    for (size_t y = 0; y < (size_t)picture->height; y++) {
        const uint8_t *luma = frame + y * width;
        const uint8_t *chroma = frame + ((size_t)picture->height + y / 2) * width;
        uint8_t(*row)[4] = picture->pixels + y * width;
        for (size_t x = 0; x < width; x++) {
            int orange = chroma[x / 2 * 2] - 128;
            int green = chroma[x / 2 * 2 + 1] - 128;
            row[x][0] = (uint8_t)clamp_int(luma[x] + orange - green, 0, 255);
            row[x][1] = (uint8_t)clamp_int(luma[x] + green, 0, 255);
            row[x][2] = (uint8_t)clamp_int(luma[x] - orange - green, 0, 255);
            row[x][3] = 255;
        }
    }
}

static bool can_write(const struct clip *clip, const clip_output *output, int64_t end)
{
    return output->movie && !output->has_failed && clip->stored > 0 &&
           output->next_tick < output->end_tick && output->next_tick < end;
}

static void write_frame(const struct clip *clip, clip_output *output)
{
    int64_t index = clip->stored - 1;
    while (index > oldest(clip) && tick_at(clip, index) > output->next_tick)
        index--;
    image picture;
    output->has_failed = !image_allocate(&picture, clip->size[0], clip->size[1], &output->why);
    if (output->has_failed)
        return;
    unpack(frame_at(clip, index), &picture);
    output->has_failed = !clip->writer->add(output->movie, picture, &output->why);
    output->next_tick++;
}

/* The frame that it replaces is written first, if a video is that far behind. */
static bool collect(struct clip *clip, problem *why)
{
    if (!clip->is_reading)
        return true;
    for (int i = 0; i < OUTPUT_KINDS && clip->stored >= clip->capacity; i++) {
        while (can_write(clip, &clip->outputs[i], tick_at(clip, oldest(clip) + 1)))
            write_frame(clip, &clip->outputs[i]);
    }
    tarn_context *context = clip->pool.context;
    clip->is_reading = false;
    clip->ticks[clip->stored % clip->capacity] = clip->tick;
    return succeeded(
        tarn_gpu_readback_collect(context, &clip->readback, frame_at(clip, clip->stored++)),
        context, why);
}

/* The size follows the window's, unless a video is being written. */
static bool prepare(struct clip *clip, const int window[2], problem *why)
{
    int most = tarn_gpu_is_software(clip->pool.context) ? MOST_SOFTWARE_PIXELS : MOST_PIXELS;
    double scale = fmin(sqrt(most / ((double)window[0] * window[1])), 1) + 1e-9;
    const int size[] = {4 * max_int((int)(scale * window[0]) / 4, 1),
                        2 * max_int((int)(scale * window[1]) / 2, 1)};
    if (clip_is_busy(clip) || (size[0] == clip->size[0] && size[1] == clip->size[1]))
        return true;
    release_frames(clip);
    tarn_gpu_add_shaders(clip->pool.context, renderer_shader_files);
    clip->packed = tarn_gpu_field(&clip->pool, "clip", size[0] / 4, size[1] / 2 * 3, GPU_RGBA8);
    clip->pack = tarn_gpu_kernel(&clip->pool, "renderer/pack_clip.glsl", NULL, GPU_RGBA8);
    clip->readback = tarn_gpu_readback(&clip->pool, "clip", &clip->packed);
    if (!succeeded(tarn_gpu_pool_check(&clip->pool), clip->pool.context, why))
        return false;
    memcpy(clip->size, size, sizeof size);
    clip->capacity = max_int((int)ceil(clip->seconds * CLIP_FPS), 2);
    clip->frames = calloc((size_t)clip->capacity, clip->readback.bytes);
    clip->ticks = calloc((size_t)clip->capacity, sizeof *clip->ticks);
    return (clip->frames && clip->ticks) ||
           FAIL(why, EXIT_MACHINE, "there is no memory for a clip of %g s", clip->seconds);
}

static void start_reading(struct clip *clip, const gpu_field *picture, const int window[2])
{
    float aspects = (float)(clip->size[0] * window[1]) / (float)(clip->size[1] * window[0]);
    tarn_gpu_run(clip->pack, &clip->packed,
                 GPU_INPUTS(GPU_TEXTURE("picture", picture->texture, GPU_LINEAR),
                            GPU_INTS("size", clip->size[0], clip->size[1]),
                            GPU_FLOATS("span", fminf(aspects, 1), fminf(1 / aspects, 1))));
    tarn_gpu_readback_start(clip->pool.context, &clip->readback, &clip->packed);
    clip->is_reading = true;
}

bool clip_add(struct clip *clip, const gpu_field *picture, const int window[2], double elapsed,
              problem *why)
{
    /* The quarter keeps the frames of a 60 Hz display clear of the ticks' boundaries. */
    clip->time += fmin(elapsed, LONGEST_FRAME);
    int64_t tick = (int64_t)(clip->time * CLIP_FPS + 0.25);
    tarn_context_begin(clip->pool.context);
    /* A frame is collected as late as it can be, so that it has arrived. */
    bool is_due = tick > clip->tick;
    bool ok = ((!is_due && elapsed > 0) || collect(clip, why)) && prepare(clip, window, why);
    if (ok && (is_due || (clip->stored == 0 && !clip->is_reading))) {
        clip->tick = tick;
        start_reading(clip, picture, window);
    }
    if (!ok) {
        for (int i = 0; i < OUTPUT_KINDS; i++) {
            clip->outputs[i].has_failed = true;
            clip->outputs[i].why = *why;
        }
        clip->seconds = 0;
        release_frames(clip);
    }
    tarn_context_end(clip->pool.context);
    return ok;
}

bool clip_start(struct clip *clip, clip_output_kind kind, const char *path, problem *why)
{
    clip_output *output = &clip->outputs[kind];
    if (output->movie)
        return FAIL(why, EXIT_INPUT, "%s is still being written", output->path);
    if (kind == OUTPUT_CLIP && (clip->stored == 0 || clip->seconds == 0))
        return FAIL(why, EXIT_INPUT, "no seconds have been kept for a clip; see --clip");
    *output = (clip_output){.first_tick = clip->tick, .end_tick = NEVER};
    if (kind == OUTPUT_CLIP) {
        output->end_tick = end_of_ring(clip);
        output->first_tick = tick_at(clip, oldest(clip));
        if (output->end_tick - output->first_tick > clip->capacity)
            output->first_tick = output->end_tick - clip->capacity;
    }
    output->next_tick = output->first_tick;
    snprintf(output->path, sizeof output->path, "%s", path);
    output->movie = clip->writer->open(output->path, clip->size, CLIP_FPS, why);
    return output->movie != NULL;
}

void clip_end_film(struct clip *clip)
{
    if (clip_is_filming(clip))
        clip->outputs[OUTPUT_FILM].end_tick = end_of_ring(clip);
}

static const clip_output *end_output(const struct clip *clip, clip_output *output)
{
    if (!output->has_failed && output->next_tick == output->first_tick)
        output->has_failed =
            !FAIL(&output->why, EXIT_INPUT, "the video ended before its first frame");
    output->has_failed = output->has_failed || !clip->writer->finish(output->movie, &output->why);
    clip->writer->close(output->movie);
    output->movie = NULL;
    return output;
}

const clip_output *clip_write(struct clip *clip, double seconds)
{
    for (clip_output *output = clip->outputs; output < clip->outputs + OUTPUT_KINDS; output++) {
        for (double deadline = seconds_now() + seconds;
             can_write(clip, output, end_of_ring(clip)) && seconds_now() < deadline;)
            write_frame(clip, output);
        if (output->movie && (output->has_failed || output->next_tick >= output->end_tick))
            return end_output(clip, output);
    }
    return NULL;
}
