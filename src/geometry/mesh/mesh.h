/* Indexed triangle meshes, and their import from a host's arrays. */
#ifndef TARN_GEOMETRY_MESH_MESH_H
#define TARN_GEOMETRY_MESH_MESH_H

#include "geometry/aabb.h"

#include <tarn/tarn.h>

#include <stdbool.h>

typedef struct indexed_mesh {
    vec3s *points;
    int (*triangles)[3];
    int point_count, triangle_count;
} indexed_mesh;

/* Three floats a vertex, and three indices a triangle. */
typedef struct mesh_arrays {
    const float *positions;
    const uint32_t *indices;
    int vertex_count, triangle_count;
} mesh_arrays;

/* Checks the counts, the indices, and the vertices that are used. */
tarn_status tarn_mesh_check(mesh_arrays arrays, int max_triangles, tarn_error *error);

/* The functions that return a bool fail only for want of memory. Free their mesh in either case. */

/* From checked arrays. Welds vertices that coincide, and drops collapsed and repeated triangles. */
bool tarn_mesh_weld(mesh_arrays arrays, indexed_mesh *out);

/* Makes room for that many more points and triangles. */
bool tarn_mesh_reserve(indexed_mesh *mesh, int points, int triangles);
void tarn_mesh_free(indexed_mesh *mesh);

/* Of the points that its triangles use. */
aabb tarn_mesh_bounds(const indexed_mesh *mesh);

double tarn_mesh_area(const indexed_mesh *mesh);

/* The distance along a ray to its first intersection with the mesh, or infinity. */
float tarn_mesh_raycast(const indexed_mesh *mesh, vec3s start, vec3s direction);

/* Corner 3 t + k is corner k of triangle t. Edge 3 t + k runs from there to the next corner. */
static inline int edge_end(const indexed_mesh *mesh, int edge, int end)
{
    return mesh->triangles[edge / 3][(edge + end) % 3];
}

static inline vec3s mesh_corner(const indexed_mesh *mesh, int triangle, int corner)
{
    return mesh->points[mesh->triangles[triangle][corner % 3]];
}

/* Into room that has been reserved. */
static inline void mesh_add_triangle(indexed_mesh *mesh, int a, int b, int c)
{
    memcpy(mesh->triangles[mesh->triangle_count++], (const int[]){a, b, c}, sizeof(int[3]));
}

/* The two triangles of the quad a b c d, as indices. */
static inline void set_quad(uint32_t indices[6], uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    memcpy(indices, (const uint32_t[]){a, b, c, a, c, d}, sizeof(uint32_t[6]));
}

/* Of a surface of revolution with `sides` vertices in each ring: the quad above one vertex. */
static inline void set_lathe_quad(uint32_t indices[6], int vertex, int sides)
{
    int next = vertex - vertex % sides + (vertex + 1) % sides;
    set_quad(indices, (uint32_t)vertex, (uint32_t)next, (uint32_t)(next + sides),
             (uint32_t)(vertex + sides));
}

/* Along the outward normal, and twice as long as the area. */
static inline vec3s triangle_normal(vec3s a, vec3s b, vec3s c)
{
    return glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
}

static inline vec3s mesh_normal(const indexed_mesh *mesh, int triangle)
{
    return triangle_normal(mesh_corner(mesh, triangle, 0), mesh_corner(mesh, triangle, 1),
                           mesh_corner(mesh, triangle, 2));
}

/* The barycentric coordinates of a triangle's point that is closest to `point`. */
vec3s tarn_closest_barycentrics(const vec3s corners[3], vec3s normal, vec3s point);

#endif
