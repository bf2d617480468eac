/* How other effects hand falling liquid to the scene's water. */
#ifndef TARN_RUNTIME_EFFECTS_WATER_INFLOW_H
#define TARN_RUNTIME_EFFECTS_WATER_INFLOW_H

#include "runtime/world.h"

#include <tarn/water.h>

/* Whether the scene has water above or below this point of the world. At rest it is at y = 0. */
bool water_covers(struct world *world, const float position[3]);

/* tarn_water_pour on the scene's water, which must exist. Under ripples, a fluid gets
 * the dye, and a push. Both take it in their next step. */
tarn_status water_receive(struct world *world, const tarn_parcel *parcels, int count);

#endif
