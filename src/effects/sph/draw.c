/* The liquid as a surface in screen space (van der Laan, Green and Sainz 2009). Compute shaders
 * splat the particles with integer atomics, whose result does not depend on their order. */
#include "effects/sph/draw.h"
#include "core/table.h"
#include "effects/sph/step.h"
#include "effects/sph/tank.h"
#include "render/lighting.h"

#define RIPPLE_RATE 0.06 /* turns a second at a spacing of 1 m; short waves swing faster */
#define THICKNESS_DIVISOR 3
#define SMOOTHING_ROUNDS 3

sph_thickness tarn_sph_thickness_create(gpu_pool *pool, int width, int height)
{
    sph_thickness thickness;
    thickness.sums = tarn_gpu_buffer(pool, "thicknesses", 16 * (size_t)width * (size_t)height);
    thickness.texels = tarn_gpu_pair(pool, "thickness", width, height, GPU_RGBA16F);
    return thickness;
}

static tarn_status fit_screen(tarn_sph *sph, int width, int height)
{
    if (sph->screen.whitewater.width == width && sph->screen.whitewater.height == height)
        return TARN_OK;
    size_t pixels = (size_t)width * (size_t)height;
    sph_screen screen = {.pool = tarn_gpu_pool(sph->context)};
    screen.depths = tarn_gpu_pair(&screen.pool, "surface", width, height, GPU_R32F);
    screen.whitewater = tarn_gpu_field(&screen.pool, "foam and spray", width, height, GPU_RGBA16F);
    screen.nearest = tarn_gpu_buffer(&screen.pool, "depths", 4 * pixels);
    screen.spray = tarn_gpu_buffer(&screen.pool, "droplets", 8 * pixels);
    screen.thickness = tarn_sph_thickness_create(&screen.pool, divide_up(width, THICKNESS_DIVISOR),
                                                 divide_up(height, THICKNESS_DIVISOR));
    tarn_status status = tarn_gpu_pool_check(&screen.pool);
    if (!status) {
        tarn_gpu_pool_release(&sph->screen.pool);
        sph->screen = screen;
    }
    return status;
}

static void gather_thickness(const tarn_sph *sph, sph_thickness *thickness, const gpu_input *shared)
{
    const gpu_input *inputs =
        GPU_INPUTS(GPU_BUFFER("sums", thickness->sums),
                   GPU_INTS("pixels", thickness->texels.now.width, thickness->texels.now.height),
                   GPU_GROUP(shared));
    tarn_gpu_dispatch(sph->programs.splat_thickness, sph->storage.bound, inputs);
    tarn_gpu_run(sph->programs.resolve_thickness, &thickness->texels.now, inputs);
    for (int axis = 0; axis < 2; axis++)
        tarn_gpu_advance(
            sph->programs.blur_thickness, &thickness->texels,
            GPU_INPUTS(GPU_TEXTURE("thickness", thickness->texels.now.texture, GPU_LINEAR),
                       GPU_INTS("stride", !axis, axis), GPU_GROUP(inputs)));
}

/* Each round is half as wide as the one before, and takes out its streaks. */
static void smooth_depths(tarn_sph *sph, const gpu_input *inputs)
{
    gpu_pair *depths = &sph->screen.depths;
    for (int pass = 0; pass < 2 * SMOOTHING_ROUNDS && sph->params.smoothing > 0; pass++)
        tarn_gpu_advance(
            sph->programs.smooth, depths,
            GPU_INPUTS(GPU_FIELD("depths", depths->now), GPU_INTS("stride", pass % 2, !(pass % 2)),
                       GPU_FLOATS("reach", sph->params.smoothing * sph->params.spacing /
                                               (float)(1 << pass / 2)),
                       GPU_GROUP(inputs)));
}

static void draw_liquid(tarn_sph *sph, const tarn_view *view, const gpu_input *shared)
{
    sph_screen *screen = &sph->screen;
    bool is_surface = sph->params.style == TARN_SPH_SURFACE;
    bool has_spray = is_surface && sph->params.foam > 0;
    const gpu_input *inputs =
        GPU_INPUTS(GPU_GROUP(shared), GPU_BUFFER("nearest", screen->nearest),
                   GPU_BUFFER("spray", screen->spray), GPU_INTS("as_particles", !is_surface));
    tarn_gpu_dispatch(sph->programs.splat_surface, sph->storage.bound, inputs);
    if (has_spray)
        tarn_gpu_dispatch(sph->programs.splat_spray, sph->storage.bound, inputs);
    tarn_gpu_run2(sph->programs.resolve, &screen->depths.now, &screen->whitewater, inputs);
    if (is_surface) {
        gather_thickness(sph, &screen->thickness, inputs);
        smooth_depths(sph, inputs);
    }

    gpu_draw draw = {
        .program = sph->programs.surface,
        .surface = tarn_view_surface(view),
        .blend = GPU_OVER,
        .depth = GPU_DEPTH_LESS,
        .inputs =
            GPU_INPUTS(GPU_GROUP(inputs), GPU_FIELD("depths", screen->depths.now),
                       GPU_TEXTURE("whitewater", screen->whitewater.texture, GPU_LINEAR),
                       GPU_TEXTURE("thickness", screen->thickness.texels.now.texture, GPU_LINEAR)),
    };
    tarn_gpu_draw(&draw);
    draw.program = sph->programs.spray;
    draw.depth = GPU_DEPTH_TEST;
    if (has_spray)
        tarn_gpu_draw(&draw);
}

static void draw_shadow(tarn_sph *sph, const tarn_view *view, const gpu_input *shared)
{
    gather_thickness(sph, &sph->shadow_thickness, shared);
    tarn_gpu_draw(&(gpu_draw){
        .program = sph->programs.shadow,
        .surface = tarn_view_surface(view),
        .blend = GPU_MULTIPLY,
        .inputs = GPU_INPUTS(
            GPU_GROUP(shared),
            GPU_TEXTURE("thickness", sph->shadow_thickness.texels.now.texture, GPU_LINEAR)),
    });
}

static void draw_with_camera(tarn_sph *sph, const tarn_sph_inputs *inputs, const tarn_view *view,
                             bool is_shadow)
{
    const tarn_sph_params *params = &sph->params;
    tarn_view projection_only = *view;
    matrix_store(glms_mat4_identity(), projection_only.view);
    mat4s projection = tarn_view_to_drawn_clip(sph->context, &projection_only);
    mat4s from_clip = glms_mat4_inv(projection);
    mat4s to_world = glms_mat4_inv(matrix_load(view->view));
    vec3s half_tank = glms_vec3_scale(vector_load(params->tank), 0.5f);
    float reach = glms_vec3_norm(half_tank) + 6 * params->spacing;
    float middle = -glms_mat4_mulv3(matrix_load(view->view), pose_point(sph->tank, half_tank), 1).z;
    light_inputs light;
    tarn_light_gather(sph->context, DAYLIGHT_OF(params), &light);
    sph_inputs particles;
    tarn_sph_gather_inputs(sph, 0, &particles);

    (is_shadow ? draw_shadow : draw_liquid)(
        sph, view,
        GPU_INPUTS(
            GPU_GROUP(particles.list), GPU_ARRAY("to_eye", view->view, 16),
            GPU_ARRAY("to_world", to_world.raw, 16), GPU_ARRAY("projection", projection.raw, 16),
            GPU_ARRAY("from_clip", from_clip.raw, 16),
            GPU_FLOATS("depth_span", middle - reach, 2 * reach),
            GPU_ARRAY("pixels", &view->viewport[2], 2), SURROUNDINGS_INPUTS(inputs),
            TARGET_INPUTS(sph->context, view), GPU_GROUP(light.list),
            GPU_TEXTURE("scene_depth", inputs->background_depth, GPU_NEAREST),
            GPU_INTS("has_scene_depth", inputs->background_depth != 0),
            GPU_ARRAY("absorption", params->absorption, 3),
            GPU_FLOATS("color_depth", params->color_depth),
            GPU_FLOATS("ripples", params->ripple_strength / (1 + 1000 * params->viscosity)),
            GPU_FLOATS("ripple_phase",
                       2 * (float)PI *
                           wrap_phase(RIPPLE_RATE * sph->time / sqrtf(params->spacing))),
            GPU_FLOATS("turbidity", params->turbidity), GPU_FLOATS("highlight", params->highlight),
            GPU_FLOATS("refractive_index", params->refractive_index)));
}

static tarn_status draw(tarn_sph *sph, const tarn_sph_inputs *their_inputs,
                        const tarn_view *their_view, bool is_shadow)
{
    tarn_context *context = sph->context;
    tarn_sph_inputs inputs;
    tarn_view view;
    if (tarn_gpu_import_inputs(context, tarn_sph_inputs_table(), their_inputs, &inputs) ||
        tarn_view_import_target(context, their_view, &view) || tarn_light_check(context))
        return tarn_gpu_report(context, TARN_ERROR_INVALID);
    matrix_store(glms_mat4_mul(matrix_load(view.view), tarn_tank_draw_offset(sph)), view.view);
    tarn_gpu_enter(context, "tarn: sph");
    tarn_status status = is_shadow ? TARN_OK : fit_screen(sph, view.viewport[2], view.viewport[3]);
    if (!status)
        draw_with_camera(sph, &inputs, &view, is_shadow);
    tarn_gpu_leave(context);
    return tarn_gpu_report(context, status);
}

tarn_status tarn_sph_draw(tarn_sph *sph, const tarn_sph_inputs *inputs, const tarn_view *view)
{
    return draw(sph, inputs, view, false);
}

tarn_status tarn_sph_draw_shadow(tarn_sph *sph, const tarn_view *view)
{
    return draw(sph, NULL, view, true);
}
