/* Drawing the rain: the pane, and then the drops over it. The same two draws make the finished
 * picture and the texture for a host's material. */
#include "core/color.h"
#include "core/error.h"
#include "core/table.h"
#include "effects/rain/instances.h"
#include "effects/rain/running.h"
#include "effects/rain/state.h"
#include "render/view.h"

static void draw_pane_and_drops(const tarn_rain *rain, const gpu_draw *pane, bool is_shaded)
{
    gpu_draw drops = *pane;
    drops.program = rain->programs.drops[is_shaded];
    drops.quads = rain->params.mode == TARN_RAIN_SIMULATED ? tarn_rain_upload_drops(rain) : 0;
    drops.blend = GPU_OVER;
    bool is_merged = is_shaded && rain->programs.is_merged;
    if (is_merged) {
        tarn_gpu_clear(rain->context, &rain->splats.field);
        drops.surface = gpu_surface_of(&rain->splats.field);
        drops.surface.zero_to_one = pane->surface.zero_to_one;
        drops.blend = GPU_ADD;
        drops.depth = GPU_NO_DEPTH;
    } else {
        tarn_gpu_draw(pane);
    }
    if (drops.quads > 0)
        tarn_gpu_draw(&drops);
    if (is_merged)
        tarn_gpu_draw(pane);
}

/* `shading` is NULL for the glass texture. `span` is the metres of the pane that the surface shows.
 */
static void draw_water(tarn_rain *rain, gpu_surface surface, const float span[2],
                       const gpu_input *shading, bool is_window)
{
    const tarn_rain_params *params = &rain->params;
    float layers[TARN_RAIN_MAX_LAYERS][4];
    float force[2];
    bool is_faded = rain->shown.is_faded;
    tarn_rain_place_layers(rain, layers);
    tarn_drop_force(params, params->threshold_radius, force);
    tarn_pane_draw_marks(rain);

    const gpu_input *inputs = GPU_INPUTS(
        GPU_GROUP(shading ? shading
                          : GPU_INPUTS(GPU_INTS("flipped", 0),
                                       GPU_ARRAY("pane_to_clip", GLMS_MAT4_IDENTITY.raw, 16))),
        GPU_INTS("is_window", is_window), GPU_ARRAY("size", params->size, 2),
        GPU_ARRAY("span", span, 2),
        GPU_FLOATS("viewport_size", (float)surface.viewport[2], (float)surface.viewport[3]),
        GPU_TEXTURE("expiry", (is_faded ? rain->faded.field : rain->pane.expiry).texture,
                    GPU_LINEAR),
        GPU_FLOATS("clocks", is_faded ? 0 : (float)rain->pane.mist_clock,
                   is_faded ? 0 : (float)rain->pane.trail_clock),
        GPU_FIELD("list", rain->drops.list), GPU_ARRAY("force", force, 2),
        GPU_FLOATS("threshold_radius", params->threshold_radius),
        GPU_TEXTURE("runs", rain->tiles[0].field.texture, GPU_REPEATED),
        GPU_TEXTURE("droplets", rain->tiles[1].field.texture, GPU_REPEATED),
        GPU_TEXTURE("distortion", rain->tiles[2].field.texture, GPU_REPEATED),
        GPU_ARRAY("layers", layers, 4 * TARN_RAIN_MAX_LAYERS),
        GPU_FLOATS("pinning", params->pinning), GPU_FLOATS("mist_patches", params->mist_patches),
        GPU_FIELD("splats", rain->splats.field), GPU_INTS("layer_count", params->layers),
        GPU_FLOATS("tile_size", params->tile_size),
        GPU_FLOATS("bend", params->distortion, params->distortion_size));
    gpu_draw pane = {.program = rain->programs.pane[shading != NULL],
                     .surface = surface,
                     .quads = 1,
                     .depth = is_window ? GPU_DEPTH_TEST : GPU_NO_DEPTH,
                     .blend = shading && params->transparent ? GPU_OVER : GPU_REPLACE,
                     .inputs = inputs};
    draw_pane_and_drops(rain, &pane, shading != NULL);
}

tarn_status tarn_rain_draw_glass(tarn_rain *rain)
{
    tarn_gpu_enter(rain->context, "tarn: rain glass");
    draw_water(rain, gpu_surface_of(&rain->glass.field), rain->params.size, NULL, false);
    tarn_gpu_update_mipmaps(rain->context, &rain->glass.field);
    tarn_gpu_leave(rain->context);
    return TARN_OK;
}

static void measure_span(const tarn_rain_params *params, const tarn_view *view, float span[2])
{
    const float pixels[] = {(float)view->viewport[2], (float)view->viewport[3]};
    float metres_per_pixel = fminf(params->size[0] / pixels[0], params->size[1] / pixels[1]);
    for (int axis = 0; axis < 2; axis++)
        span[axis] = pixels[axis] * metres_per_pixel;
}

int tarn_rain_pick(const tarn_rain *rain, const tarn_view *view, const float screen[2],
                   float position[2])
{
    tarn_view ours;
    if (!rain || !screen || !position || first_out_of_range(screen, 2, FLT_MAX) < 2 ||
        tarn_view_import(view, &ours, NULL))
        return 0;
    float span[2];
    measure_span(&rain->params, &ours, span);
    for (int axis = 0; axis < 2; axis++)
        position[axis] = (screen[axis] - 0.5f) * span[axis] + rain->params.size[axis] / 2;
    return 1;
}

typedef struct pane_place {
    mat4s to_clip;
    vec2s axes[2];
} pane_place;

/* `transform` is NULL for a pane that fills the view. */
static pane_place place_pane(const tarn_rain *rain, const float *transform, const tarn_view *view)
{
    pane_place place = {GLMS_MAT4_IDENTITY_INIT, {{{1, 0}}, {{0, 1}}}};
    if (!transform)
        return place;
    const float *size = rain->params.size;
    place.to_clip = glms_scale(
        glms_mat4_mul(tarn_view_to_drawn_clip(rain->context, view), matrix_load(transform)),
        point3(size[0], size[1], 1));
    mat4s to_eye = glms_mat4_mul(matrix_load(view->view), matrix_load(transform));
    for (int axis = 0; axis < 2; axis++) {
        vec3s along = glms_vec3_normalize(glms_vec3(to_eye.col[axis]));
        place.axes[axis] = (vec2s){{along.x, view->flip_y ? -along.y : along.y}};
    }
    return place;
}

static tarn_status draw(tarn_rain *rain, const tarn_rain_inputs *inputs, const float *transform,
                        const tarn_view *view)
{
    const tarn_rain_params *params = &rain->params;
    linear_color plain = tarn_linear_color(params->background_color, 1);
    const gpu_input *background = GPU_INPUTS(
        GPU_TEXTURE("background", inputs->background, GPU_LINEAR_32F),
        GPU_INTS("has_background", inputs->background != 0),
        GPU_INTS("srgb_encoded", inputs->srgb_encoded), GPU_ARRAY("background_color", plain.rgb, 3),
        GPU_FLOATS("viewport_size", (float)view->viewport[2], (float)view->viewport[3]));
    tarn_status status = TARN_OK;
    if (rain->programs.is_merged)
        status = tarn_owned_field_resize(rain->context, &rain->splats, "merged drops",
                                         view->viewport[2], view->viewport[3], GPU_RGBA16F);
    status = status ? status : tarn_backdrop_update(rain, background, &view->viewport[2]);
    if (status)
        return status;

    float span[2];
    measure_span(params, view, span);
    pane_place place = place_pane(rain, transform, view);
    const rain_backdrop *backdrop = &rain->backdrop;
    draw_water(
        rain, tarn_view_surface(view), transform ? params->size : span,
        GPU_INPUTS(
            GPU_GROUP(background), GPU_TEXTURE("sharp", backdrop->sharp.texture, GPU_MIPMAP),
            GPU_TEXTURE("blurred", backdrop->blurred.texture, GPU_LINEAR),
            GPU_TEXTURE("haze", backdrop->haze.texture, GPU_LINEAR),
            GPU_FLOATS("blur", params->blur), GPU_FLOATS("mist", params->mist),
            GPU_FLOATS("lens", params->lens), GPU_FLOATS("edge", params->edge),
            GPU_FLOATS("highlight", params->highlight),
            GPU_ARRAY("sun_direction", params->sun_direction, 3),
            GPU_INTS("transparent", params->transparent),
            GPU_INTS("srgb_output", tarn_view_needs_encoding(rain->context, view)),
            GPU_INTS("tone_map_enabled", view->tone_map), GPU_INTS("dither_enabled", view->dither),
            GPU_ARRAY("pane_to_clip", place.to_clip.raw, 16), GPU_ARRAY("pane_axes", place.axes, 4),
            GPU_FLOATS("viewport_corner", (float)view->viewport[0], (float)view->viewport[1]),
            GPU_INTS("flipped", view->flip_y && !transform)),
        transform != NULL);
    return TARN_OK;
}

static tarn_status check_and_draw(tarn_rain *rain, const tarn_rain_inputs *inputs,
                                  const float *transform, const tarn_view *view)
{
    tarn_rain_inputs our_inputs;
    tarn_view our_view;
    if (tarn_gpu_import_inputs(rain->context, tarn_rain_inputs_table(), inputs, &our_inputs) ||
        tarn_view_import_target(rain->context, view, &our_view))
        return tarn_gpu_report(rain->context, TARN_ERROR_INVALID);

    tarn_gpu_enter(rain->context, "tarn: rain");
    tarn_status status = draw(rain, &our_inputs, transform, &our_view);
    tarn_gpu_leave(rain->context);
    return tarn_gpu_report(rain->context, status);
}

tarn_status tarn_rain_draw(tarn_rain *rain, const tarn_rain_inputs *inputs, const tarn_view *view)
{
    return check_and_draw(rain, inputs, NULL, view);
}

tarn_status tarn_rain_draw_window(tarn_rain *rain, const tarn_rain_inputs *inputs,
                                  const float transform[16], const tarn_view *view)
{
    if (!transform || first_out_of_range(transform, 16, FLT_MAX) < 16)
        return tarn_gpu_fail(rain->context, TARN_ERROR_INVALID, "the window's transform is %s",
                             transform ? "not finite" : "NULL");
    return check_and_draw(rain, inputs, transform, view);
}
