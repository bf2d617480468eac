/* The geometry of looking at water: the two cameras, and the ray under a pointer. */
#include "effects/water/cameras.h"
#include "render/view.h"

#define OVERLAP 0.02f         /* of the depth: how far past rest each camera sees, for the waves */
#define REFLECTION_ZOOM 0.87f /* it sees past the view's edges, where ripples send lookups */
#define MIN_APPARENT_DEPTH 0.3f /* the least apparent depth, as a fraction of the true */

mat4s tarn_water_scale_about(float level, float scale)
{
    mat4s matrix = glms_mat4_identity();
    matrix.raw[1][1] = scale;
    matrix.raw[3][1] = level * (1 - scale);
    return matrix;
}

/* Lengyel (2005): makes `plane`, in eye space, the near plane. */
static mat4s oblique_near_plane(mat4s projection, vec4s plane)
{
    mat4s to_eye = glms_mat4_inv(projection);
    vec4s in_clip = glms_mat4_mulv(glms_mat4_transpose(to_eye), plane);
    vec4s far_corner = {{copysignf(1, in_clip.x), copysignf(1, in_clip.y), 1, 1}};
    float reach = glms_vec4_dot(in_clip, far_corner);
    /* With the eye on the side that is kept, or nothing of that side in view, it cannot be done. */
    if (plane.w >= 0 || reach <= 0)
        return projection;
    for (int column = 0; column < 4; column++)
        projection.raw[column][2] = 2 * plane.raw[column] / reach - projection.raw[column][3];
    return projection;
}

static void make_camera(const tarn_view *host_view, mat4s bend, float zoom, vec4s plane,
                        tarn_water_camera *camera)
{
    mat4s view = glms_mat4_mul(matrix_load(host_view->view), bend);
    mat4s to_usual = glms_scale(tarn_view_to_gl_depth(host_view), (vec3s){{zoom, zoom, 1}});
    mat4s projection =
        oblique_near_plane(glms_mat4_mul(to_usual, matrix_load(host_view->projection)),
                           glms_mat4_mulv(glms_mat4_transpose(glms_mat4_inv(view)), plane));
    projection = glms_mat4_mul(glms_mat4_inv(tarn_view_to_gl_depth(host_view)), projection);
    matrix_store(view, camera->view);
    matrix_store(projection, camera->projection);
    matrix_store(glms_mat4_mul(projection, view), camera->matrix);
    memcpy(camera->plane, plane.raw, sizeof camera->plane);
}

/* tan(refracted) / tan(incident), for the ray to the middle of the water. */
static float apparent_depth(const tarn_water_params *params, const tarn_view *view)
{
    vec4s eye = tarn_view_eye(view);
    vec3s middle = vector_load(params->origin);
    for (int axis = 0; axis < 2; axis++)
        middle = glms_vec3_muladds(water_axis(params, axis), params->size[axis] / 2, middle);
    vec3s to_eye = glms_vec3_muladds(middle, -eye.w, glms_vec3(eye));
    float cosine = fabsf(glms_vec3_normalize(to_eye).y);
    float index = params->refractive_index;
    return clamp_float(cosine / sqrtf(index * index - 1 + cosine * cosine), MIN_APPARENT_DEPTH, 1);
}

/* Above rest, of the near plane's lowest corner. */
static float clearance(const tarn_water *water, const tarn_view *view)
{
    mat4s to_world = tarn_view_from_gl_clip(view);
    float lowest = INFINITY;
    for (int i = 0; i < 4; i++) {
        vec4s corner = glms_mat4_mulv(
            to_world, (vec4s){{(float)(i % 2 * 2 - 1), (float)((i & 2) - 1), -1, 1}});
        lowest = fminf(lowest, corner.y / corner.w);
    }
    return lowest - water->params.origin[1];
}

bool tarn_water_may_submerge_view(const tarn_water *water, const tarn_view *view)
{
    const tarn_water_params *params = &water->params;
    return params->underwater && (water_has_bed(params) || params->wind_speed > 0 ||
                                  clearance(water, view) < params->depth);
}

tarn_status tarn_water_get_cameras(const tarn_water *water, const tarn_view *view,
                                   tarn_water_camera *reflection, tarn_water_camera *refraction)
{
    tarn_view ours;
    if (tarn_view_import(view, &ours, tarn_gpu_error(water->context)))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);

    float level = water->params.origin[1];
    float overlap = OVERLAP * water->params.depth;
    bool is_diving = water->params.underwater && clearance(water, &ours) < overlap;
    float side = is_diving && tarn_view_eye(&ours).y < level ? -1 : 1;
    if (reflection)
        make_camera(&ours, tarn_water_scale_about(level, -1), REFLECTION_ZOOM,
                    (vec4s){{0, side, 0, overlap - side * level}}, reflection);
    if (refraction && (is_diving || (water_has_bed(&water->params) && water->terrain.map.texture)))
        make_camera(&ours, glms_mat4_identity(), 1, (vec4s){{0, 0, 0, 1}}, refraction);
    else if (refraction)
        make_camera(&ours, tarn_water_scale_about(level, apparent_depth(&water->params, &ours)), 1,
                    (vec4s){{0, -1, 0, level + overlap}}, refraction);
    return TARN_OK;
}

int tarn_water_pick(const tarn_water *water, const tarn_view *view, const float screen[2],
                    float position[2])
{
    view_ray ray;
    if (!water || !position || !tarn_view_ray(view, screen, &ray))
        return 0;
    float along = (water->params.origin[1] - ray.start.y) / ray.direction.y;
    vec3s met = glms_vec3_muladds(ray.direction, along, ray.start);
    vec2s hit = water_to_domain(&water->params, met);
    if (!(along >= 0) || first_out_of_range(hit.raw, 2, MAX_POSITION) < 2)
        return 0;
    memcpy(position, hit.raw, sizeof hit.raw);
    return 1;
}
