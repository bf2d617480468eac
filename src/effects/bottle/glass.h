/* The mesh that draws a host's model as glass. */
#ifndef TARN_EFFECTS_BOTTLE_GLASS_H
#define TARN_EFFECTS_BOTTLE_GLASS_H

#include "geometry/hollow.h"

/* Positions are relative to `centre`. Only a single wall has offsets, which thicken it, and its
 * mouth gets a rim. Returns false if there is no memory; free `out` in either case. */
bool tarn_glass_mesh(const hollow *model, vec3s centre, shaded_mesh *out);

#endif
