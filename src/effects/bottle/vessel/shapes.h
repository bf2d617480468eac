/* The inner surfaces of the built-in vessels: each is a profile, swept round a circle or a square.
 */
#ifndef TARN_EFFECTS_BOTTLE_VESSEL_SHAPES_H
#define TARN_EFFECTS_BOTTLE_VESSEL_SHAPES_H

#include "geometry/mesh/mesh.h"

#include <tarn/bottle.h>

#define MAX_PROFILE_ROWS 400

/* Rows of (radius, height), outward and then upward. */
typedef struct profile {
    vec2s rows[MAX_PROFILE_ROWS];
    int count;
    int detail;     /* multiplies the segments of each curve */
    int wall_count; /* the rows after these are the lid */
    float mouth_height;

    /* Half the straight part of a square's side. It shrinks to 0 between two heights. */
    float flat, shoulder[2];
} profile;

/* `detail` is from 1 to 4. */
profile tarn_shape_profile(const tarn_bottle_params *params, int detail);

float tarn_profile_flat(const profile *outline, float height);

/* A point of a rounded square with `per_corner` points to each corner, and its outward normal. */
vec3s tarn_square_point(vec2s row, int side, int per_corner, float flat, vec3s *outward);

/* Returns false if there is no memory. Free `out` in either case. */
bool tarn_shape_mesh(const tarn_bottle_params *params, indexed_mesh *out);

static inline bool shape_has_neck(int32_t shape)
{
    return shape == TARN_VESSEL_FLASK || shape == TARN_VESSEL_WINE || shape == TARN_VESSEL_DECANTER;
}

#endif
