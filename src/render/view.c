#include "render/view.h"

#include "core/error.h"
#include "core/table.h"

#define PARAMS tarn_view
static const char *const ENCODINGS[] = {"srgb", "linear", NULL};
/* clang-format off */
static const tarn_param ROWS[] = {
    {PARAM_OBJECT(framebuffer, "The framebuffer to draw into.")},
    {PARAM(INT, viewport), {0, 0, 0, 0}, {-65536, 65536}, {0, 4096}, "pixels",
        "The viewport's x, y, width and height."},
    {PARAM_MATRIX(view, "The matrix from the world to the eye.")},
    {PARAM_MATRIX(projection, "The matrix from the eye to clip space.")},
    {PARAM_CHOICE(encoding, TARN_ENCODING_SRGB, ENCODINGS, "Whether the target holds sRGB or linear light.")},
    {PARAM_BOOL(tone_map, 1, "Rolls highlights off below 1.")},
    {PARAM_BOOL(flip_y, 0, "Says that the top row is row 0.")},
    {PARAM_BOOL(zero_to_one, 0, "Says that clip depth runs from 0 to 1.")},
    {PARAM_BOOL(reversed_depth, 0, "Says that nearer depths are greater.")},
    {PARAM_BOOL(dither, 1, "Hides banding in an sRGB target of 8 bits.")},
};
/* clang-format on */
DEFINE_TABLE(tarn_view_table, "view", ROWS)

tarn_status tarn_view_import(const tarn_view *theirs, tarn_view *ours, tarn_error *error)
{
    if (tarn_params_import(tarn_view_table(), theirs, ours, error))
        return TARN_ERROR_INVALID;
    if (ours->viewport[2] < 1 || ours->viewport[3] < 1)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "view.viewport is %dx%d; it needs at least one pixel", ours->viewport[2],
                         ours->viewport[3]);
    return TARN_OK;
}

tarn_status tarn_view_import_target(tarn_context *context, const tarn_view *theirs, tarn_view *ours)
{
    if (tarn_view_import(theirs, ours, tarn_gpu_error(context)))
        return TARN_ERROR_INVALID;
    return tarn_gpu_check_target(context, "view.framebuffer", ours->framebuffer);
}

gpu_surface tarn_view_surface(const tarn_view *view)
{
    const int32_t *box = view->viewport;
    return (gpu_surface){.framebuffer = view->framebuffer,
                         .viewport = {box[0], box[1], box[2], box[3]},
                         .is_foreign = true,
                         .encodes = view->encoding == TARN_ENCODING_LINEAR,
                         .zero_to_one = view->zero_to_one,
                         .reversed = view->reversed_depth};
}

bool tarn_view_needs_encoding(tarn_context *context, const tarn_view *view)
{
    return view->encoding == TARN_ENCODING_SRGB &&
           !tarn_gpu_always_encodes(context, view->framebuffer);
}

mat4s tarn_view_to_clip(const tarn_view *view)
{
    mat4s flip = glms_scale_make((vec3s){{1, view->flip_y ? -1 : 1, 1}});
    return glms_mat4_mul(glms_mat4_mul(flip, matrix_load(view->projection)),
                         matrix_load(view->view));
}

mat4s tarn_view_to_gl_depth(const tarn_view *view)
{
    float sign = view->reversed_depth ? -1 : 1;
    return matrix_of_depth(view->zero_to_one ? 2 * sign : sign, view->zero_to_one ? -sign : 0);
}

vec4s tarn_view_eye(const tarn_view *view)
{
    mat4s to_world = glms_mat4_inv(matrix_load(view->view));
    bool is_parallel = view->projection[11] == 0;
    return to_world.col[is_parallel ? 2 : 3];
}

mat4s tarn_view_to_drawn_clip(const tarn_context *context, const tarn_view *view)
{
    mat4s to_clip = tarn_view_to_clip(view);
    bool converts = view->zero_to_one && !tarn_gpu_has_clip_control(context);
    return converts ? glms_mat4_mul(matrix_of_depth(2, -1), to_clip) : to_clip;
}

float tarn_view_far_clip(const tarn_context *context, const tarn_view *view)
{
    if (!view->reversed_depth)
        return 1;
    return view->zero_to_one && tarn_gpu_has_clip_control(context) ? 0 : -1;
}

mat4s tarn_view_from_gl_clip(const tarn_view *view)
{
    return glms_mat4_inv(glms_mat4_mul(tarn_view_to_gl_depth(view), tarn_view_to_clip(view)));
}

static vec3s unproject(mat4s to_world, const float screen[2], float depth)
{
    vec4s point =
        glms_mat4_mulv(to_world, (vec4s){{2 * screen[0] - 1, 2 * screen[1] - 1, depth, 1}});
    return glms_vec3_divs(glms_vec3(point), point.w);
}

bool tarn_view_ray(const tarn_view *theirs, const float screen[2], view_ray *ray)
{
    tarn_view view;
    if (!screen || tarn_view_import(theirs, &view, NULL))
        return false;
    view.flip_y = 0;
    mat4s to_world = tarn_view_from_gl_clip(&view);
    ray->start = unproject(to_world, screen, -1);
    ray->direction =
        glms_vec3_normalize(glms_vec3_sub(unproject(to_world, screen, 0.9f), ray->start));
    return is_finite(glms_vec3_dot(ray->start, ray->direction));
}
