/* The mesh that draws a host's model as glass. */
#ifndef TARN_EFFECTS_BOTTLE_VESSEL_MODEL_GLASS_H
#define TARN_EFFECTS_BOTTLE_VESSEL_MODEL_GLASS_H

#include "geometry/mesh/hollow.h"

/* Positions are relative to `centre`. The mouth of a single wall gets a rim, which shows when the
 * wall is moved outward. Returns false if there is no memory; free `out` in either case. */
bool tarn_model_glass_mesh(const hollow *model, vec3s centre, shaded_mesh *out);

#endif
