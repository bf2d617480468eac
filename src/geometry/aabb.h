/* Axis-aligned bounding boxes. */
#ifndef TARN_GEOMETRY_AABB_H
#define TARN_GEOMETRY_AABB_H

#include "geometry/matrix.h"

typedef struct aabb {
    vec3s min, max;
} aabb;

#define AABB_EMPTY ((aabb){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

static inline aabb aabb_grow(aabb box, vec3s point)
{
    return (aabb){glms_vec3_minv(box.min, point), glms_vec3_maxv(box.max, point)};
}

static inline vec3s aabb_size(aabb box)
{
    return glms_vec3_sub(box.max, box.min);
}

static inline vec3s aabb_centre(aabb box)
{
    return glms_vec3_center(box.min, box.max);
}

static inline aabb aabb_union(aabb a, aabb b)
{
    return (aabb){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

static inline aabb aabb_padded(aabb box, float margin)
{
    return (aabb){glms_vec3_subs(box.min, margin), glms_vec3_adds(box.max, margin)};
}

static inline vec3s aabb_half_size(aabb box)
{
    return glms_vec3_scale(glms_vec3_sub(box.max, box.min), 0.5f);
}

static inline float aabb_radius(aabb box)
{
    return glms_vec3_norm(aabb_half_size(box));
}

/* `index` is from 0 to 7. */
static inline vec3s aabb_corner(aabb box, int index)
{
    return point3(index & 1 ? box.max.x : box.min.x, index & 2 ? box.max.y : box.min.y,
                  index & 4 ? box.max.z : box.min.z);
}

/* The bounds of its corners under an affine transform. */
static inline aabb aabb_transformed(aabb box, mat4s transform)
{
    aabb moved = AABB_EMPTY;
    for (int i = 0; i < 8; i++) {
        vec3s corner = glms_mat4_mulv3(transform, aabb_corner(box, i), 1);
        moved = aabb_grow(moved, corner);
    }
    return moved;
}

#endif
