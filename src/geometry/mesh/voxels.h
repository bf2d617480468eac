/* A mesh as the places where it crosses the edges of a grid (Hermite data). A wall blocks the edges
 * that it crosses, however thin it is and whichever way it is wound. */
#ifndef TARN_GEOMETRY_MESH_VOXELS_H
#define TARN_GEOMETRY_MESH_VOXELS_H

#include "geometry/mesh/mesh.h"

/* Direction 2 a points along axis a, and 2 a + 1 against it. */
#define GRID_DIRECTIONS 6
#define DIRECTION_PLUS_Y 2

/* The first crossing on the way from a node to its neighbour. */
typedef struct edge_crossing {
    float distance; /* in cells */
    int triangle;
} edge_crossing;

/* The nodes on its border are outside the mesh. */
typedef struct voxel_grid {
    int counts[3], strides[3], node_count;
    vec3s origin, cell_size;
    uint8_t *blocked; /* a bit for each direction that has a crossing */
    edge_crossing (*crossings)[GRID_DIRECTIONS];
} voxel_grid;

/* The faces of `bounds`, which must have a volume, lie midway between layers of nodes. The grid is
 * coarser for a mesh with a great `area`, which bounds the time. Returns false if there is no
 * memory; free `out` in either case. */
bool tarn_voxels_create(aabb bounds, double area, voxel_grid *out);
void tarn_voxels_free(voxel_grid *grid);

void tarn_voxels_add_triangle(voxel_grid *grid, const indexed_mesh *mesh, int triangle);

/* Extends a triangle by a third of a cell beyond one of its edges, to seal any crack there. */
void tarn_voxels_seal_edge(voxel_grid *grid, const indexed_mesh *mesh, int edge);

static inline bool voxel_is_blocked(const voxel_grid *grid, int node, int direction)
{
    return grid->blocked[node] >> direction & 1;
}

static inline int voxel_neighbor(const voxel_grid *grid, int node, int direction)
{
    return node + (direction % 2 ? -1 : 1) * grid->strides[direction / 2];
}

static inline int voxel_coordinate(const voxel_grid *grid, int node, int axis)
{
    return node / grid->strides[axis] % grid->counts[axis];
}

/* The number of layers that lie below a node, when the direction `up` is up. */
static inline int voxel_layer(const voxel_grid *grid, int node, int up)
{
    int coordinate = voxel_coordinate(grid, node, up / 2);
    return up % 2 ? grid->counts[up / 2] - 1 - coordinate : coordinate;
}

static inline vec3s voxel_position(const voxel_grid *grid, int node)
{
    vec3s position = grid->origin;
    for (int axis = 0; axis < 3; axis++)
        position.raw[axis] += (float)voxel_coordinate(grid, node, axis) * grid->cell_size.raw[axis];
    return position;
}

static inline vec3s direction_vector(int direction)
{
    vec3s vector = GLMS_VEC3_ZERO_INIT;
    vector.raw[direction / 2] = direction % 2 ? -1 : 1;
    return vector;
}

#endif
