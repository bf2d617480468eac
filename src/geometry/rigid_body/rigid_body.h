/* The motion of a rigid body, in spatial vectors (Featherstone 2008): the linear part, and then the
 * angular, both along the world's axes and about the centre of mass. */
#ifndef TARN_GEOMETRY_RIGID_BODY_RIGID_BODY_H
#define TARN_GEOMETRY_RIGID_BODY_RIGID_BODY_H

#include "geometry/pose.h"

typedef struct spatial_vector {
    vec3s linear, angular;
} spatial_vector;

/* Symmetric. It takes a velocity to a momentum or a force. */
typedef struct spatial_matrix {
    float at[6][6];
} spatial_matrix;

/* Sums over weighted points: of the weight, of it times the arm, and times the arm's square. */
typedef struct point_moments {
    float weight;
    vec3s first;
    mat3s second;
} point_moments;

static inline void moments_add(point_moments *sums, vec3s arm, float weight)
{
    sums->weight += weight;
    sums->first = glms_vec3_muladds(arm, weight, sums->first);
    for (int i = 0; i < 3; i++)
        sums->second.col[i] = glms_vec3_muladds(arm, weight * arm.raw[i], sums->second.col[i]);
}

/* `vector` plus `scale` times `more`. */
static inline spatial_vector spatial_add(spatial_vector vector, spatial_vector more, float scale)
{
    return (spatial_vector){glms_vec3_muladds(more.linear, scale, vector.linear),
                            glms_vec3_muladds(more.angular, scale, vector.angular)};
}

static inline float spatial_dot(spatial_vector a, spatial_vector b)
{
    return glms_vec3_dot(a.linear, b.linear) + glms_vec3_dot(a.angular, b.angular);
}

/* A force or an impulse that acts at the end of `arm`. */
static inline spatial_vector spatial_force(vec3s arm, vec3s force)
{
    return (spatial_vector){force, glms_vec3_cross(arm, force)};
}

static inline vec3s velocity_at(spatial_vector velocity, vec3s arm)
{
    return glms_vec3_add(velocity.linear, glms_vec3_cross(velocity.angular, arm));
}

/* `inertia` is in the body's frame, which `rotation` takes to the world's. */
spatial_matrix tarn_spatial_inertia(float mass, mat3s inertia, mat3s turn);

/* Adds points that resist motion along `direction`, each by `scale` times its weight. */
void tarn_spatial_add_points(spatial_matrix *matrix, const point_moments *points, vec3s direction,
                             float scale);

void tarn_spatial_add_matrix(spatial_matrix *matrix, const spatial_matrix *more, float scale);
spatial_vector tarn_spatial_multiply(const spatial_matrix *matrix, spatial_vector vector);

/* The matrix must be positive definite. */
spatial_matrix tarn_spatial_inverse(const spatial_matrix *matrix);

typedef struct rigid_body {
    pose place; /* of its centre of mass */
    spatial_vector velocity;
    spatial_vector pseudo_velocity; /* for one step, to remove an overlap */
    spatial_matrix inverse_inertia; /* zeros for a static or a kinematic body */
} rigid_body;

/* Moves it by its velocity and its pseudo-velocity. */
void tarn_rigid_body_advance(rigid_body *body, float dt);

#endif
