/* The land's shape on the GPU: a map of the landscape, and the mesh that sets/land.vert lifts. */
#ifndef TARN_RENDERER_SETS_LAND_GROUND_H
#define TARN_RENDERER_SETS_LAND_GROUND_H

#include "renderer/meshes/clusters.h"
#include "renderer/sets/land/landscape.h"

#define GROUND_MAP_TEXELS 768

/* The texels of `land` in sets/land.glsl. */
typedef struct ground_map {
    landscape land;
    float texels[GROUND_MAP_TEXELS][GROUND_MAP_TEXELS][4];
} ground_map;

/* For the caller to free. Returns NULL if there is no memory. */
ground_map *ground_map_create(const landscape *land);

/* Over the domain it has that many cells. */
clustered_mesh ground_mesh_create(gpu_pool *pool, const ground_map *map, const int cells[2]);

/* Moves the boxes of a mesh whose heights are above the ground to where they are drawn. */
void ground_lift_clusters(const ground_map *map, clustered_mesh *mesh);

#endif
