/* Sources of velocity and dye: splats, strokes and emitters. */
#ifndef TARN_EFFECTS_FLUID_SOURCES_SOURCES_H
#define TARN_EFFECTS_FLUID_SOURCES_SOURCES_H

#include "core/color_list.h"
#include "gpu/gpu.h"

#include <tarn/fluid.h>

#define SPLAT_BATCH 32
#define MAX_EMITTERS 1024
#define MAX_QUEUED_SPLATS 65536 /* between two steps */

/* A splat or a stroke, as fluid/splats.glsl reads it. */
typedef struct queued_splat {
    float place[4], push[4], dye[4];
} queued_splat;

typedef struct emitter {
    tarn_splat splat;
    double seconds_left;
} emitter;

typedef struct fluid_sources {
    queued_splat *queue; /* has spare capacity for what a step adds, so a step never allocates */
    int queued_count, queue_capacity;
    int due_count; /* the first entries, which the current step applies */
    emitter emitters[MAX_EMITTERS];
    int emitter_count;
    double stroke_phase; /* strokes begun so far */
    color_list colors;   /* for them, if it has any */
} fluid_sources;

typedef enum splat_filter {
    SPLATS_WITH_VELOCITY,
    SPLATS_WITH_DYE
} splat_filter;

typedef struct splat_batch {
    int next; /* the queue index that the next batch starts from */
    int count;
    float place[SPLAT_BATCH][4], push[SPLAT_BATCH][4], dye[SPLAT_BATCH][4];
} splat_batch;

#define SPLAT_INPUTS(batch)                                           \
    GPU_ARRAY("splat_count", &(batch)->count, 1),                     \
        GPU_ARRAY("splat_place", (batch)->place, 4 * (batch)->count), \
        GPU_ARRAY("splat_push", (batch)->push, 4 * (batch)->count),   \
        GPU_ARRAY("splat_dye", (batch)->dye, 4 * (batch)->count)

/* Reserves capacity for one more splat. */
tarn_status tarn_sources_reserve(fluid_sources *sources, tarn_error *error);
void tarn_sources_reset(fluid_sources *sources);
void tarn_sources_free(fluid_sources *sources);

/* Queues what the emitters and the random strokes add in a step. */
void tarn_sources_gather(fluid_sources *sources, const tarn_fluid_params *params, double dt);

/* Removes the splats that the step has applied. */
void tarn_sources_finish(fluid_sources *sources);

/* Fills the next batch; pass zeros for the first. Returns false when there are no more. */
bool tarn_sources_next_batch(const fluid_sources *sources, splat_filter filter, splat_batch *batch);

#endif
