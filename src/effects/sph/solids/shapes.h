/* A collider's bounds and mass properties. */
#ifndef TARN_EFFECTS_SPH_SOLIDS_SHAPES_H
#define TARN_EFFECTS_SPH_SOLIDS_SHAPES_H

#include "effects/sph/state.h"

/* Its bounds, in its own frame. Spheres and capsules are rounded boxes. */
typedef struct rounded_box {
    vec3s centre, half_size;
    float rounding;
} rounded_box;

rounded_box tarn_collider_bounds(const sph_solids *solids, const tarn_collider *collider);

/* Returns its volume. `inertia` is for a mass of 1. */
float tarn_collider_mass_properties(const sph_solids *solids, const tarn_collider *collider,
                                    mat3s *inertia);

/* From its position. */
static inline float box_reach(rounded_box box)
{
    return glms_vec3_norm(glms_vec3_add(glms_vec3_abs(box.centre), box.half_size)) + box.rounding;
}

static inline vec3s collider_spin(const tarn_collider *collider)
{
    return glms_vec3_scale(vector_load(collider->spin_degrees), to_radians(1));
}

static inline float furthest_along(vec3s direction, pose frame, rounded_box box)
{
    return glms_vec3_dot(direction, pose_point(frame, box.centre)) + box.rounding +
           glms_vec3_dot(glms_vec3_abs(pose_inverse_rotate(frame, direction)), box.half_size);
}

#endif
