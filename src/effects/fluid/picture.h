/* The passes of the picture. Both do nothing without one. */
#ifndef TARN_EFFECTS_FLUID_PICTURE_H
#define TARN_EFFECTS_FLUID_PICTURE_H

#include "effects/fluid/state.h"

void tarn_fluid_advect_picture(tarn_fluid *fluid);

/* Redraws the dye over the picture. */
void tarn_fluid_composite_picture(tarn_fluid *fluid);

#endif
