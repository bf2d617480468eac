/* Smooth vertex normals that keep creases sharp, and offset directions for a shell. */
#ifndef TARN_GEOMETRY_MESH_NORMALS_H
#define TARN_GEOMETRY_MESH_NORMALS_H

#include "geometry/mesh/mesh.h"

typedef struct shaded_vertex {
    vec4s position, normal;
    vec4s offset; /* moves it to a shell of unit thickness */
} shaded_vertex;

/* One vertex and one index for each corner of each triangle. Corners that are alike have the same
 * index, which saves most of a vertex shader's work. */
typedef struct shaded_mesh {
    shaded_vertex *corners;
    uint32_t *indices;
    int count;
    bool has_creases;
} shaded_mesh;

/* Positions are relative to `centre`. `face_normals`, unless NULL, replace the triangles' own.
 * Returns false if there is no memory; free `out` in either case. */
bool tarn_shaded_mesh_build(const indexed_mesh *source, const vec3s *face_normals, vec3s centre,
                            shaded_mesh *out);
void tarn_shaded_mesh_free(shaded_mesh *mesh);

#endif
