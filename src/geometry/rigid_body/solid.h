/* A mesh as a solid that things collide with: its distance field and its mass properties. */
#ifndef TARN_GEOMETRY_RIGID_BODY_SOLID_H
#define TARN_GEOMETRY_RIGID_BODY_SOLID_H

#include "geometry/mesh/sdf.h"

typedef struct mesh_solid {
    sdf_planes field; /* about `centre` */
    vec3s centre, half_size;
    float volume;
    vec3s centroid;
    mat3s inertia; /* about the centroid, for a mass of 1 */
} mesh_solid;

/* From checked arrays. A closed shell is solid, and so is one with only small holes. Any other is a
 * wall with no thickness, whose volume is that of half a cell of the field. Free `out` even after a
 * failure. */
tarn_status tarn_solid_from_mesh(mesh_solid *out, mesh_arrays arrays, tarn_error *error);
void tarn_solid_free(mesh_solid *solid);

#endif
