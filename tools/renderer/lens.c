#include "renderer/lens.h"

#include "core/color.h"
#include "core/numeric.h"
#include "render/view.h"

#define MIN_WHITE 0.05f

bool lens_blooms(const render_frame *frame)
{
    return frame->stage->bloom > 0 && frame->set != SET_BARE && frame->stage->quality > QUALITY_LOW;
}

bool lens_defocuses(const render_frame *frame)
{
    return frame->camera->aperture > 0 && frame->set != SET_BARE &&
           frame->stage->quality > QUALITY_LOW;
}

render_lens lens_create(gpu_pool *pool, int width, int height, bool blooms, bool defocuses)
{
    render_lens lens = {
        .tone_map = tarn_gpu_program(pool, "common/screen.vert", "renderer/tone_map.frag", NULL)};
    if (blooms || defocuses) {
        lens.half = tarn_gpu_mipmapped_field(pool, "lens", divide_up(width, 2),
                                             divide_up(height, 2), GPU_RGBA16F);
        lens.downsample = tarn_gpu_kernel(pool, "renderer/downsample.glsl", NULL, GPU_RGBA16F);
    }
    if (blooms) {
        lens.bloom =
            tarn_gpu_field(pool, "lens", divide_up(width, 8), divide_up(height, 8), GPU_RGBA16F);
        lens.blur_bloom = tarn_gpu_kernel(pool, "renderer/bloom.glsl", NULL, GPU_RGBA16F);
    }
    if (defocuses) {
        lens.defocused =
            tarn_gpu_field(pool, "lens", lens.half.width, lens.half.height, GPU_RGBA16F);
        lens.defocus = tarn_gpu_kernel(pool, "renderer/defocus.glsl", NULL, GPU_RGBA16F);
    }
    return lens;
}

static void run(const gpu_program *kernel, const gpu_field *target, const gpu_input *inputs)
{
    if (kernel)
        tarn_gpu_run_sized(kernel, target, inputs);
}

void lens_draw(const render_lens *lens, tarn_context *context, const render_frame *frame,
               const gpu_field *picture, const gpu_field *depth, const gpu_field *over_matte,
               const tarn_view *view, float focus, const tarn_view *target)
{
    const stage_params *stage = frame->stage;
    float aperture = lens->defocus ? frame->camera->aperture : 0;
    /* The circle of confusion goes as 1 - focus / distance, which is linear in stored depth. */
    float scale = focus / view->projection[14];
    const gpu_input *inputs = GPU_INPUTS(
        GPU_TEXTURE("picture", picture->texture, GPU_LINEAR), GPU_FIELD("depth", *depth),
        GPU_FLOATS("aperture", aperture),
        GPU_FLOATS("coc_from_depth", 1 - scale * (view->projection[10] - 1), -2 * scale));
    run(lens->downsample, &lens->half, inputs);
    if (lens->downsample)
        tarn_gpu_update_mipmaps(context, &lens->half);
    const gpu_input *downsampled =
        GPU_INPUTS(GPU_TEXTURE("downsampled", lens->half.texture, GPU_MIPMAP), GPU_GROUP(inputs));
    run(lens->blur_bloom, &lens->bloom, downsampled);
    run(lens->defocus, &lens->defocused, downsampled);
    linear_color gains = tarn_linear_color(stage->white_balance, 1);
    for (int i = 0; i < 3; i++)
        gains.rgb[i] = 1 / fmaxf(gains.rgb[i], MIN_WHITE);
    tarn_gpu_draw(&(gpu_draw){
        .program = lens->tone_map,
        .surface = tarn_view_surface(target),
        .inputs = GPU_INPUTS(
            GPU_GROUP(inputs), GPU_TEXTURE("bloom", lens->bloom.texture, GPU_LINEAR),
            GPU_TEXTURE("defocused", lens->defocused.texture, GPU_LINEAR),
            GPU_FLOATS("bloom_strength", lens->blur_bloom ? stage->bloom : 0),
            GPU_FLOATS("exposure", stage->exposure), GPU_INTS("tone_map_enabled", stage->tone_map),
            GPU_ARRAY("gains", gains.rgb, 3), GPU_INTS("fxaa_enabled", lens->fxaa_enabled),
            GPU_INTS("dither_enabled", target->dither), GPU_INTS("is_bare", frame->set == SET_BARE),
            GPU_TEXTURE("over_matte", over_matte->texture, GPU_LINEAR),
            GPU_FLOATS("matte", frame_is_transparent(frame) ? LENS_MATTE : 0),
            GPU_INTS("is_filmic", stage->tone_curve == CURVE_FILMIC)),
    });
}
