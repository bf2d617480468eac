/* The pictures in the fluid, and the dye as it is shown. */
#ifndef TARN_EFFECTS_FLUID_SOURCES_PICTURE_H
#define TARN_EFFECTS_FLUID_SOURCES_PICTURE_H

#include "effects/fluid/state.h"

/* Puts a picture back as it was when it was added. */
void tarn_fluid_restart_picture(tarn_fluid *fluid, int index);

void tarn_fluid_advect_pictures(tarn_fluid *fluid);

/* Lets a step's time pass, in which pictures enter and fade. It makes no GL call, and returns
 * whether one entered. */
bool tarn_fluid_age_pictures(tarn_fluid *fluid);

/* Whether any is yet to enter, and whether any is fading. */
bool tarn_fluid_pictures_wait(const tarn_fluid *fluid);
bool tarn_fluid_pictures_fade(const tarn_fluid *fluid);

static inline bool picture_has_faded(const fluid_picture *picture)
{
    return picture->has_entered && picture->opacity == 0;
}

/* Redraws the dye as colour, over the pictures. With neither pigments nor pictures, it does
 * nothing. */
void tarn_fluid_composite_dye(tarn_fluid *fluid);

#endif
