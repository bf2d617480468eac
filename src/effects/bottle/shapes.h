/* The inner surfaces of the built-in vessels. */
#ifndef TARN_EFFECTS_BOTTLE_SHAPES_H
#define TARN_EFFECTS_BOTTLE_SHAPES_H

#include "geometry/mesh.h"

#include <tarn/bottle.h>

/* Returns false if there is no memory. Free `out` in either case. */
bool tarn_shape_mesh(const tarn_bottle_params *params, indexed_mesh *out);

#endif
