/* The orbiting camera. */
#include "core/numeric.h"
#include "renderer/layout.h"
#include "renderer/stage.h"
#include "renderer/studio.h"

#define FRAME_MARGIN 0.3f /* stage units around the water that a zoom of 1 shows */
#define STUDIO_MARGIN 1.16f
#define CLOSEST 0.95f
#define LOW_PITCHES 28.0f /* degrees */
#define NEAREST 0.02f     /* of the distance */
#define FURTHEST 150.0f   /* stage units */

void stage_aim(const stage_camera *camera, const tarn_water_params *water, tarn_view *view)
{
    stage_layout layout = layout_of(water);
    float aspect = (float)view->viewport[2] / (float)view->viewport[3];
    bool turned = camera->turn_in_portrait && aspect < 0.9f && layout.half_x > 1.1f * layout.half_z;

    /* The tangents of half the field of view. */
    float up = tanf(to_radians(camera->field_of_view) / 2) / fminf(aspect, 1);
    float across = up * aspect;
    float wide = (turned ? layout.half_z : layout.half_x) + FRAME_MARGIN * (turned ? 0.5f : 1);
    float deep = (turned ? layout.half_x : layout.half_z) + FRAME_MARGIN / 2;
    float distance = layout.unit * fmaxf(wide / across, deep / up) / camera->zoom;

    /* From low down the pool would be a sliver beyond the paving, so the camera comes up to its
     * edge. */
    float height = clamp_float((camera->pitch - LOWEST_PITCH) / LOW_PITCHES, 0, 1);
    float edge = CLOSEST * layout.unit * fminf(layout.half_x, layout.half_z) / camera->zoom;
    distance = mix_float(edge, distance, height * height);

    float yaw = to_radians(fmodf(camera->yaw, 360) + (turned ? 90.0f : 0));
    float pitch = to_radians(camera->pitch);
    vec3s target =
        point3(camera->target[0] * water->size[0], 0, -camera->target[1] * water->size[1]);
    vec3s back = point3(sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch));
    vec3s eye = glms_vec3_muladds(back, distance, target);
    eye.y = fmaxf(eye.y, 1.5f * COPING_HEIGHT * layout.unit);
    vec3s above = point3(-sinf(yaw) * sinf(pitch), cosf(pitch), -cosf(yaw) * sinf(pitch));

    matrix_store(glms_lookat(eye, target, above), view->view);
    matrix_store(glms_perspective(2 * atanf(up), aspect, NEAREST * distance,
                                  distance + FURTHEST * layout.unit),
                 view->projection);
}

/* The distance is fitted from the front, so that it does not change as the camera goes round. */
void studio_aim(const stage_camera *camera, const studio_contents *contents, tarn_view *view)
{
    float aspect = (float)view->viewport[2] / (float)view->viewport[3];
    float up = tanf(to_radians(camera->field_of_view) / 2) / fminf(aspect, 1);
    vec3s half = glms_vec3_scale(glms_vec3_sub(contents->high, contents->low), 0.5f);
    float tall = half.y + 0.4f * half.z;
    float distance =
        (STUDIO_MARGIN * fmaxf(half.x / (up * aspect), tall / up) + half.z) / camera->zoom;

    float yaw = to_radians(fmodf(camera->yaw, 360));
    float pitch = to_radians(camera->pitch);
    vec3s target = glms_vec3_muladd(point3(2 * camera->target[0], 2 * camera->target[1], 1), half,
                                    contents->low);
    vec3s eye = glms_vec3_muladds(
        point3(sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)), distance, target);
    eye.y = fmaxf(eye.y, contents->low.y + NEAREST * distance);
    vec3s above = point3(-sinf(yaw) * sinf(pitch), cosf(pitch), -cosf(yaw) * sinf(pitch));
    matrix_store(glms_lookat(eye, target, above), view->view);
    matrix_store(glms_perspective(2 * atanf(up), aspect, 2 * NEAREST * distance,
                                  distance + 30 * glms_vec3_norm(half)),
                 view->projection);
}
