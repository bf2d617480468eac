/* What is added to the fluid in a step: splats, strokes, emitters and seeded stirring. */
#ifndef TARN_EFFECTS_FLUID_SOURCES_H
#define TARN_EFFECTS_FLUID_SOURCES_H

#include "gpu/gpu.h"

#include <tarn/fluid.h>

#define SPLAT_BATCH 32
#define MAX_EMITTERS 1024
#define MOST_STIR_DABS 64

/* A splat or a stroke, as fluid/splats.glsl reads it. */
typedef struct dab {
    float place[4], push[4], dye[4];
} dab;

typedef struct emitter {
    tarn_splat splat;
    double seconds_left;
} emitter;

typedef struct fluid_sources {
    dab *dabs; /* always has room for what a step adds, so that a step never allocates */
    int dab_count, dab_capacity;
    int due_count; /* the first of them, which the step under way adds */
    emitter emitters[MAX_EMITTERS];
    int emitter_count;
    double stir_phase; /* strokes begun so far */
} fluid_sources;

typedef enum splat_filter {
    SPLATS_THAT_PUSH,
    SPLATS_WITH_DYE
} splat_filter;

typedef struct splat_batch {
    int next; /* the dab that the following batch starts from */
    int count;
    float place[SPLAT_BATCH][4], push[SPLAT_BATCH][4], dye[SPLAT_BATCH][4];
} splat_batch;

#define SPLAT_INPUTS(batch)                                           \
    GPU_ARRAY("splat_count", &(batch)->count, 1),                     \
        GPU_ARRAY("splat_place", (batch)->place, 4 * (batch)->count), \
        GPU_ARRAY("splat_push", (batch)->push, 4 * (batch)->count),   \
        GPU_ARRAY("splat_dye", (batch)->dye, 4 * (batch)->count)

/* Makes room for one more dab. */
tarn_status tarn_sources_reserve(fluid_sources *sources, tarn_error *error);
void tarn_sources_reset(fluid_sources *sources);
void tarn_sources_free(fluid_sources *sources);

/* `to` is NULL for a splat. Velocity and amount are multiplied by `scale`. */
void tarn_sources_add(fluid_sources *sources, const tarn_splat *splat, const float *to,
                      float scale);

/* Adds what the emitters and the stirring give in a step. */
void tarn_sources_gather(fluid_sources *sources, const tarn_fluid_params *params, double dt);
void tarn_sources_stir(fluid_sources *sources, const tarn_fluid_params *params, double dt);

/* Drops the dabs that the step has added. */
void tarn_sources_finish(fluid_sources *sources);

/* Fills a batch that starts as zeros, and then the one after it. Returns false when it is empty. */
bool tarn_sources_next_batch(const fluid_sources *sources, splat_filter filter, splat_batch *batch);

#endif
