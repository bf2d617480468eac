/* Pictures in memory, and their files. */
#ifndef TARN_IO_IMAGE_H
#define TARN_IO_IMAGE_H

#include "io/files.h"

#include <stdio.h>

#define MAX_IMAGE_FILE (512u << 20)
#define MAX_PANORAMA_WIDTH 8192
#define MAX_IMAGE_SIDE 16384
#define MAX_IMAGE_PIXELS (128 << 20)

typedef enum image_depth {
    IMAGE_8_BIT,
    IMAGE_16_BIT,
    IMAGE_FLOAT /* finite, and linear where it is colour */
} image_depth;

/* RGBA with straight alpha, the top row first, with the values that the file stores. At any depth,
 * `pixels` is NULL if there is no picture, and is the one thing to free. */
typedef struct image {
    int width, height;
    union {
        uint8_t (*pixels)[4];
        uint16_t (*pixels_16)[4];
        float (*pixels_float)[4];
    };
    image_depth depth;
    const void *profile; /* ICC, stored after the pixels; NULL means sRGB */
    size_t profile_size;
} image;

static inline size_t image_area(const image *picture)
{
    return (size_t)picture->width * (size_t)picture->height;
}

static inline size_t image_pixel_size(const image *picture)
{
    return (size_t)4 << picture->depth;
}

/* One channel of pixel y * width + x. White and opaque are 1. */
static inline float image_sample(const image *picture, size_t pixel, int channel)
{
    return picture->depth == IMAGE_8_BIT    ? (float)picture->pixels[pixel][channel] / 255
           : picture->depth == IMAGE_16_BIT ? (float)picture->pixels_16[pixel][channel] / 65535
                                            : picture->pixels_float[pixel][channel];
}

/* 8 bits deep. */
bool image_allocate(image *picture, int width, int height, problem *why);

/* Whether the name ends as a picture's does. Loading goes by the contents. */
bool image_has_extension(const char *path);

/* The file's first picture, at full depth, and turned upright as its metadata says. */
bool image_load(const char *path, image *picture, problem *why);

/* Likewise, but one that is too wide for an environment is refused before it is decoded. */
bool image_load_panorama(const char *path, image *picture, problem *why);

/* As image_load, from a file's bytes, which need no zero after them. `name` is for messages. */
bool image_decode(const char *name, file_bytes file, image *picture, problem *why);

/* A copy of a picture that has a profile, converted to sRGB at the same depth. */
bool image_convert_to_srgb(const image *picture, image *converted, problem *why);

/* As an sRGB PNG, whole or not at all: of 8 bits if the picture is, and else of 16. `renderer` is
 * noted in the file, unless NULL. */
bool image_save(const char *path, const image *picture, const char *renderer, problem *why);

/* That file's bytes. */
bool image_encode(const image *picture, const char *renderer, file_bytes *png, problem *why);

/* The renderer that a PNG of ours notes, or "". */
void image_read_renderer(const char *path, char *renderer, size_t capacity);

#endif
