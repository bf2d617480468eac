/* Picture files. */
#ifndef TARN_IO_IMAGE_H
#define TARN_IO_IMAGE_H

#include "io/problem.h"

#include <stdio.h>

#define MAX_IMAGE_SIDE 16384
#define MAX_IMAGE_PIXELS (128 << 20)

/* 8-bit RGBA with straight alpha, the top row first. Free `pixels`. */
typedef struct image {
    int width, height;
    uint8_t (*pixels)[4];
} image;

static inline size_t image_area(const image *picture)
{
    return (size_t)picture->width * (size_t)picture->height;
}

bool image_allocate(image *picture, int width, int height, problem *why);

/* PNG, JPEG or BMP. A JPEG is turned upright as its EXIF data says. */
bool image_load(const char *path, image *picture, problem *why);

/* As a PNG, whole or not at all. `renderer` may be NULL; else it is noted in the file. */
bool image_save(const char *path, const image *picture, const char *renderer, problem *why);
bool image_write(FILE *stream, const image *picture, const char *renderer, problem *why);

/* The renderer that a PNG of ours notes, or "". */
void image_read_renderer(const char *path, char *renderer, size_t capacity);

#endif
