/* The bed, and laying the water on it. */
#ifndef TARN_EFFECTS_WATER_SOLVER_BED_H
#define TARN_EFFECTS_WATER_SOLVER_BED_H

#include "effects/water/state.h"

typedef struct shallow_move {
    float shift[2];   /* of the domain, in cells */
    bool keeps_bed;   /* where the old grid reaches; else all of it comes from the height map */
    bool keeps_depth; /* else the level */
    float dig[4];     /* see water/shallow/lay_bed.glsl */
} shallow_move;

/* Fills the water's grid from `old`, which may be that grid itself. */
void tarn_shallow_move(tarn_water *water, const water_grid *old, shallow_move move);

/* At rest, on the bed as it was last set. */
void tarn_shallow_reset(tarn_water *water);

/* After the solids or the state have changed: closes the solids, and lifts the surface to the bed.
 */
void tarn_shallow_settle(tarn_water *water);

/* From heights at the grid's cells, which have been checked. */
tarn_status tarn_shallow_write_bed(tarn_water *water, const float *heights);

#endif
