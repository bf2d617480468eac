/* The host's calls on bodies, and their memory. */
#ifndef TARN_EFFECTS_WATER_BODIES_H
#define TARN_EFFECTS_WATER_BODIES_H

#include "effects/water/body.h"

void tarn_bodies_destroy(water_bodies *bodies);

#endif
