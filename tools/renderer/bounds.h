/* Boxes along the axes. */
#ifndef TARN_RENDERER_BOUNDS_H
#define TARN_RENDERER_BOUNDS_H

#include "geometry/matrix.h"

typedef struct bounds {
    vec3s low, high;
} bounds;

static inline bounds bounds_empty(void)
{
    return (bounds){glms_vec3_fill(INFINITY), glms_vec3_fill(-INFINITY)};
}

static inline bounds bounds_union(bounds a, bounds b)
{
    return (bounds){glms_vec3_minv(a.low, b.low), glms_vec3_maxv(a.high, b.high)};
}

static inline bounds bounds_padded(bounds box, float margin)
{
    return (bounds){glms_vec3_subs(box.low, margin), glms_vec3_adds(box.high, margin)};
}

static inline vec3s bounds_centre(bounds box)
{
    return glms_vec3_center(box.low, box.high);
}

static inline vec3s bounds_half_size(bounds box)
{
    return glms_vec3_scale(glms_vec3_sub(box.high, box.low), 0.5f);
}

static inline float bounds_radius(bounds box)
{
    return glms_vec3_norm(bounds_half_size(box));
}

/* `index` is from 0 to 7. */
static inline vec3s bounds_corner(bounds box, int index)
{
    return point3(index & 1 ? box.high.x : box.low.x, index & 2 ? box.high.y : box.low.y,
                  index & 4 ? box.high.z : box.low.z);
}

/* The bounds of its corners under an affine transform. */
static inline bounds bounds_transformed(bounds box, mat4s transform)
{
    bounds moved = bounds_empty();
    for (int i = 0; i < 8; i++) {
        vec3s corner = glms_mat4_mulv3(transform, bounds_corner(box, i), 1);
        moved = bounds_union(moved, (bounds){corner, corner});
    }
    return moved;
}

#endif
