/* The bodies' step. Each of these does nothing for a water that has none. */
#ifndef TARN_EFFECTS_WATER_FLOATING_H
#define TARN_EFFECTS_WATER_FLOATING_H

#include "effects/water/body.h"

void tarn_bodies_take_answer(tarn_water *water, const probe_answer *answer);

/* Moves them, and has them push the water and throw spray. */
void tarn_bodies_step(tarn_water *water, float dt);

/* Asks for the water where each will be when the answer comes. */
void tarn_bodies_ask(tarn_water *water, float dt);

bool tarn_bodies_are_moving(const tarn_water *water);

/* It forgets the water and the ground round it. */
void tarn_body_forget(water_bodies *bodies, water_body *body);

#endif
