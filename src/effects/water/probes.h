/* Samples of the water for the host, the bodies and the spray: a ring of asynchronous readbacks,
 * each collected a fixed number of steps later. */
#ifndef TARN_EFFECTS_WATER_PROBES_H
#define TARN_EFFECTS_WATER_PROBES_H

#include "effects/water/state.h"

#define MAX_SPRAY_PROBES 64
#define GROUND_SIDE 16    /* nodes */
#define SOLID_GROUND 1e6f /* the height of an obstacle; water/probe.glsl has this too */
#define PROBE_DEFINES "GROUND_SIDE=" TEXT_OF(GROUND_SIDE)

typedef enum probe_owner {
    PROBE_OF_HOST,
    PROBE_OF_BODY,
    PROBE_OF_SPRAY
} probe_owner;

typedef struct probe_query {
    probe_owner owner;
    int index;
    uint32_t serial; /* lets the owner ignore a stale result */
    vec3s centre;
    vec3s ring[2];      /* the half axes of the ring that a plane is fitted to; zeros for a point */
    float ground_reach; /* half the side of the square of ground that is wanted, or 0 */
} probe_query;

typedef struct probe_result {
    const probe_query *query;
    surface_sample sample; /* without wind waves */
    float churn;
    const float *ground; /* heights above rest, along the world's x and then its z */
} probe_result;

/* A failure is the pool's error. NULL if there is no memory. */
water_probes *tarn_probes_create(gpu_pool *pool);
void tarn_probes_destroy(water_probes *probes);

/* Discards the pending results. `probes` may be NULL. */
void tarn_probes_clear(water_probes *probes);

/* Adds to this step's queries. */
void tarn_probes_queue(water_probes *probes, const probe_query *query);

/* Ends a step: starts to read its queries and the host's. `velocity` is a fluid's texture, or 0. */
void tarn_probes_run(tarn_water *water, uint32_t velocity);

/* Collects the oldest results, and returns how many there are. */
int tarn_probes_collect(tarn_water *water);
probe_result tarn_probes_result(const tarn_water *water, int index);

/* Replaces the host's points, which must be valid. */
void tarn_probes_set_points(water_probes *probes, const float *points, int count);

/* Whether there are points, or pending results. `probes` may be NULL. */
bool tarn_probes_are_in_use(const water_probes *probes);

/* Without `has_probes` the state has none, and a load empties them. */
void tarn_probes_archive(archive *stream, tarn_water *water, bool has_probes);

tarn_water_sample tarn_export_sample(surface_sample sample);

#endif
