/* What drawing keeps between frames. */
#ifndef TARN_EFFECTS_SPH_DRAW_DRAW_H
#define TARN_EFFECTS_SPH_DRAW_DRAW_H

#include "effects/sph/state.h"

/* A failure is the pool's error. */
void tarn_sph_create_drawing(tarn_sph *sph);

#endif
