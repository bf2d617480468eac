#include "geometry/rigid_body/rigid_body.h"

spatial_matrix tarn_spatial_inertia(float mass, mat3s inertia, mat3s turn)
{
    spatial_matrix matrix = {0};
    mat3s turned = glms_mat3_mul(glms_mat3_mul(turn, inertia), glms_mat3_transpose(turn));
    for (int i = 0; i < 3; i++) {
        matrix.at[i][i] = mass;
        memcpy(&matrix.at[3 + i][3], turned.raw[i], sizeof turned.raw[i]);
    }
    return matrix;
}

/* Each point adds w J J', where J is (n, r x n). */
void tarn_spatial_add_points(spatial_matrix *matrix, const point_moments *points, vec3s direction,
                             float scale)
{
    vec3s lever = glms_vec3_cross(points->first, direction);
    mat3s crossed;
    for (int i = 0; i < 3; i++)
        crossed.col[i] = glms_vec3_cross(points->second.col[i], direction);
    crossed = glms_mat3_transpose(crossed);
    for (int i = 0; i < 3; i++) {
        vec3s angular = glms_vec3_cross(crossed.col[i], direction);
        for (int j = 0; j < 3; j++) {
            matrix->at[i][j] += scale * points->weight * direction.raw[i] * direction.raw[j];
            matrix->at[i][3 + j] += scale * direction.raw[i] * lever.raw[j];
            matrix->at[3 + j][i] += scale * direction.raw[i] * lever.raw[j];
            matrix->at[3 + i][3 + j] += scale * angular.raw[j];
        }
    }
}

void tarn_spatial_add_matrix(spatial_matrix *matrix, const spatial_matrix *more, float scale)
{
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < 6; j++)
            matrix->at[i][j] += scale * more->at[i][j];
    }
}

spatial_vector tarn_spatial_multiply(const spatial_matrix *matrix, spatial_vector vector)
{
    float product[6];
    for (int i = 0; i < 6; i++)
        product[i] = glms_vec3_dot(vector_load(matrix->at[i]), vector.linear) +
                     glms_vec3_dot(vector_load(matrix->at[i] + 3), vector.angular);
    return (spatial_vector){vector_load(product), vector_load(product + 3)};
}

/* Gauss-Jordan in place. A pivot is kept above rounding, which a needle's inertia can fall under.
 */
spatial_matrix tarn_spatial_inverse(const spatial_matrix *matrix)
{
    double a[6][6];
    for (int i = 0; i < 36; i++)
        a[i / 6][i % 6] = matrix->at[i / 6][i % 6];
    for (int k = 0; k < 6; k++) {
        double inverse = 1 / fmax(a[k][k], 1e-5 * matrix->at[k][k] + 1e-30);
        a[k][k] = 1;
        for (int j = 0; j < 6; j++)
            a[k][j] *= inverse;
        for (int i = 0; i < 6; i++) {
            if (i == k)
                continue;
            double factor = a[i][k];
            a[i][k] = 0;
            for (int j = 0; j < 6; j++)
                a[i][j] -= factor * a[k][j];
        }
    }
    spatial_matrix result;
    for (int i = 0; i < 36; i++)
        result.at[i / 6][i % 6] = (float)a[i / 6][i % 6];
    return result;
}

void tarn_rigid_body_advance(rigid_body *body, float dt)
{
    spatial_vector motion = spatial_add(body->velocity, body->pseudo_velocity, 1);
    body->pseudo_velocity = (spatial_vector){0};
    body->place = tarn_pose_rotated(body->place, glms_vec3_scale(motion.angular, dt));
    body->place.position = glms_vec3_muladds(motion.linear, dt, body->place.position);

    vec3s *axes = body->place.rotation.col;
    axes[1] = glms_vec3_normalize(axes[1]);
    axes[2] = glms_vec3_normalize(glms_vec3_cross(axes[0], axes[1]));
    axes[0] = glms_vec3_cross(axes[1], axes[2]);
}
