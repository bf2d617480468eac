/* The geometry of the reflected and the refracted view. */
#ifndef TARN_EFFECTS_WATER_CAMERAS_H
#define TARN_EFFECTS_WATER_CAMERAS_H

#include "effects/water/state.h"

/* Scales heights about `level`. */
mat4s tarn_water_scale_about(float level, float scale);

#endif
