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

    /* For a picture that is a mean of several. */
    gpu_pair sum;
    gpu_program *add;
    int added;    /* since the last picture; the latest is still in `drawn` */
    float weight; /* of that one */

    gpu_readback readbacks[2];
    int started, collected;
};

/* `depth` is 8 or 16 bits. */
bool capture_create(struct capture *capture, const struct world *world, const int size[2],
                    int supersample, image_depth depth, problem *why);
void capture_destroy(struct capture *capture);

/* Lets a picture be a mean of several draws. A failure destroys the capture. */
bool capture_reserve_sum(struct capture *capture, problem *why);

/* Draws the world into the picture. The weights in one picture add up to 1. */
bool capture_add(struct capture *capture, struct world *world, float weight, problem *why);

/* Starts the picture on its way. Two may be on their way at once. */
void capture_start(struct capture *capture);

/* Waits for the older one. */
bool capture_collect(struct capture *capture, image *picture, problem *why);

/* All of the above, for one picture of 8 bits. */
bool capture_once(struct world *world, const int size[2], int supersample, image *picture,
                  problem *why);

#endif
