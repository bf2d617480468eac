/* A vessel's inner surface, in the three forms that a bottle needs: a tree to cut with a plane, a
 * mesh to draw, and a grid of distances to trace rays through. */
#ifndef TARN_EFFECTS_BOTTLE_VESSEL_H
#define TARN_EFFECTS_BOTTLE_VESSEL_H

#include "core/error.h"
#include "core/numeric.h"
#include "geometry/matrix.h"
#include "gpu/gpu.h"

#include <tarn/bottle.h>

/* Closed, wound outward, and with no two points at one place. */
typedef struct solid {
    vec3s *points;
    int (*triangles)[3];
    int point_count, triangle_count;
} solid;

/* solid.c. Free it even after a failure. */
tarn_status tarn_solid_import(const float *positions, int vertex_count, const uint32_t *indices,
                              int triangle_count, solid *out, tarn_error *error);
void tarn_solid_free(solid *it);

/* shapes.c */
tarn_status tarn_solid_of_shape(const tarn_bottle_params *params, solid *out, tarn_error *error);

/* Along the outward normal, and twice as long as the area. */
static inline vec3s triangle_normal(vec3s a, vec3s b, vec3s c)
{
    return glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
}

/* ---- volume.c. Its points are from the vessel's centre. ------------------------------------- */

typedef struct volume_node volume_node;

typedef struct volume_tree {
    vec3s (*triangles)[3];
    struct volume_leaf *leaves;
    volume_node *nodes;
    int triangle_count;
    float capacity, reach; /* the furthest that any point is */
} volume_tree;

/* What lies under a plane, and the section that the plane cuts. */
typedef struct cut {
    float volume, area;
    vec2s centroid;  /* along the frame's x and z */
    float spread[3]; /* the covariance about it: xx, xz, zz */
} cut;

bool tarn_volume_build(volume_tree *tree, const solid *source, vec3s centre);
void tarn_volume_free(volume_tree *tree);

/* The plane is at `level` along the frame's y. */
cut tarn_volume_cut(const volume_tree *tree, mat3s frame, float level);

/* The level that has `volume` under it, starting from a guess. */
float tarn_volume_level(const volume_tree *tree, mat3s frame, float volume, float guess,
                        cut *section);

/* How far along a ray the surface is first met, or infinity. */
float tarn_volume_hit(const volume_tree *tree, vec3s start, vec3s direction);

/* ---- The whole ------------------------------------------------------------------------------ */

/* Outward normals and distances, in slices along z that lie side by side in one texture. */
typedef struct distance_grid {
    gpu_field texels;
    vec3s origin, counts;
    float cell;
} distance_grid;

/* A corner of a triangle, as bottle/vessel.vert reads it. */
typedef struct vessel_corner {
    vec4s position, normal;
    vec4s outward; /* moves it to a shell of unit thickness */
} vessel_corner;

typedef struct vessel {
    gpu_pool pool;
    vec3s centre, half_size;
    volume_tree tree;
    gpu_mesh mesh;
    distance_grid distances;
} vessel;

/* distances.c */
distance_grid tarn_distances_build(gpu_pool *pool, const vessel_corner *corners, int count,
                                   vec3s half_size);

/* vessel.c. A failure is the context's error, and leaves nothing to destroy. */
tarn_status tarn_vessel_build(tarn_context *context, const solid *source, vessel *out);
void tarn_vessel_destroy(vessel *it);

#endif
