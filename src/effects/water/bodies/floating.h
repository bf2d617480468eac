/* The bodies' step. Each of these does nothing for a water that has none. */
#ifndef TARN_EFFECTS_WATER_BODIES_FLOATING_H
#define TARN_EFFECTS_WATER_BODIES_FLOATING_H

#include "effects/water/bodies/body.h"

void tarn_bodies_apply_probe(tarn_water *water, const probe_result *result);

/* Moves them, and has them push the water and throw spray. */
void tarn_bodies_step(tarn_water *water, float dt);

/* Queries the water where each will be when the result arrives. */
void tarn_bodies_queue_probes(tarn_water *water, float dt);

bool tarn_bodies_are_moving(const tarn_water *water);

/* Discards its samples of the water and the ground. */
void tarn_body_discard_samples(water_bodies *bodies, water_body *body);

#endif
