/* The flat view: one draw, after the bloom's passes. */
#include "core/color.h"
#include "core/color_list.h"
#include "core/table.h"
#include "effects/effect.h"
#include "effects/ink/bloom.h"
#include "effects/ink/sheets.h"
#include "render/view.h"

#include <tarn/ink.h>

#include <stdio.h>

struct tarn_ink {
    tarn_context *context;
    tarn_ink_params params;
    gpu_program *program;
    gpu_pool bloom_pool;
    ink_bloom bloom;
    ink_sheets sheets;
    color_list colors; /* in place of the palette, if it has any */
};

static bool has_bloom(const tarn_ink_params *params)
{
    return params->bloom > 0 && params->style == TARN_INK_GLOW && params->show == TARN_INK_SHOW_DYE;
}

static bool has_sheets(const tarn_ink_params *params)
{
    return params->sheets > 0 && params->show == TARN_INK_SHOW_DYE;
}

static tarn_status apply_params(tarn_ink *ink, const tarn_ink_params *params)
{
    char defines[64];
    snprintf(defines, sizeof defines, "STYLE=%d SHOW=%d RELIEF=%d BLOOM=%d", params->style,
             params->show, params->relief > 0, has_bloom(params));
    bool same_bloom = has_bloom(params) == has_bloom(&ink->params) &&
                      params->size[0] == ink->params.size[0] &&
                      params->size[1] == ink->params.size[1];

    gpu_pool pool = tarn_gpu_pool(ink->context);
    const char *file = params->show == TARN_INK_SHOW_DYE ? "ink/ink.frag" : "ink/field.frag";
    gpu_program *program = tarn_gpu_program(&pool, "common/screen.vert", file, defines);
    sheet_kernels sheets = has_sheets(params) ? tarn_sheets_load(&pool) : (sheet_kernels){0};
    ink_bloom bloom = {0};
    if (!same_bloom && has_bloom(params))
        bloom = tarn_bloom_create(&pool, params->size);
    tarn_status status = tarn_gpu_pool_check(&pool);
    if (status)
        return status;

    if (!same_bloom) {
        tarn_gpu_pool_release(&ink->bloom_pool);
        ink->bloom_pool = pool;
        ink->bloom = bloom;
    }
    ink->program = program;
    ink->sheets.kernels = sheets;
    ink->params = *params;
    return TARN_OK;
}

tarn_status tarn_ink_set_params(tarn_ink *ink, const tarn_ink_params *params)
{
    tarn_ink_params ours;
    tarn_status status =
        tarn_params_import(tarn_ink_table(), params, &ours, tarn_gpu_error(ink->context));
    if (!status) {
        tarn_context_begin(ink->context);
        status = apply_params(ink, &ours);
        tarn_context_end(ink->context);
    }
    return tarn_gpu_report(ink->context, status);
}

tarn_status tarn_ink_get_params(const tarn_ink *ink, tarn_ink_params *params)
{
    return tarn_gpu_export(ink->context, tarn_ink_table(), &ink->params, params);
}

tarn_status tarn_ink_set_palette(tarn_ink *ink, const float *colors, int count)
{
    return tarn_gpu_report(ink->context, tarn_color_list_import(colors, count, &ink->colors,
                                                                tarn_gpu_error(ink->context)));
}

static void allocate_dry(tarn_context *context, const void *params)
{
    apply_params(&(tarn_ink){.context = context}, params);
}

tarn_status tarn_ink_precompile(tarn_context *context, const tarn_ink_params *params,
                                tarn_error *error)
{
    return effect_precompile(context, tarn_ink_table(), params, &(tarn_ink_params){0}, allocate_dry,
                             error);
}

tarn_ink *tarn_ink_create(tarn_context *context, const tarn_ink_params *params, tarn_error *error)
{
    tarn_ink *ink = effect_allocate(context, sizeof *ink, error);
    if (!ink)
        return NULL;
    ink->context = context;
    ink->sheets.pool = tarn_gpu_pool(context);
    tarn_ink_precompile(context, params, NULL);
    if (tarn_ink_set_params(ink, params)) {
        tarn_ink_destroy(ink);
        return effect_fail(context, error);
    }
    return ink;
}

void tarn_ink_destroy(tarn_ink *ink)
{
    if (!ink)
        return;
    tarn_gpu_pool_release(&ink->bloom_pool);
    tarn_gpu_pool_release(&ink->sheets.pool);
    free(ink);
}

/* The fraction of the domain that the viewport spans along each axis. */
static void measure_span(const tarn_ink_params *params, const tarn_view *view, float span[2])
{
    float across = (float)view->viewport[2] / params->size[0];
    float up = (float)view->viewport[3] / params->size[1];
    float pixels_per_metre = params->fit == TARN_INK_COVER ? fmaxf(across, up) : fminf(across, up);
    span[0] = params->fit == TARN_INK_STRETCH ? 1 : across / pixels_per_metre;
    span[1] = params->fit == TARN_INK_STRETCH ? 1 : up / pixels_per_metre;
}

int tarn_ink_pick(const tarn_ink *ink, const tarn_view *view, const float screen[2],
                  float position[2])
{
    tarn_view ours;
    if (!ink || !screen || !position || first_out_of_range(screen, 2, FLT_MAX) < 2 ||
        tarn_view_import(view, &ours, NULL))
        return 0;
    float span[2];
    measure_span(&ink->params, &ours, span);
    for (int axis = 0; axis < 2; axis++)
        position[axis] = ((screen[axis] - 0.5f) * span[axis] + 0.5f) * ink->params.size[axis];
    return 1;
}

static uint32_t shown_texture(const tarn_ink_params *params, const tarn_ink_inputs *inputs)
{
    if (params->show == TARN_INK_SHOW_DYE)
        return inputs->dye;
    return params->show == TARN_INK_SHOW_PRESSURE ? inputs->pressure : inputs->velocity;
}

/* Returns the number of stops. */
static int fill_ramp(const tarn_ink *ink, linear_color ramp[MAX_LISTED_COLORS])
{
    int stops = ink->colors.count > 0 ? ink->colors.count : PALETTE_STOPS;
    for (int i = 0; i < stops; i++) {
        float srgb[3];
        tarn_palette_color((tarn_palette)ink->params.palette, (double)i / PALETTE_STOPS, srgb);
        ramp[i] = tarn_linear_color(ink->colors.count > 0 ? ink->colors.srgb[i] : srgb, 1);
    }
    return stops;
}

static void draw(const tarn_ink *ink, const tarn_ink_inputs *inputs, const tarn_view *view)
{
    const tarn_ink_params *params = &ink->params;
    linear_color ramp[MAX_LISTED_COLORS];
    int stops = fill_ramp(ink, ramp);
    const gpu_input *source =
        GPU_INPUTS(GPU_TEXTURE("source", shown_texture(params, inputs), GPU_LINEAR_32F),
                   GPU_FLOATS("strength", params->strength), GPU_INTS("recolor", params->recolor),
                   GPU_ARRAY("ramp", ramp, 3 * stops), GPU_INTS("ramp_stops", stops),
                   GPU_FLOATS("threshold", params->bloom_threshold));
    gpu_field bloom_image =
        has_bloom(params) ? tarn_bloom_run(&ink->bloom, source) : (gpu_field){0};

    float span[2];
    measure_span(params, view, span);
    linear_color background = tarn_linear_color(params->background_color, 1);
    linear_color obstacle = tarn_linear_color(params->obstacle_color, 1);
    tarn_gpu_draw(&(gpu_draw){
        .program = ink->program,
        .surface = tarn_view_surface(view),
        .blend = params->transparent ? GPU_OVER : GPU_REPLACE,
        .inputs = GPU_INPUTS(
            GPU_GROUP(source), GPU_ARRAY("span", span, 2), GPU_ARRAY("size", params->size, 2),
            GPU_FLOATS("viewport_size", (float)view->viewport[2], (float)view->viewport[3]),
            GPU_TEXTURE("bloom_image", bloom_image.texture, GPU_LINEAR),
            GPU_FLOATS("bloom", params->bloom), GPU_FLOATS("relief", params->relief),
            GPU_FLOATS("grain", params->grain), GPU_FLOATS("backlight", params->backlight),
            GPU_FLOATS("core_brightness", params->core_brightness),
            GPU_FLOATS("chroma", params->chroma), GPU_FLOATS("self_shadow", params->self_shadow),
            GPU_FLOATS("gloss", params->gloss), GPU_FLOATS("field_gain", params->field_gain),
            GPU_TEXTURE("background", inputs->background, GPU_LINEAR_32F),
            GPU_INTS("has_background", inputs->background != 0),
            GPU_INTS("srgb_encoded", inputs->srgb_encoded),
            GPU_ARRAY("background_color", background.rgb, 3),
            GPU_INTS("transparent", params->transparent),
            GPU_TEXTURE("solid", inputs->solid, GPU_LINEAR_32F),
            GPU_INTS("has_solid", inputs->solid != 0), GPU_ARRAY("obstacle_color", obstacle.rgb, 3),
            GPU_INTS("srgb_output", tarn_view_needs_encoding(ink->context, view)),
            GPU_INTS("tone_map_enabled", view->tone_map), GPU_INTS("flipped", view->flip_y),
            GPU_INTS("dither_enabled", params->dither && view->dither)),
    });
}

static tarn_status render_sheets(tarn_ink *ink, const tarn_view *view, uint32_t *dye)
{
    float span[2];
    measure_span(&ink->params, view, span);
    const float pixels[] = {(float)view->viewport[2] / span[0], (float)view->viewport[3] / span[1]};
    return tarn_sheets_run(&ink->sheets, pixels, &ink->params, dye);
}

tarn_status tarn_ink_draw(tarn_ink *ink, const tarn_ink_inputs *inputs, const tarn_view *view)
{
    tarn_ink_inputs our_inputs;
    tarn_view our_view;
    if (tarn_gpu_import_inputs(ink->context, tarn_ink_inputs_table(), inputs, &our_inputs) ||
        tarn_view_import_target(ink->context, view, &our_view))
        return tarn_gpu_report(ink->context, TARN_ERROR_INVALID);
    if (!shown_texture(&ink->params, &our_inputs))
        return tarn_gpu_fail(ink->context, TARN_ERROR_INVALID,
                             "the inputs lack the texture that ink.show names");

    tarn_gpu_enter(ink->context, "tarn: ink");
    tarn_status status =
        has_sheets(&ink->params) ? render_sheets(ink, &our_view, &our_inputs.dye) : TARN_OK;
    if (!status)
        draw(ink, &our_inputs, &our_view);
    tarn_gpu_leave(ink->context);
    return tarn_gpu_report(ink->context, status);
}
