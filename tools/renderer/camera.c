#include "renderer/camera.h"

#include "core/numeric.h"

#define SUBJECT_MARGIN 1.16f
#define FAR_DISTANCE 30.0f /* of the subject's radius */

camera_lens camera_lens_of(const camera_params *camera, const tarn_view *view)
{
    float aspect = (float)view->viewport[2] / (float)view->viewport[3];
    float up = tanf(to_radians(camera->field_of_view) / 2) / fminf(aspect, 1);
    return (camera_lens){up * aspect, up};
}

/* Its columns are the camera's right, up and back. */
static mat3s orientation(const camera_framing *framing)
{
    float yaw = framing->yaw;
    float pitch = framing->pitch;
    return (mat3s){.col = {point3(cosf(yaw), 0, -sinf(yaw)),
                           point3(-sinf(yaw) * sinf(pitch), cosf(pitch), -cosf(yaw) * sinf(pitch)),
                           point3(sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch))}};
}

float camera_distance_to_fit(const camera_framing *framing, camera_lens lens, aabb box)
{
    mat3s to_eye = glms_mat3_transpose(orientation(framing));
    float distance = 0;
    for (int i = 0; i < 8; i++) {
        vec3s corner = glms_mat3_mulv(to_eye, glms_vec3_sub(aabb_corner(box, i), framing->target));
        distance = fmaxf(
            distance, corner.z + fmaxf(fabsf(corner.x) / lens.across, fabsf(corner.y) / lens.up));
    }
    return distance;
}

/* The distance is fitted from the front, so that it does not change as the camera goes round. */
camera_framing camera_frame_bounds(const camera_params *camera, camera_lens lens, aabb subject)
{
    vec3s half = aabb_half_size(subject);
    float tall = half.y + 0.4f * half.z;
    float whole = SUBJECT_MARGIN * fmaxf(half.x / lens.across, tall / lens.up) + half.z;
    float distance = fmaxf(whole, camera->min_width / (2 * lens.across)) / camera->zoom;
    return (camera_framing){
        .target = glms_vec3_muladd(point3(2 * camera->target[0], 2 * camera->target[1], 1), half,
                                   subject.min),
        .distance = distance,
        .yaw = wrapped_radians(camera->yaw),
        .pitch = to_radians(camera->pitch),
        .min_eye_height = subject.min.y + CAMERA_NEAR_FRACTION * distance,
        .near_plane = 2 * CAMERA_NEAR_FRACTION * distance,
        .far_plane = distance + FAR_DISTANCE * aabb_radius(subject),
    };
}

vec3s camera_orbit_point(const camera_framing *framing)
{
    return glms_vec3_muladds(orientation(framing).col[2], framing->distance, framing->target);
}

void camera_aim(const camera_framing *framing, camera_lens lens, tarn_view *view)
{
    mat3s axes = orientation(framing);
    vec3s eye = camera_orbit_point(framing);
    eye.y = fmaxf(eye.y, framing->min_eye_height);
    matrix_store(glms_lookat(eye, framing->target, axes.col[1]), view->view);
    matrix_store(glms_perspective(2 * atanf(lens.up), lens.across / lens.up, framing->near_plane,
                                  framing->far_plane),
                 view->projection);
}
