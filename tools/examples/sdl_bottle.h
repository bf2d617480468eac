/* A bottle in the player's hand, which pours into the lake or onto its shore. */
#ifndef SDL_BOTTLE_H
#define SDL_BOTTLE_H

#include <tarn/bottle_spill.h>
#include <tarn/water.h>

/* Return NULL on failure. */
tarn_bottle *bottle_create(tarn_context *tarn);
tarn_spill *spill_create(tarn_context *tarn);

/* Once a frame, before the steps. `tilt` is from 0, upright, to 1. */
void bottle_hold(tarn_bottle *bottle, const float view[16], float tilt, double elapsed);

void bottle_step(tarn_bottle *bottle, tarn_spill *spill, tarn_water *lake, double dt);

/* `background` is a copy of the picture so far, with the lake in it. */
void bottle_draw(tarn_bottle *bottle, tarn_spill *spill, uint32_t background,
                 const tarn_view *view);

#endif
