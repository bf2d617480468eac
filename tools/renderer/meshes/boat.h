/* A rowing boat, from -1 to 1 along each axis, with its bow toward x. */
#ifndef TARN_RENDERER_MESHES_BOAT_H
#define TARN_RENDERER_MESHES_BOAT_H

#include "renderer/meshes/builder.h"

#define BOAT_COLUMNS 33
#define BOAT_ROWS 25

/* A point in the middle of its planking: `along` runs from the stern to the bow, and `round` from
 * one gunwale under the keel to the other, both from 0 to 1. */
vec3s boat_hull_point(float along, float round);

void boat_build(builder *mesh);

#endif
