/* The mesh of a height field: a grid over a rectangle, and rings round it that widen outward. */
#ifndef TARN_GEOMETRY_GRID_MESH_H
#define TARN_GEOMETRY_GRID_MESH_H

#include "gpu/gpu.h"

typedef struct grid_mesh_shape {
    int cells[2];
    int rings;
    float reach; /* of the last ring, as a multiple of the rectangle; over 1 if there are rings */
} grid_mesh_shape;

/* Its vertices and its quads: the grid's row by row, and then each ring's. */
typedef struct grid_mesh_counts {
    int vertices, quads;
} grid_mesh_counts;

grid_mesh_counts tarn_grid_mesh_counts(grid_mesh_shape shape);
void tarn_grid_mesh_fill(grid_mesh_shape shape, float (*vertices)[4], uint32_t (*quads)[6]);

/* A vertex has u and v, which run from 0 to 1 over the rectangle, and the distance to the next
 * vertex in the same units. Seen with u to the right and v up, triangles are anticlockwise. A
 * failure is the pool's error. */
gpu_mesh tarn_grid_mesh(gpu_pool *pool, const char *label, grid_mesh_shape shape);

#endif
