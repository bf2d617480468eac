/* The orbit camera. A set says only how to frame its subject. */
#ifndef TARN_RENDERER_CAMERA_H
#define TARN_RENDERER_CAMERA_H

#include "geometry/aabb.h"
#include "renderer/settings.h"

#define CAMERA_NEAR_FRACTION 0.02f /* of the distance to the target */

/* The tangents of half the field of view. */
typedef struct camera_lens {
    float across, up;
} camera_lens;

typedef struct camera_framing {
    vec3s target;
    float distance;
    float yaw, pitch;     /* radians */
    float min_eye_height; /* a height in the world */
    float near_plane, far_plane;
} camera_framing;

camera_lens camera_lens_of(const camera_params *camera, const tarn_view *view);

/* The least distance at which all of `box` is in view, for the framing's target and angles. */
float camera_distance_to_fit(const camera_framing *framing, camera_lens lens, aabb box);

/* The framing of a subject that stands on level ground. */
camera_framing camera_frame_bounds(const camera_params *camera, camera_lens lens, aabb subject);

/* Sets the view's matrices. */
void camera_aim(const camera_framing *framing, camera_lens lens, tarn_view *view);

/* The eye's position, before it is raised to `min_eye_height`. */
vec3s camera_orbit_point(const camera_framing *framing);

#endif
