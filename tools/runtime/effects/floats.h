/* What floats on the pool: a ball, and petals. They follow the fluid through its probes. */
#ifndef TARN_RUNTIME_EFFECTS_FLOATS_H
#define TARN_RUNTIME_EFFECTS_FLOATS_H

#include "runtime/world.h"

#define MAX_PETALS 200
#define MAX_FLOATS (MAX_PETALS + 1)

typedef struct floater {
    prop_shape shape;
    vec2s position, velocity;
    float radius;
    float orientation[4]; /* a quaternion */
    float color[3];
} floater;

typedef struct float_state {
    floater items[MAX_FLOATS]; /* the ball is first, if there is one */
    int count;
    bool is_held; /* the ball, in the coming step */
    vec2s held_at;
} float_state;

extern const section_kind BALL_SECTION;

/* Whether it would take a thousand seconds to go its own radius. */
static inline bool floater_is_at_rest(const floater *item, vec2s velocity)
{
    return glms_vec2_norm(velocity) < 1e-3f * item->radius;
}

/* float_motion.c: pushes a floater out of the obstacles and the pool's walls. */
void floater_collide(floater *item, struct world *world);

/* Moves them, and has the ball stir and dent what it moves through. */
tarn_status floats_step(float_state *floats, struct world *world);

#endif
