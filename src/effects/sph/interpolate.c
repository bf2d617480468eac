/* Drawing between two steps. The sprites go back along their velocities: see tank.c. */
#include "core/clock.h"
#include "effects/sph/shapes.h"
#include "effects/sph/state.h"

tarn_status tarn_sph_interpolate(tarn_sph *sph, double fraction)
{
    return tarn_gpu_report(sph->context, tarn_shown_time_set(&(shown_time){0}, fraction,
                                                             tarn_gpu_error(sph->context)));
}

void tarn_collider_extrapolate(tarn_collider *collider, double seconds)
{
    if (seconds == 0)
        return;
    pose turned = tarn_pose_turned(tarn_pose_of(collider->position, collider->rotation_degrees),
                                   glms_vec3_scale(collider_spin(collider), (float)seconds));
    tarn_pose_angles(turned, collider->rotation_degrees);
    for (int axis = 0; axis < 3; axis++)
        collider->position[axis] += (float)(collider->velocity[axis] * seconds);
}
