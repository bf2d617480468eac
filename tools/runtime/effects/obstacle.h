/* The obstacles of the fluid and the water, as other effects and the tests see them. */
#ifndef TARN_RUNTIME_EFFECTS_OBSTACLE_H
#define TARN_RUNTIME_EFFECTS_OBSTACLE_H

#include "runtime/world.h"

typedef struct obstacle_state {
    tarn_obstacle items[TARN_MAX_OBSTACLES]; /* as they are now */
    tarn_obstacle shown[TARN_MAX_OBSTACLES]; /* as they are drawn */
    const image *masks[TARN_MAX_OBSTACLES];  /* NULL for one that has none */
    int count;                               /* with the walls, which come last if there are any */
    int64_t walls_version;
    bool has_moved; /* in the last step */
} obstacle_state;

extern const section_kind OBSTACLE_SECTION;

/* NULL if there is no domain. */
static inline const obstacle_state *world_obstacles(struct world *world)
{
    const struct effect *effect = world_effect(world, &OBSTACLE_SECTION);
    return effect ? effect->state : NULL;
}

#endif
