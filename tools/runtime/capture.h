/* A world's picture, drawn off screen and read back. */
#ifndef TARN_RUNTIME_CAPTURE_H
#define TARN_RUNTIME_CAPTURE_H

#include "runtime/world.h"

#define MAX_SUPERSAMPLE 4

typedef struct capture {
    gpu_pool pool;
    gpu_field
        drawn; /* larger or premultiplied; unused when the world can draw the pixels directly */
    gpu_field pixels;
    gpu_program *resolve;
    gpu_readback readbacks[2];
    int started, collected;
} capture;

bool capture_create(capture *it, const world *source, const int size[2], int supersample,
                    problem *why);
void capture_destroy(capture *it);

/* Draws the world, and starts the picture on its way. Two may be on their way at once. */
bool capture_start(capture *it, world *source, problem *why);

/* Waits for the older one. */
bool capture_collect(capture *it, image *picture, problem *why);

/* All of the above, for one picture. */
bool capture_once(world *source, const int size[2], int supersample, image *picture, problem *why);

#endif
