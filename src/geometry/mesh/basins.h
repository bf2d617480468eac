/* The part of a voxel grid that best holds liquid. */
#ifndef TARN_GEOMETRY_MESH_BASINS_H
#define TARN_GEOMETRY_MESH_BASINS_H

#include "geometry/mesh/voxels.h"

typedef struct basin {
    uint8_t *inside; /* 1 at each of its nodes; for the caller to free */
    int node_count;  /* 0 if nothing holds liquid */
    bool is_sealed;
    bool has_cup; /* it, or some lesser basin, is open at the top */
    int up;       /* the grid direction in which that cup opens; else +y */
} basin;

/* Returns false if there is no memory. */
bool tarn_basin_find(const voxel_grid *grid, basin *out);

#endif
