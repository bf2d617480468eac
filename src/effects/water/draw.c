/* Drawing the surface, and the water that a diving camera looks through. */
#include "core/table.h"
#include "effects/water/cameras.h"
#include "effects/water/dry_hulls.h"
#include "effects/water/surface.h"

static tarn_status check_pictures(const tarn_water *water, const tarn_water_inputs *inputs)
{
    if (water->params.mode == TARN_WATER_REFRACTIVE && !inputs->refraction)
        return tarn_fail(tarn_gpu_error(water->context), TARN_ERROR_INVALID,
                         "the inputs have no refraction, which water.mode = refractive needs");
    return TARN_OK;
}

static mat4s matrix_or_default(const float given[16], mat4s otherwise)
{
    for (int i = 0; i < 16; i++) {
        if (given[i] != (float)(i % 5 == 0))
            return matrix_load(given);
    }
    return otherwise;
}

typedef void water_pass(tarn_water *water, const tarn_view *view, const gpu_input *inputs);

static void draw_surface(tarn_water *water, const tarn_view *view, const gpu_input *inputs)
{
    const tarn_water_params *params = &water->params;
    linear_color tint = tarn_linear_color(params->tint, 1);
    linear_color horizon = tarn_linear_color(params->horizon_color, 1);
    linear_color rim = tarn_linear_color(params->rim_color, params->rim_strength);
    linear_color fog = tarn_linear_color(params->fog_color, 1);
    mat4s to_clip = tarn_view_to_drawn_clip(water->context, view);
    vec4s eye = tarn_view_eye(view);
    dry_hulls hulls = tarn_list_dry_hulls(water, glms_vec3(eye));
    bool has_underside = tarn_water_may_submerge_view(water, view);
    bool is_mirrored = glms_mat4_det(tarn_view_from_gl_clip(view)) > 0;
    for (int side = 0; side <= has_underside; side++) {
        gpu_cull facing = side == is_mirrored ? GPU_ANTICLOCKWISE : GPU_CLOCKWISE;
        tarn_gpu_draw(&(gpu_draw){
            .program = water->programs.surface[side],
            .surface = tarn_view_surface(view),
            .mesh = &water->mesh.mesh,
            .depth = GPU_DEPTH_LESS,
            .cull = has_underside ? facing : GPU_BOTH_SIDES,
            .inputs = GPU_INPUTS(
                GPU_GROUP(inputs), GPU_ARRAY("world_to_clip", to_clip.raw, 16),
                GPU_ARRAY("eye", eye.raw, 4), GPU_ARRAY("hulls", hulls.rows, 16 * hulls.count),
                GPU_INTS("hull_count", hulls.count),
                GPU_TEXTURE("profiles", hulls.profiles, GPU_LINEAR), GPU_ARRAY("tint", tint.rgb, 3),
                GPU_ARRAY("horizon_color", horizon.rgb, 3), GPU_ARRAY("rim_light", rim.rgb, 3),
                GPU_ARRAY("fog_color", fog.rgb, 3), GPU_FLOATS("rim_power", params->rim_power),
                GPU_FLOATS("fog_density", params->fog_density),
                GPU_FLOATS("shore_softness", params->shore_softness),
                GPU_FLOATS("reflection_shift", params->reflection_shift),
                GPU_FLOATS("refraction_shift", params->refraction_shift),
                GPU_FLOATS("highlight", params->highlight),
                GPU_FLOATS("roughness", params->roughness),
                GPU_FLOATS("meniscus", params->meniscus),
                GPU_FLOATS("dye_tendrils", params->dye_tendrils),
                GPU_FLOATS("dye_depth", params->dye_depth)),
        });
    }
}

static void draw_underwater(tarn_water *water, const tarn_view *view, const gpu_input *inputs)
{
    mat4s from_clip = tarn_view_from_gl_clip(view);
    uint32_t caustics = tarn_water_texture(water, TARN_WATER_CAUSTICS);
    for (int multiplies = 1; multiplies >= 0; multiplies--)
        tarn_gpu_draw(&(gpu_draw){
            .program = water->programs.underwater,
            .surface = tarn_view_surface(view),
            .blend = multiplies ? GPU_MULTIPLY : GPU_ADD,
            .inputs = GPU_INPUTS(GPU_GROUP(inputs), GPU_ARRAY("from_clip", from_clip.raw, 16),
                                 GPU_TEXTURE("caustics", caustics, GPU_MIPMAP),
                                 GPU_INTS("has_caustics", caustics != 0),
                                 GPU_INTS("multiplies", multiplies)),
        });
}

/* Gives the pass what both read: the surface, the medium, and the host's pictures. */
static void run(tarn_water *water, const tarn_water_inputs *inputs, const tarn_view *view,
                water_pass *pass)
{
    const tarn_water_params *params = &water->params;
    mat4s to_clip = tarn_view_to_clip(view);
    mat4s mirrored = glms_mat4_mul(to_clip, tarn_water_scale_about(params->origin[1], -1));
    mat4s above[2] = {matrix_or_default(inputs->reflection_matrix, mirrored)};
    mat4s below[2] = {matrix_or_default(inputs->refraction_matrix, to_clip)};
    mat4s from_stored = view->zero_to_one ? glms_mat4_identity() : matrix_of_depth(2, -1);
    above[1] = glms_mat4_mul(glms_mat4_inv(above[0]), from_stored);
    below[1] = glms_mat4_mul(glms_mat4_inv(below[0]), from_stored);
    linear_color body = tarn_linear_color(params->water_color, 1);
    surface_inputs shared;
    tarn_water_prepare_surface(water, inputs, &shared);
    /* The host's sunlight and its shadow map share a sampler, since only one is read. */
    const gpu_input sunlight[] = {GPU_TEXTURE("sun_shadow", inputs->sunlight, GPU_LINEAR_32F), {0}};

    pass(water, view,
         GPU_INPUTS(GPU_GROUP(sunlight + !inputs->sunlight), GPU_GROUP(shared.list),
                    TARGET_INPUTS(water->context, view), GPU_ARRAY("water_color", body.rgb, 3),
                    GPU_ARRAY("absorption", params->absorption, 3),
                    GPU_FLOATS("turbidity", params->turbidity),
                    GPU_FLOATS("far_depth", view->reversed_depth ? 0 : 1),
                    GPU_FLOATS("far_clip", tarn_view_far_clip(water->context, view)),
                    GPU_TEXTURE("mask", inputs->mask, GPU_LINEAR_32F),
                    GPU_INTS("has_mask", inputs->mask != 0),
                    GPU_INTS("has_environment", inputs->environment != 0),
                    GPU_INTS("srgb_encoded", inputs->srgb_encoded),
                    GPU_TEXTURE("environment", inputs->environment, GPU_LINEAR_32F),
                    GPU_INTS("has_reflection", inputs->reflection != 0),
                    GPU_INTS("has_sunlight", inputs->sunlight != 0),
                    GPU_TEXTURE("reflection", inputs->reflection, GPU_LINEAR_32F),
                    GPU_TEXTURE("reflection_depth", inputs->reflection_depth, GPU_NEAREST),
                    GPU_INTS("has_reflection_depth", inputs->reflection_depth != 0),
                    GPU_ARRAY("reflection_matrix", above, 32),
                    GPU_TEXTURE("refraction", inputs->refraction, GPU_LINEAR_32F),
                    GPU_TEXTURE("refraction_depth", inputs->refraction_depth, GPU_NEAREST),
                    GPU_INTS("has_refraction_depth", inputs->refraction_depth != 0),
                    GPU_ARRAY("refraction_matrix", below, 32)));
}

static bool import_fails(tarn_water *water, const tarn_water_inputs *inputs, const tarn_view *view,
                         tarn_water_inputs *our_inputs, tarn_view *our_view)
{
    return tarn_gpu_import_inputs(water->context, tarn_water_inputs_table(), inputs, our_inputs) ||
           tarn_view_import_target(water->context, view, our_view) ||
           tarn_light_check(water->context);
}

tarn_status tarn_water_draw(tarn_water *water, const tarn_water_inputs *inputs,
                            const tarn_view *view)
{
    tarn_water_inputs our_inputs;
    tarn_view our_view;
    if (import_fails(water, inputs, view, &our_inputs, &our_view) ||
        check_pictures(water, &our_inputs))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);

    tarn_gpu_enter(water->context, "tarn: water surface");
    run(water, &our_inputs, &our_view, draw_surface);
    tarn_gpu_leave(water->context);
    return TARN_OK;
}

tarn_status tarn_water_draw_underwater(tarn_water *water, const tarn_water_inputs *inputs,
                                       const tarn_view *view)
{
    tarn_water_inputs our_inputs;
    tarn_view our_view;
    if (!water->params.underwater)
        return tarn_gpu_fail(water->context, TARN_ERROR_INVALID,
                             "water.underwater is off, and drawing under water needs it on");
    if (import_fails(water, inputs, view, &our_inputs, &our_view))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);

    if (tarn_water_may_submerge_view(water, &our_view)) {
        tarn_gpu_enter(water->context, "tarn: under water");
        run(water, &our_inputs, &our_view, draw_underwater);
        tarn_gpu_leave(water->context);
    }
    return TARN_OK;
}
