/* The closed surface around a set of a voxel grid's nodes. */
#ifndef TARN_GEOMETRY_MESH_CONTOUR_H
#define TARN_GEOMETRY_MESH_CONTOUR_H

#include "geometry/mesh/normals.h"
#include "geometry/mesh/voxels.h"

typedef struct contour {
    indexed_mesh mesh;
    vec3s *normals; /* of each triangle: the source's smooth normal there */
    int wall_count; /* these first triangles lie on the source's walls, and the rest span openings
                     */
} contour;

/* `source` is the mesh in the grid. Its first `source_walls` triangles are walls, and the rest
 * caps. Returns false if there is no memory; free the mesh and the normals in either case. */
bool tarn_contour_build(const voxel_grid *grid, const uint8_t *inside, const shaded_mesh *source,
                        int source_walls, contour *out);

#endif
