/* Fills the holes in a mesh. */
#ifndef TARN_GEOMETRY_MESH_HOLES_H
#define TARN_GEOMETRY_MESH_HOLES_H

#include "geometry/mesh/shells.h"

/* Appends a fan of triangles, or cap, over each loop of boundary edges that is at most `max_width`
 * wide. Caps join their shell and close its edges, but have no edge kinds, and the loop keeps its
 * own. Returns false if there is no memory. */
bool tarn_cap_holes(indexed_mesh *mesh, mesh_shells *shells, float max_width);

/* The middle one of a box's three sizes: the width of a slit, a disc or an upright vessel. */
static inline float aabb_width(aabb box)
{
    vec3s size = aabb_size(box);
    return fmaxf(fminf(size.x, size.y), fminf(fmaxf(size.x, size.y), size.z));
}

#endif
