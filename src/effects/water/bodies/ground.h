/* The ground near a body, as its probe found it. */
#ifndef TARN_EFFECTS_WATER_BODIES_GROUND_H
#define TARN_EFFECTS_WATER_BODIES_GROUND_H

#include "effects/water/bodies/body.h"

/* `rest` is the height of the water at rest, in the world. */
void tarn_ground_update(ground_patch *ground, const probe_result *result, float rest);

/* Distance functions for a ground_patch: from the bed, and from its walls. */
float tarn_ground_distance(const void *geometry, vec3s point, vec3s *normal);
float tarn_ground_wall_distance(const void *geometry, vec3s point, vec3s *normal);

#endif
