/* A vessel's shape, which bottles share. Its hollow is kept in three forms: a BVH to cut with a
 * plane, a mesh to draw, and a signed distance field (SDF) to march rays through. */
#ifndef TARN_EFFECTS_BOTTLE_VESSEL_VESSEL_H
#define TARN_EFFECTS_BOTTLE_VESSEL_VESSEL_H

#include "effects/bottle/vessel/mouth.h"
#include "geometry/mesh/sdf.h"
#include "geometry/mesh/volume.h"
#include "gpu/shared.h"

#include <tarn/bottle.h>

/* The tree, the GPU's meshes and the SDF are relative to `centre`. */
typedef struct vessel {
    gpu_shared shared;
    vec3s centre, half_size; /* of the hollow */
    volume_tree tree;
    vessel_mouth mouth;
    float brim; /* the fraction of the capacity that lies under the mouth */
    gpu_mesh surface;
    gpu_mesh walls; /* the part of the surface that does not span an opening */
    sdf_grid grid;
    gpu_field sdf;

    /* A model is drawn as the glass. Without one, the glass is the surface, moved outward. */
    bool has_model;
    gpu_mesh model;
    gpu_program *model_tint, *model_glass;
    indexed_mesh outside; /* the model, or else the surface: for picking */
    aabb bounds;          /* of that */
    bool is_single_wall;
} vessel;

/* Each returns the context's vessel of that shape, and builds it if there is none. A failure is the
 * context's error, and returns NULL. */
vessel *tarn_vessel_of_shape(tarn_context *context, const tarn_bottle_params *params);
vessel *tarn_vessel_of_mesh(tarn_context *context, mesh_arrays arrays);

/* `shape` may be NULL. */
void tarn_vessel_release(vessel *shape);

#endif
