/* The shape of a rigid body: cells that fill it, for buoyancy and drag; and points on its surface
 * and a signed distance, for contacts. All are in the body's own frame. */
#ifndef TARN_GEOMETRY_RIGID_BODY_HULL_H
#define TARN_GEOMETRY_RIGID_BODY_HULL_H

#include "geometry/mesh/mesh.h"

#define HULL_MAX_CELLS 512
#define HULL_MAX_POINTS HULL_MAX_CELLS
#define HULL_PROFILE_SIDE 128 /* water/hulls.glsl has this too */

typedef enum hull_shape {
    HULL_BOX,
    HULL_SPHERE,
    HULL_MESH
} hull_shape;

/* A box with the centroid and the spread of the part of the hull that it stands for. */
typedef struct hull_cell {
    vec3s centre, size;
    float volume;
} hull_cell;

/* Nodes along x, then y, then z. */
typedef struct hull_lattice {
    int counts[3];
    vec3s origin, spacing;
} hull_lattice;

typedef struct hull {
    hull_shape shape;
    vec3s centre, half_size; /* of its bounds */
    float radius;            /* of the bounding sphere about `centre` */

    float volume;
    vec3s centroid;
    mat3s inertia; /* about the centroid, for a density of 1 */

    hull_cell cells[HULL_MAX_CELLS];
    int cell_count;
    float cell_width; /* the most that cells are apart */

    vec3s points[HULL_MAX_POINTS]; /* a sphere has none */
    int point_count;

    /* Of a mesh. */
    hull_lattice lattice;
    float *distances; /* at each node; negative inside */
    /* Over x and z of the bounds, from corner to corner: the heights of its bottom and its top,
     * where -1 to 1 spans the bounds. Beside the hull, the bottom is above the top. */
    float (*profile)[4];
} hull;

static inline int lattice_count(const hull_lattice *lattice)
{
    return lattice->counts[0] * lattice->counts[1] * lattice->counts[2];
}

void tarn_hull_box(hull *out, vec3s size);
void tarn_hull_sphere(hull *out, float radius);

/* hull_mesh.c. The hull is all that has the mesh below it and on all four sides, so an open boat
 * counts as decked, and holes and winding do not matter. Free `out` even after a failure. */
tarn_status tarn_hull_from_mesh(hull *out, mesh_arrays arrays, tarn_error *error);
void tarn_hull_free(hull *shape);

/* Sets the cells and the mass properties from the solid nodes of a lattice over the bounds, which
 * must be set. Returns the number of cells along each axis in `counts`. */
void tarn_hull_fill(hull *out, const hull_lattice *lattice, const bool *is_solid, int counts[3]);

/* The signed distance of a point, and the way out. */
float tarn_hull_distance(const hull *shape, vec3s point, vec3s *normal);

/* The same for a box about the origin. */
float tarn_box_distance(vec3s half_size, vec3s point, vec3s *normal);

#endif
