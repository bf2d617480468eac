/* The geometry of the reflected and the refracted view. */
#ifndef TARN_EFFECTS_WATER_CAMERAS_H
#define TARN_EFFECTS_WATER_CAMERAS_H

#include "effects/water/state.h"

/* Scales heights about `level`. */
mat4s tarn_water_scale_about(float level, float scale);

/* Whether the water is set up for diving, and some of the near plane is below the surface, or could
 * be as waves pass. */
bool tarn_water_may_submerge_view(const tarn_water *water, const tarn_view *view);

#endif
