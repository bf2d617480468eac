/* Mist and trails on the glass.
 *
 * Each texel holds two expiry times: when its mist is back, and when its trail is dry. So no pass
 * fades them in each step, and marks can be drawn late, in any batches, with the same result. */
#ifndef TARN_EFFECTS_RAIN_PANE_H
#define TARN_EFFECTS_RAIN_PANE_H

#include "effects/rain/grid.h"
#include "gpu/gpu.h"

#include <tarn/rain.h>

/* A wipe or a piece of a trail, as rain/mark.vert reads it. */
typedef struct pane_mark {
    float from[2], to[2];
    float radius, unused;
    float clear_until, wet_until;
} pane_mark;

typedef struct rain_pane {
    gpu_pool pool;
    gpu_field expiry;
    gpu_field list;
    double mist_clock, trail_clock; /* in units of mist_time and trail_time */
    pane_mark *pending;
    int pending_count;
    pane_grid grid;
    float *wet_until; /* a coarse CPU copy of the trails' expiry, which steers running drops */
} rain_pane;

/* A failure is the pool's error. */
rain_pane tarn_pane_create(tarn_context *context, const tarn_rain_params *params);
void tarn_pane_destroy(rain_pane *pane);

void tarn_pane_reset(tarn_rain *rain, bool is_misty);
void tarn_pane_advance_clocks(tarn_rain *rain, double dt);

/* Queues a mark that clears the mist along a segment and, with `wets`, leaves a trail. */
void tarn_pane_mark(tarn_rain *rain, const float from[2], const float to[2], float radius,
                    bool wets);

/* Draws the queued marks. Call it before reading `expiry`. */
void tarn_pane_draw_marks(tarn_rain *rain);

/* From 0 on dry glass to 1 on a fresh trail. */
float tarn_pane_wetness(const rain_pane *pane, float x, float y);

#endif
