/* A seamless loop. A second world runs one period ahead, and the clip fades from it to the first:
 * so the clip begins with what would have followed its last frame.
 *
 * An effect with `crossfade` does that fade itself, over the whole period. For the others, the
 * two pictures are blended at the start. If poses and keyframes end where they begin, both worlds
 * follow them together, so that only the liquid differs between the pictures. */
#ifndef TARN_RUNTIME_LOOP_H
#define TARN_RUNTIME_LOOP_H

#include "runtime/capture.h"

struct loop {
    struct world *later;
    double start, period;
    double blend; /* seconds; 0 if no picture need be blended */
    bool script_repeats, has_crossfade;
};

/* `world` must not be past `start`. Destroy it even after a failure. */
bool loop_create(struct loop *loop, struct world *world, double start, double period, double blend,
                 problem *why);
void loop_destroy(struct loop *loop);

/* capture_add for the loop's picture at the moment that `world` shows. */
bool loop_add(struct loop *loop, struct world *world, double seconds, struct capture *capture,
              float weight, problem *why);

#endif
