/* Finds the hollow that would hold liquid in the model of a vessel, as artists make them: open or
 * closed, with one wall or two, with holes, a handle or a modelled liquid, and wound any way. */
#ifndef TARN_GEOMETRY_MESH_HOLLOW_H
#define TARN_GEOMETRY_MESH_HOLLOW_H

#include "geometry/mesh/contour.h"

typedef struct hollow {
    contour surface; /* closed and wound outward; it has no normals if it is made of the model's
                        faces */
    bool is_cup;     /* it is open at the top */
    int up;          /* the grid direction in which a cup opens; else +y */

    /* The model without its contents, wound outward. It is empty if the model is just the surface.
     */
    indexed_mesh glass;
    bool *is_boundary;   /* of each edge of the glass */
    bool is_single_wall; /* the glass has no thickness around the hollow */
} hollow;

/* From checked arrays. Free `out` even after a failure. */
tarn_status tarn_hollow_find(mesh_arrays model, hollow *out, tarn_error *error);
void tarn_hollow_free(hollow *found);

#endif
