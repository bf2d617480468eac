/* The queue of drops and strokes that the next step applies. */
#ifndef TARN_EFFECTS_WATER_SOLVER_DISTURBANCES_H
#define TARN_EFFECTS_WATER_SOLVER_DISTURBANCES_H

#include "effects/water/state.h"

/* Queues a drop, or a stroke if there is a `to`. There must be room. */
void tarn_water_disturb(tarn_water *water, const tarn_drop *drop, const float *to);

/* Queues the rain, the rings of inflows, and the wakes of moving obstacles. */
void tarn_water_gather_disturbances(tarn_water *water, double dt);

#endif
