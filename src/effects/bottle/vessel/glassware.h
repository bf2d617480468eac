/* The glass of a built-in shape, for the traced style: its walls, lip, base and stem. It is swept,
 * so one small picture holds the distances to its faces. Bottles share it. */
#ifndef TARN_EFFECTS_BOTTLE_VESSEL_GLASSWARE_H
#define TARN_EFFECTS_BOTTLE_VESSEL_GLASSWARE_H

#include "geometry/matrix.h"
#include "gpu/shared.h"

#include <tarn/bottle.h>

/* Relative to the hollow's centre, at a scale of 1. */
typedef struct glassware {
    gpu_shared shared;
    gpu_mesh outsides[2];    /* coarse and fine, with a flat lid over any mouth */
    gpu_field faces;         /* see bottle/traced/glassware.glsl */
    float bottom, cell_size; /* of that picture */
    vec3s square;            /* a profile's `flat` and `shoulder` */
    vec2s crown;             /* the radius and the height of the lip's top; zeros with no mouth */
    vec3s half_size;         /* of a box about the centre that holds it */
} glassware;

/* Makes `*glass` that of these parameters, unless it is. A failure is the context's error, and
 * changes nothing. */
bool tarn_glassware_fit(glassware **glass, tarn_context *context, const tarn_bottle_params *params,
                        float scale);

/* `glass` may be NULL. */
void tarn_glassware_release(glassware *glass);

#endif
