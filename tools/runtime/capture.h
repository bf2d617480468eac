/* A world's picture, drawn off screen and read back. */
#ifndef TARN_RUNTIME_CAPTURE_H
#define TARN_RUNTIME_CAPTURE_H

#include "runtime/world.h"

#define MAX_SUPERSAMPLE 4

struct capture {
    gpu_pool pool;
    gpu_field
        drawn; /* larger or premultiplied; unused when the world can draw the pixels directly */
    gpu_field pixels; /* bytes, or floats for a deep picture */
    image_depth depth;
    gpu_program *resolve;
    gpu_readback readbacks[2];
    int started, collected;
};

/* `depth` is 8 or 16 bits. */
bool capture_create(struct capture *capture, const struct world *world, const int size[2],
                    int supersample, image_depth depth, problem *why);
void capture_destroy(struct capture *capture);

/* Draws the world, and starts the picture on its way. Two may be on their way at once. */
bool capture_start(struct capture *capture, struct world *world, problem *why);

/* Waits for the older one. */
bool capture_collect(struct capture *capture, image *picture, problem *why);

/* All of the above, for one picture of 8 bits. */
bool capture_once(struct world *world, const int size[2], int supersample, image *picture,
                  problem *why);

#endif
