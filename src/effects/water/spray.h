/* Droplets that splashes and falls throw. They fly on the CPU, and ring the water as they land. */
#ifndef TARN_EFFECTS_WATER_SPRAY_H
#define TARN_EFFECTS_WATER_SPRAY_H

#include "effects/water/bodies/buoyancy.h"

/* A failure is the pool's error. NULL if there is no memory. */
water_spray *tarn_spray_create(gpu_pool *pool, const tarn_water_params *params);
void tarn_spray_destroy(water_spray *spray);

/* Each of the rest does nothing for a water with no spray. */
void tarn_spray_reset(tarn_water *water);
void tarn_spray_archive(archive *stream, tarn_water *water);

void tarn_spray_from_body(tarn_water *water, const water_body *body, const surface_sample *around,
                          const immersion *wetted, float dt);

/* Falls are found by probes that land at random, and stay where the water churns. */
void tarn_spray_queue_probes(tarn_water *water);
void tarn_spray_apply_probe(tarn_water *water, const probe_result *result, float dt);

void tarn_spray_step(tarn_water *water, float dt);

/* How many droplets are in the air. */
int tarn_spray_count(const tarn_water *water);

#endif
