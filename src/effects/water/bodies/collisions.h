/* Where the bodies touch the bed, the walls, the obstacles and each other. */
#ifndef TARN_EFFECTS_WATER_BODIES_COLLISIONS_H
#define TARN_EFFECTS_WATER_BODIES_COLLISIONS_H

#include "effects/water/bodies/body.h"

/* Wakes the bodies that a moving one may reach in `dt`. */
void tarn_bodies_wake_neighbors(water_bodies *bodies, float dt);

/* Changes the free bodies' velocities, so that nothing overlaps after `dt`. */
void tarn_bodies_collide(tarn_water *water, float dt);

#endif
