#include "geometry/pose.h"

#include "core/error.h"
#include "core/numeric.h"

#define RIGID_TOLERANCE 2e-3f /* in the axes' lengths and angles */

tarn_status tarn_pose_import(const char *owner, const float matrix[16], pose *out,
                             tarn_error *error)
{
    if (!matrix || first_out_of_range(matrix, 16, MAX_POSITION) < 16)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "the %s's transform must be 16 numbers from %g to %g", owner,
                         -MAX_POSITION, MAX_POSITION);
    vec3s x = vector_load(matrix);
    vec3s y = vector_load(matrix + 4);
    vec3s z = vector_load(matrix + 8);
    const float errors[] = {glms_vec3_norm(x) - 1,
                            glms_vec3_norm(y) - 1,
                            glms_vec3_dot(x, y),
                            glms_vec3_distance(glms_vec3_cross(x, y), z),
                            matrix[3],
                            matrix[7],
                            matrix[11],
                            matrix[15] - 1};
    if (first_out_of_range(errors, COUNT_OF(errors), RIGID_TOLERANCE) < COUNT_OF(errors))
        return tarn_fail(
            error, TARN_ERROR_INVALID,
            "the %s's transform scales, shears or mirrors, or is not in column-major order; it may "
            "only turn and move",
            owner);
    y = glms_vec3_normalize(y);
    z = glms_vec3_normalize(glms_vec3_cross(x, y));
    *out = (pose){vector_load(matrix + 12), {.col = {glms_vec3_cross(y, z), y, z}}};
    return TARN_OK;
}

pose tarn_pose_from_euler(const float position[3], const float rotation_degrees[3])
{
    mat4s rotation = glms_mat4_identity();
    for (int axis = 2; axis >= 0; axis--)
        rotation = glms_rotate(rotation, wrapped_radians(rotation_degrees[axis]),
                               glms_mat3_identity().col[axis]);
    return (pose){vector_load(position), glms_mat4_pick3(rotation)};
}

/* The angle about x is found last, from what is left, so the result holds at gimbal lock. */
void tarn_pose_to_euler(pose body, float rotation_degrees[3])
{
    const vec3s *axes = body.rotation.col;
    float about_z = atan2f(axes[0].y, axes[0].x);
    float sine = sinf(about_z);
    float cosine = cosf(about_z);
    const float radians[] = {
        atan2f(sine * axes[2].x - cosine * axes[2].y, cosine * axes[1].y - sine * axes[1].x),
        atan2f(-axes[0].z, hypotf(axes[0].x, axes[0].y)), about_z};
    for (int axis = 0; axis < 3; axis++)
        rotation_degrees[axis] = radians[axis] / to_radians(1);
}

pose tarn_pose_compose(pose second, pose first)
{
    return (pose){pose_point(second, first.position),
                  glms_mat3_mul(second.rotation, first.rotation)};
}

pose tarn_pose_inverse(pose body)
{
    return (pose){glms_vec3_negate(pose_inverse_rotate(body, body.position)),
                  glms_mat3_transpose(body.rotation)};
}

mat4s tarn_pose_matrix(pose body)
{
    return (mat4s){.col = {glms_vec4(body.rotation.col[0], 0), glms_vec4(body.rotation.col[1], 0),
                           glms_vec4(body.rotation.col[2], 0), glms_vec4(body.position, 1)}};
}

mat4s tarn_pose_inverse_matrix(pose body)
{
    return tarn_pose_matrix(tarn_pose_inverse(body));
}

vec3s tarn_pose_rotation_between(pose from, pose to)
{
    versors rotation =
        glms_mat3_quat(glms_mat3_mul(to.rotation, glms_mat3_transpose(from.rotation)));
    vec3s axis = vector_load(rotation.raw);
    float sine = glms_vec3_norm(axis);
    float angle = copysignf(2 * atan2f(sine, fabsf(rotation.w)), rotation.w);
    return glms_vec3_scale(axis, sine > 1e-9f ? angle / sine : 0);
}

pose tarn_pose_rotated(pose body, vec3s rotation)
{
    mat4s matrix = glms_rotate_make(glms_vec3_norm(rotation), normalize_or(rotation, GLMS_YUP));
    return (pose){body.position, glms_mat3_mul(glms_mat4_pick3(matrix), body.rotation)};
}

pose tarn_pose_mix(pose from, pose to, float fraction)
{
    pose between =
        tarn_pose_rotated(from, glms_vec3_scale(tarn_pose_rotation_between(from, to), fraction));
    between.position = glms_vec3_lerp(from.position, to.position, fraction);
    return between;
}

void tarn_pose_archive(archive *stream, pose *body)
{
    ARCHIVE_FLOATS(stream, body->position);
    tarn_archive_floats(stream, &body->rotation, 9, 2);
}
