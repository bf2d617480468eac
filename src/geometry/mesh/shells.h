/* A mesh's shells: the sets of triangles that are connected across manifold edges. */
#ifndef TARN_GEOMETRY_MESH_SHELLS_H
#define TARN_GEOMETRY_MESH_SHELLS_H

#include "geometry/mesh/mesh.h"

typedef enum edge_kind {
    EDGE_CLOSED,   /* an even number of faces meet there */
    EDGE_JUNCTION, /* an odd number, and more than one */
    EDGE_BOUNDARY  /* one face */
} edge_kind;

typedef struct mesh_shell {
    aabb bounds;
    aabb open_bounds; /* of its edges that are not closed */
    int open_edges;
    double area, volume;
    bool was_inward; /* most of its triangles were flipped */
} mesh_shell;

typedef struct mesh_shells {
    mesh_shell *all;
    int count;
    int *of_triangle;
    uint8_t *edge_kinds; /* an edge_kind for each edge */
} mesh_shells;

/* Also winds each shell consistently, and outward. Returns false if there is no memory; free `out`
 * in either case. */
bool tarn_shells_find(indexed_mesh *mesh, mesh_shells *out);
void tarn_shells_free(mesh_shells *shells);

#endif
