/* The rain's insides, shared by its files. */
#ifndef TARN_EFFECTS_RAIN_STATE_H
#define TARN_EFFECTS_RAIN_STATE_H

#include "core/numeric.h"
#include "core/random.h"
#include "effects/fields.h"

#include <tarn/rain.h>

#define LIST_WIDTH 512         /* texels in a row of a list on the GPU; an entry takes two */
#define MAX_PENDING_MARKS 2048 /* a whole number of rows */
#define ID_PERIOD (1 << 24)    /* so that a float holds an id exactly */
#define TILE_COUNT 3

typedef struct rain_drop {
    float position[2], radius; /* a radius of 0 marks one that has gone */
    int32_t id;
    float tail[2];    /* in radii, against the motion */
    float stretch[2]; /* the outline's second harmonic, left by a landing or a merger */

    float velocity[2];
    float slip;   /* metres until it catches; 0 at rest */
    float wait;   /* seconds until it may slip again */
    float shed;   /* metres until the next bead */
    int32_t next; /* in its cell, or -1 */
} rain_drop;

/* Square cells over the pane. */
typedef struct pane_grid {
    int columns, rows;
    float cells_per_metre;
} pane_grid;

typedef struct rain_drops {
    gpu_pool pool;
    gpu_field list;
    float *texels; /* room for the list */
    rain_drop *all;
    int count, capacity;
    pane_grid grid;
    int32_t *first; /* in each cell, or -1 */
    float largest;  /* radius */
} rain_drops;

/* A stroke over the glass, as rain/mark.vert reads it. */
typedef struct pane_mark {
    float from[2], to[2];
    float radius, unused;
    float clear_until, wet_until;
} pane_mark;

/* Where the glass is wiped and where it is wet, each kept as the time at which that ends. So
 * nothing has to fade in each step, and marks can be drawn late, in any batches, with the same
 * result. */
typedef struct rain_pane {
    gpu_pool pool;
    gpu_pair expiry;
    gpu_field list;
    double mist_clock, trail_clock; /* in units of mist_time and trail_time */
    pane_mark *pending;
    int pending_count;
    pane_grid grid;
    float *wet_until; /* a coarse copy, which drops steer by */
} rain_pane;

/* The background, small: as it is, out of focus, and as mist scatters it. */
typedef struct rain_backdrop {
    gpu_pool pool;
    gpu_field sharp, blurred, haze;
} rain_backdrop;

typedef struct rain_programs {
    gpu_program *mark, *rebase_expiry, *downsample, *defocus, *scatter;
    gpu_program *pane[2], *drops[2]; /* into the glass texture, and into the picture */
} rain_programs;

struct tarn_rain {
    tarn_context *context;
    tarn_rain_params params;
    rain_programs programs;
    rain_drops drops;
    rain_pane pane;
    rain_backdrop backdrop;
    pattern tiles[TILE_COUNT]; /* from TARN_RAIN_RUNS on */
    pattern glass;

    random_stream random;
    int32_t next_id;
    double spawn_remainder[2]; /* fractions of a drop and of a droplet that have yet to land */
    tarn_rain_stats totals;
    double travel; /* metres that a layer at the base speed has slid */
};

static inline pane_grid pane_grid_of(const float size[2], float cell, int max_side)
{
    float scale = fminf(1 / cell, (float)max_side / fmaxf(size[0], size[1]));
    return (pane_grid){(int)(size[0] * scale) + 1, (int)(size[1] * scale) + 1, scale};
}

static inline int pane_column(const pane_grid *grid, float x)
{
    return clamp_int((int)(x * grid->cells_per_metre), 0, grid->columns - 1);
}

static inline int pane_row(const pane_grid *grid, float y)
{
    return clamp_int((int)(y * grid->cells_per_metre), 0, grid->rows - 1);
}

static inline int pane_cell(const pane_grid *grid, float x, float y)
{
    return pane_row(grid, y) * grid->columns + pane_column(grid, x);
}

/* A drop is taken to be half a sphere. */
static inline double drop_volume(float radius)
{
    return 2 * PI / 3 * radius * radius * radius;
}

/* drops.c: the list of drops, and how they land, merge and dry. A failure is the pool's error. */
rain_drops tarn_drops_create(tarn_context *context, const tarn_rain_params *params);
void tarn_drops_destroy(rain_drops *drops);
void tarn_drops_inherit(tarn_rain *rain, const rain_drops *old);
void tarn_drops_step(tarn_rain *rain, float dt);
rain_drop *tarn_drops_add(tarn_rain *rain, const float position[2], float radius); /* or NULL */
void tarn_drops_merge_around(tarn_rain *rain, rain_drop *drop);
void tarn_drops_run_off(tarn_rain *rain, rain_drop *drop);

/* running.c: what gravity and the wind do to a drop, in units of g. */
void tarn_drop_force(const tarn_rain_params *params, float radius, float force[2]);
void tarn_rain_run_drops(tarn_rain *rain, float dt);

/* pane.c */
rain_pane tarn_pane_create(tarn_context *context, const tarn_rain_params *params);
void tarn_pane_destroy(rain_pane *pane);
void tarn_pane_reset(tarn_rain *rain, bool is_misty);
void tarn_pane_advance_clocks(tarn_rain *rain, double dt);
void tarn_pane_mark(tarn_rain *rain, const float from[2], const float to[2], float radius,
                    bool wets);
void tarn_pane_draw_marks(tarn_rain *rain);
float tarn_pane_wetness(const rain_pane *pane, float x, float y); /* from 0 to 1 */

/* backdrop.c */
tarn_status tarn_backdrop_fit(tarn_rain *rain, const int size[2]);
tarn_status tarn_backdrop_update(tarn_rain *rain, const gpu_input *background, const int size[2]);

#endif
