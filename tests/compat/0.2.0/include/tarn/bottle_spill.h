/* The liquid outside a group of bottles: the jets that open ones pour, the drops that those break
 * into, and the puddles that they leave. It fills the open bottles that it falls into. Each step:
 *
 *     tarn_bottle_step           for each bottle
 *     tarn_spill_step            with them all
 *     tarn_spill_read_landings   if your ground takes liquid, as water does
 *
 * And each frame, after what is opaque:
 *
 *     tarn_spill_draw            with TARN_SPILL_OUTSIDE
 *     tarn_bottle_draw           for each bottle
 *     tarn_spill_draw            with TARN_SPILL_INSIDE
 *
 * No liquid is made or lost. A step runs on the CPU alone and makes no GL call.
 *
 * Calls that return a status leave the reason in tarn_context_error(). */
#ifndef TARN_BOTTLE_SPILL_H
#define TARN_BOTTLE_SPILL_H

#include <tarn/bottle.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_SPILL_MAX_LANDINGS 32 /* in a step; more are merged with the nearest */

/* Defaults, ranges and units are in tarn_spill_table(). */
typedef struct tarn_spill_params {
    uint32_t struct_size;
    float gravity[3];
    float floor_height; /* the y of the ground, unless a function gives it; 0 */
    float spray;        /* how many droplets a landing throws; 1 */
    int32_t seed;

    int32_t style; /* a tarn_bottle_style; traced is drawn as realistic */
    float refractive_index;
    float highlight;
    float sun_direction[3];
    float sun_color[3], sun_strength;
    float sky_color[3], sky_strength;
} tarn_spill_params;

/* tarn_spill_defaults(), tarn_spill_table() */
TARN_DECLARE_DEFAULTS(tarn_spill_params, tarn_spill)

/* Returns the y of the ground below a point of the world. Liquid lies there as a puddle, unless
 * this sets `*takes_liquid`, which starts as 0: then it is handed over as a landing. */
typedef float (*tarn_ground_function)(void *user, const float position[3], int *takes_liquid);

typedef enum tarn_spill_part {
    TARN_SPILL_OUTSIDE = 0, /* puddles, and what falls through the open air */
    TARN_SPILL_INSIDE = 1   /* what falls within a vessel, and is seen through its glass */
} tarn_spill_part;

/* The volumes are in m³. Their sum is all that the bottles have lost. */
typedef struct tarn_spill_stats {
    double falling, puddled, landed;
    int32_t parcel_count, puddle_count;
    float min[3], max[3]; /* of what is falling; min > max if nothing is */
} tarn_spill_stats;

typedef struct tarn_spill tarn_spill;

/* Queues the shaders that `create` needs, and returns at once: see tarn_context_poll_shaders.
 * `params` and `error` may be NULL. */
TARN_API tarn_status tarn_spill_precompile(tarn_context *context, const tarn_spill_params *params,
                                           tarn_error *error);

/* With no liquid. `params` and `error` may be NULL. Returns NULL on failure. */
TARN_API tarn_spill *tarn_spill_create(tarn_context *context, const tarn_spill_params *params,
                                       tarn_error *error);
TARN_API void tarn_spill_destroy(tarn_spill *spill);

TARN_API tarn_status tarn_spill_set_params(tarn_spill *spill, const tarn_spill_params *params);
TARN_API tarn_status tarn_spill_get_params(const tarn_spill *spill, tarn_spill_params *params);

/* Forgets all its liquid. The parameters and the ground stay. */
TARN_API void tarn_spill_reset(tarn_spill *spill);

/* Steps call `ground` many times. NULL brings back the level floor at `floor_height`. */
TARN_API void tarn_spill_set_ground(tarn_spill *spill, tarn_ground_function ground, void *user);

/* Takes the bottles' outflow, and advances by `dt` seconds, from 1e-9 to 1. Liquid falls into the
 * open bottles, and runs down the outside of any. The array is not kept, but keep its order from
 * step to step; an entry may be NULL. */
TARN_API tarn_status tarn_spill_step(tarn_spill *spill, tarn_bottle *const *bottles, int count,
                                     double dt);

/* See "Drawing between steps" in tarn.h. */
TARN_API tarn_status tarn_spill_interpolate(tarn_spill *spill, double fraction);

/* See "Saved state" in tarn.h. Save its bottles at the same time. */
TARN_API size_t tarn_spill_save(tarn_spill *spill, void *data, size_t capacity);
TARN_API tarn_status tarn_spill_restore(tarn_spill *spill, const void *data, size_t size);

/* It is awake while liquid falls or a puddle spreads. */
TARN_API tarn_activity tarn_spill_activity(const tarn_spill *spill);

TARN_API tarn_spill_stats tarn_spill_get_stats(const tarn_spill *spill);

/* Each writes up to `capacity` parcels, and returns how many, or -1 on failure. Set `struct_size`
 * in the first. They give what is falling: each jet from its end to its source, and then the drops;
 * the puddles; and what the ground took in the last step. */
TARN_API int tarn_spill_read_falling(const tarn_spill *spill, tarn_parcel *parcels, int capacity);
TARN_API int tarn_spill_read_puddles(const tarn_spill *spill, tarn_parcel *parcels, int capacity);
TARN_API int tarn_spill_read_landings(const tarn_spill *spill, tarn_parcel *parcels, int capacity);

/* It tests depth, and what falls writes it. `inputs` are a bottle's, and may be NULL. */
TARN_API tarn_status tarn_spill_draw(tarn_spill *spill, tarn_spill_part part,
                                     const tarn_bottle_inputs *inputs, const tarn_view *view);

/* Multiplies the target by the transmittance of what falls, for a view from a light. */
TARN_API tarn_status tarn_spill_draw_shadow(tarn_spill *spill, const tarn_view *view);

#ifdef __cplusplus
}
#endif

#endif
