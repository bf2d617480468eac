/* What floats on the pool: a ball, and petals. They follow the fluid through its probes. */
#ifndef TARN_RUNTIME_FLOATS_H
#define TARN_RUNTIME_FLOATS_H

#include "renderer/renderer.h"
#include "renderer/sets/layout.h"
#include "scene/scene.h"

#define MAX_FLOATS (MAX_PETALS + 1)

typedef struct floating_prop {
    prop_shape kind;
    float position[2], radius;
    float turn[4]; /* a quaternion */
    float color[3];
} floating_prop;

typedef struct floats {
    int count;
    bool has_ball; /* it is then the first */
    floating_prop items[MAX_FLOATS];
    float velocities[MAX_FLOATS][2];

    bool is_held; /* the ball, in the coming step */
    float held_at[2];

    float domain[2];
    const tarn_obstacle *obstacles;
    int obstacle_count;
} floats;

/* `obstacles` is read at each step. */
void floats_start(floats *all, const scene *source, const tarn_obstacle *obstacles,
                  int obstacle_count);

/* Moves them, and has the ball stir and dent what it moves through. `fluid` may be NULL. */
tarn_status floats_step(floats *all, tarn_fluid *fluid, tarn_water *water, float dt);

#endif
