/* The host's calls on bodies, and their memory. */
#ifndef TARN_EFFECTS_WATER_BODIES_BODIES_H
#define TARN_EFFECTS_WATER_BODIES_BODIES_H

#include "effects/water/bodies/body.h"

/* Makes what bodies need, unless there has been one. */
tarn_status tarn_bodies_prepare(tarn_water *water);
void tarn_bodies_destroy(water_bodies *bodies);

#endif
