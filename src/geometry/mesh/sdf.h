/* A signed distance field (SDF) of a closed mesh, on a grid about the origin. */
#ifndef TARN_GEOMETRY_MESH_SDF_H
#define TARN_GEOMETRY_MESH_SDF_H

#include "geometry/mesh/normals.h"

#define SDF_SLICES_PER_ROW 8 /* the shaders that sample it have this too */

typedef struct sdf_grid {
    vec3s origin, counts;
    float cell_size;
} sdf_grid;

/* The grid's slices along z, side by side in one picture. A texel is the outward normal at the
 * nearest point of the mesh, and the distance in cells, which is negative inside. */
typedef struct sdf_atlas {
    sdf_grid grid;
    int width, height;
    float (*texels)[4]; /* for the caller to free; NULL if there was no memory */
} sdf_atlas;

sdf_atlas tarn_sdf_build(const shaded_mesh *mesh, vec3s half_size);

/* A finer grid, for collisions. At each node, along x, then y, then z: the way out from the nearest
 * point of the mesh, and the distance in cells. Triangles whose `offset` is zero have no inside. */
typedef struct sdf_planes {
    sdf_grid grid;
    int count;
    float (*nodes)[4]; /* for the caller to free; NULL if there was no memory */
} sdf_planes;

sdf_planes tarn_sdf_planes(const shaded_mesh *mesh, vec3s half_size);

#endif
