/* The simulated drops: their list, their neighbour grid, merging and evaporation. Volume is
 * conserved: what leaves the glass is added to the rain's totals.
 *
 * Most drops only sit and dry, so a step does not visit them. Each records the step that its radius
 * and stretch are from, and catches up when it is touched, or at the latest after SWEEP_STEPS. */
#ifndef TARN_EFFECTS_RAIN_DROPS_H
#define TARN_EFFECTS_RAIN_DROPS_H

#include "effects/rain/grid.h"
#include "gpu/gpu.h"

#include <tarn/rain.h>

#define ID_PERIOD (1 << 24) /* so that a float holds an id exactly */
#define MAX_STRETCH 0.4f
#define DRY_RADIUS 1e-6f
#define BLOCK_DROPS 64 /* a word of `awake` */
#define SWEEP_STEPS 16
#define HISTORY_STEPS (2 * SWEEP_STEPS)

typedef struct rain_drop {
    float position[2], radius; /* a radius of 0 marks a free slot */
    int32_t next;              /* the next drop in its cell, or the next free slot, or -1 */
    int32_t cell;              /* -1 if it is not in the grid */
    uint32_t step;
    int32_t id;
    float tail[2];    /* in radii, against the motion */
    float stretch[2]; /* the outline's second harmonic, left by a landing or a merger */

    float velocity[2];
    float slip; /* metres until it sticks; 0 at rest */
    float wait; /* seconds until it may slip again */
    float shed; /* metres until it sheds the next bead */
} rain_drop;

typedef struct drop_bounds {
    float min[2], max[2];
} drop_bounds;

typedef struct drop_cell {
    drop_bounds bounds; /* around its drops: most searches need look at none of them */
    int32_t first;      /* or -1 */
} drop_cell;

/* What the time since a step has done to a drop. */
typedef struct drop_aging {
    float loss; /* of the squared radius */
    float stretch_kept;
} drop_aging;

typedef struct rain_drops {
    gpu_pool pool;
    gpu_field list;
    float *texels; /* staging memory for the list */
    rain_drop *all;
    int slots, capacity;  /* none from `slots` on holds a drop */
    int first_free;       /* below `slots`, or -1 */
    uint64_t *awake;      /* a bit for each slot; set for any drop that might run */
    float resting_radius; /* no other is larger */

    pane_grid grid;
    drop_cell *cells;
    float largest;       /* a bound on all radii, which limits a neighbour search */
    float sweep_largest; /* the same, of those seen since this sweep began */

    uint32_t step;
    drop_aging aging[HISTORY_STEPS]; /* since each recent step, as a ring */
} rain_drops;

static inline drop_aging drop_aging_of(const rain_drops *drops, const rain_drop *drop)
{
    return drops->aging[drop->step % HISTORY_STEPS];
}

/* Its squared radius as of now, by the d² law: 0 if it has dried, or if the slot is free. */
static inline float drop_squared_radius(const rain_drops *drops, const rain_drop *drop)
{
    float squared = square(drop->radius) - drop_aging_of(drops, drop).loss;
    return squared >= square(DRY_RADIUS) ? squared : 0;
}

static inline float drop_radius(const rain_drops *drops, const rain_drop *drop)
{
    return drop_aging_of(drops, drop).loss > 0 ? sqrtf(drop_squared_radius(drops, drop))
                                               : drop->radius;
}

static inline void drop_wake(rain_drops *drops, const rain_drop *drop)
{
    size_t slot = (size_t)(drop - drops->all);
    drops->awake[slot / BLOCK_DROPS] |= UINT64_C(1) << slot % BLOCK_DROPS;
}

/* A drop is a hemisphere. */
static inline double drop_volume(float radius)
{
    return 2 * PI / 3 * radius * radius * radius;
}

/* A failure is the pool's error. */
rain_drops tarn_drops_create(tarn_context *context, const tarn_rain_params *params);
void tarn_drops_destroy(rain_drops *drops);

/* Copies the drops of `old` that fit the rain's pane and capacity. The rest run off. */
void tarn_drops_inherit(tarn_rain *rain, const rain_drops *old);

/* Empties the list, and leaves the totals alone. */
void tarn_drops_clear(rain_drops *drops);

/* Starts a step: ages all drops by `dt`, and makes one block in every SWEEP_STEPS catch up. */
void tarn_drops_age(tarn_rain *rain, float dt);

/* Brings a drop's radius and stretch up to date, as they must be before any function here is given
 * it. Returns false if it has dried, or if the slot is free. */
bool tarn_drops_catch_up(tarn_rain *rain, rain_drop *drop);

/* These return NULL if the list is full. The first adds a copy, and the second a new drop. */
rain_drop *tarn_drops_insert(rain_drops *drops, const rain_drop *drop);
rain_drop *tarn_drops_add(tarn_rain *rain, const float position[2], float radius);

/* Call after a drop has moved or grown. */
void tarn_drops_update_cell(rain_drops *drops, rain_drop *drop);

/* A drop that touches `drop`, caught up; or NULL. */
rain_drop *tarn_drops_find_touching(tarn_rain *rain, const rain_drop *drop);

/* The larger drop absorbs the smaller, moves to their centre of mass, and is returned. */
rain_drop *tarn_drops_merge(tarn_rain *rain, rain_drop *a, rain_drop *b);

/* Merges `drop` with its neighbours until it touches none. */
void tarn_drops_merge_around(tarn_rain *rain, rain_drop *drop);

void tarn_drops_run_off(tarn_rain *rain, rain_drop *drop);

/* Stretches the outline along the direction x y. */
void tarn_drop_stretch(rain_drop *drop, float x, float y, float amount);

#endif
