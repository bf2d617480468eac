/* The position and rotation of a rigid body. */
#ifndef TARN_GEOMETRY_POSE_H
#define TARN_GEOMETRY_POSE_H

#include "core/archive.h"
#include "geometry/matrix.h"

#include <tarn/tarn.h>

typedef struct pose {
    vec3s position;
    mat3s rotation; /* from the body to the world */
} pose;

#define POSE_IDENTITY ((pose){GLMS_VEC3_ZERO_INIT, GLMS_MAT3_IDENTITY_INIT})

/* Refuses a matrix that is not a rotation and a translation. `owner` is for the message. */
tarn_status tarn_pose_import(const char *owner, const float matrix[16], pose *out,
                             tarn_error *error);

/* Euler angles rotate about x, then y, then z. */
pose tarn_pose_from_euler(const float position[3], const float rotation_degrees[3]);
void tarn_pose_to_euler(pose body, float rotation_degrees[3]);

/* `second` applied after `first`. */
pose tarn_pose_compose(pose second, pose first);
pose tarn_pose_inverse(pose body);

mat4s tarn_pose_matrix(pose body);
mat4s tarn_pose_inverse_matrix(pose body);

/* The shortest rotation from one to the other, in the world, as its axis times its angle. */
vec3s tarn_pose_rotation_between(pose from, pose to);

/* Rotated about its own origin, by an axis times an angle. */
pose tarn_pose_rotated(pose body, vec3s rotation_vector);

/* Interpolates at a constant velocity and spin. A fraction outside 0 to 1 extrapolates. */
pose tarn_pose_mix(pose from, pose to, float fraction);

void tarn_pose_archive(archive *stream, pose *body);

static inline vec3s pose_point(pose body, vec3s local)
{
    return glms_vec3_add(body.position, glms_mat3_mulv(body.rotation, local));
}

/* Takes a direction from the world to the body's frame. */
static inline vec3s pose_inverse_rotate(pose body, vec3s direction)
{
    return glms_mat3_mulv(glms_mat3_transpose(body.rotation), direction);
}

#endif
