/* A large mesh in small parts, so that a view draws only those that it sees, and each no finer than
 * its pixels can show. It chooses by the view alone. */
#ifndef TARN_RENDERER_MESHES_CLUSTERS_H
#define TARN_RENDERER_MESHES_CLUSTERS_H

#include "geometry/aabb.h"
#include "gpu/gpu.h"

#define DETAIL_LEVELS 3 /* each has edges twice as long as the last */

typedef struct cluster {
    aabb box;
    float edge;                      /* the size of the detail that the second level lacks */
    gpu_range levels[DETAIL_LEVELS]; /* one that it lacks is empty */
} cluster;

typedef struct clustered_mesh {
    gpu_mesh whole; /* at the finest level */
    cluster *clusters;
    gpu_range *chosen;
    int count;
} clustered_mesh;

typedef struct cluster_view {
    mat4s to_clip;
    float height; /* of the viewport, in pixels */
    aabb unknown; /* a cluster that reaches into this may be anywhere, and is always drawn */
} cluster_view;

/* They start as zeros. A failure is the pool's error, and leaves none. */
void clusters_allocate(clustered_mesh *mesh, gpu_pool *pool, int count);
void clusters_free(clustered_mesh *mesh);

/* Writes the ranges to draw to `mesh->chosen`, and returns their number. */
int clusters_cull(const clustered_mesh *mesh, const cluster_view *view);

/* Draws what the view sees of the mesh, whose own frame is `model`; or with no view, all of it. */
void clusters_draw(const clustered_mesh *mesh, const cluster_view *view, mat4s model,
                   gpu_draw draw);

#endif
