/* How bodies push the water back. */
#ifndef TARN_EFFECTS_WATER_BODIES_WAKES_H
#define TARN_EFFECTS_WATER_BODIES_WAKES_H

#include "effects/water/bodies/buoyancy.h"

/* A failure is its pool's error. */
water_wakes tarn_wakes_create(tarn_context *context, const tarn_water_params *params);

/* In a step: begin, add each body, and end. */
void tarn_wakes_begin(tarn_water *water);
void tarn_wakes_add(tarn_water *water, water_body *body, const surface_sample *around,
                    const immersion *wetted, float dt);
void tarn_wakes_end(tarn_water *water);

/* Draws the pressure again, after the domain has moved. */
void tarn_wakes_draw(tarn_water *water);

/* How far past a body's outline its pressure reaches. */
float tarn_wake_margin(const tarn_water *water, const water_body *body);

#endif
