/* The simulated drops: their list, their neighbour grid, merging and evaporation. Volume is
 * conserved: what leaves the glass is added to the rain's totals. */
#ifndef TARN_EFFECTS_RAIN_DROPS_H
#define TARN_EFFECTS_RAIN_DROPS_H

#include "effects/rain/grid.h"
#include "gpu/gpu.h"

#include <tarn/rain.h>

#define ID_PERIOD (1 << 24) /* so that a float holds an id exactly */
#define MAX_STRETCH 0.4f

typedef struct rain_drop {
    float position[2], radius; /* a radius of 0 marks a dead drop */
    int32_t id;
    float tail[2];    /* in radii, against the motion */
    float stretch[2]; /* the outline's second harmonic, left by a landing or a merger */

    float velocity[2];
    float slip;   /* metres until it sticks; 0 at rest */
    float wait;   /* seconds until it may slip again */
    float shed;   /* metres until it sheds the next bead */
    int32_t next; /* the next drop in its cell, or -1 */
} rain_drop;

typedef struct rain_drops {
    gpu_pool pool;
    gpu_field list;
    float *texels; /* staging memory for the list */
    rain_drop *all;
    int count, capacity;
    pane_grid grid;
    int32_t *first; /* the first drop in each cell, or -1 */
    float largest;  /* the largest radius, which bounds a neighbour search */
} rain_drops;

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

/* Starts a step: evaporates, relaxes outlines, and rebuilds the grid, in one pass. */
void tarn_drops_evaporate(tarn_rain *rain, float dt);

/* Ends a step. The grid is stale until the next one starts. */
void tarn_drops_remove_dead(rain_drops *drops);

/* Returns NULL if the list is full. */
rain_drop *tarn_drops_add(tarn_rain *rain, const float position[2], float radius);

/* A drop that touches `drop`, or NULL. */
rain_drop *tarn_drops_find_touching(const rain_drops *drops, const rain_drop *drop);

/* The larger drop absorbs the smaller, moves to their centre of mass, and is returned. */
rain_drop *tarn_drops_merge(tarn_rain *rain, rain_drop *a, rain_drop *b);

/* Merges `drop` with its neighbours until it touches none. */
void tarn_drops_merge_around(tarn_rain *rain, rain_drop *drop);

void tarn_drops_run_off(tarn_rain *rain, rain_drop *drop);

/* Stretches the outline along the direction x y. */
void tarn_drop_stretch(rain_drop *drop, float x, float y, float amount);

#endif
