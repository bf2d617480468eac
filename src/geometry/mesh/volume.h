/* The volume of a closed mesh under a plane, from a bounding volume hierarchy (BVH). Points are
 * relative to the centre that the tree was built with. */
#ifndef TARN_GEOMETRY_MESH_VOLUME_H
#define TARN_GEOMETRY_MESH_VOLUME_H

#include "geometry/mesh/mesh.h"

typedef struct volume_node volume_node;

typedef struct volume_tree {
    vec3s (*triangles)[3]; /* only while it is built */
    struct volume_leaf *leaves;
    volume_node *nodes;
    float capacity; /* the whole volume */
    float radius;   /* of the bounding sphere */
} volume_tree;

/* The volume under a plane, and the cross-section that the plane cuts. */
typedef struct cross_section {
    float volume, area;
    vec2s centroid;      /* along the frame's x and z */
    float covariance[3]; /* about the centroid: xx, xz, zz */
} cross_section;

/* Returns false if there is no memory. Free the tree in either case. */
bool tarn_volume_build(volume_tree *tree, const indexed_mesh *source, vec3s centre);
void tarn_volume_free(volume_tree *tree);

/* The plane is at `level` along the frame's y. */
cross_section tarn_volume_cut(const volume_tree *tree, mat3s frame, float level);

/* The level that has `volume` under it, starting from a guess. */
float tarn_volume_level(const volume_tree *tree, mat3s frame, float volume, float guess,
                        cross_section *section);

#endif
