/* Indexed triangle meshes, and their import from a host's arrays. */
#ifndef TARN_GEOMETRY_MESH_H
#define TARN_GEOMETRY_MESH_H

#include "geometry/matrix.h"

#include <tarn/tarn.h>

/* No two points are at one place. */
typedef struct indexed_mesh {
    vec3s *points;
    int (*triangles)[3];
    int point_count, triangle_count;
} indexed_mesh;

/* Welds vertices, checks that the mesh is closed, and winds it outward. Free `out` even after a
 * failure. */
tarn_status tarn_mesh_import(const float *positions, int vertex_count, const uint32_t *indices,
                             int triangle_count, int max_triangles, indexed_mesh *out,
                             tarn_error *error);
void tarn_mesh_free(indexed_mesh *mesh);

/* Along the outward normal, and twice as long as the area. */
static inline vec3s triangle_normal(vec3s a, vec3s b, vec3s c)
{
    return glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
}

#endif
