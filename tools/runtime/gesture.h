/* One press of the pointer, from when it comes down until it lifts, as an effect sees it in a step.
 */
#ifndef TARN_RUNTIME_GESTURE_H
#define TARN_RUNTIME_GESTURE_H

#include "render/view.h"
#include "runtime/brush.h"

#define MAX_PICK_DISTANCE 1e4f /* metres */

/* A piece of the pointer's path over the 2D domain. */
typedef struct touch {
    float from[2], to[2];
    bool is_start; /* it has just come down, or back onto the domain; `from` is then `to` */
} touch;

/* What a press has taken hold of. All but `distance` is for the effect that holds it. */
struct grip {
    float distance; /* along the ray */
    struct body *body;
    vec3s point;
    bool takes_wheel;
    int index;
};

/* Points of the screen run from 0 0 at its bottom left to 1 1. */
struct gesture {
    bool is_secondary;                 /* the right button */
    bool is_new;                       /* no step has seen it yet */
    float start[2], before[2], now[2]; /* `before` is where the last step saw it */
    brush_params brush;
    float wheel; /* notches, if the grip takes them */

    tarn_view view; /* with the camera's matrices, if there is one */
    view_ray ray;   /* under `now` */
    vec3s forward;  /* level, the way that the camera faced at the start */

    const touch *touches; /* since the last step */
    int touch_count;
    float speed; /* along them, in metres a second */

    struct effect *holder;          /* NULL for a brush */
    const struct effect_tool *tool; /* the holder's; NULL for a grip */
    struct grip grip;
};

/* Where the gesture's ray meets a plane. Returns false if that is behind it, or out of reach. */
static inline bool gesture_hit_plane(const struct gesture *gesture, vec3s point, vec3s normal,
                                     vec3s *hit)
{
    const view_ray *ray = &gesture->ray;
    float along = glms_vec3_dot(glms_vec3_sub(point, ray->start), normal) /
                  glms_vec3_dot(ray->direction, normal);
    *hit = glms_vec3_muladds(ray->direction, along, ray->start);
    return along > 0 && along < MAX_PICK_DISTANCE;
}

#endif
