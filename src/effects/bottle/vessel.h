/* A vessel's inner surface, in the three forms that a bottle needs: a BVH to cut with a plane, a
 * mesh to draw, and a signed distance field (SDF) to march rays through. */
#ifndef TARN_EFFECTS_BOTTLE_VESSEL_H
#define TARN_EFFECTS_BOTTLE_VESSEL_H

#include "geometry/sdf.h"
#include "geometry/volume.h"
#include "gpu/gpu.h"

/* The tree, the mesh and the SDF are relative to `centre`. */
typedef struct vessel {
    gpu_pool pool;
    vec3s centre, half_size;
    volume_tree tree;
    gpu_mesh mesh;
    sdf_grid grid;
    gpu_field sdf;
} vessel;

/* A failure is the context's error, and leaves nothing to destroy. */
tarn_status tarn_vessel_build(tarn_context *context, const indexed_mesh *source, vessel *out);
void tarn_vessel_destroy(vessel *shape);

#endif
