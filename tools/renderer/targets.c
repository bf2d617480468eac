#include "renderer/targets.h"

#include "core/numeric.h"

#define MSAA_SAMPLES 4
#define SUNLIGHT_TEXELS 384

enum {
    SCENE = 1,
    MSAA = 2,
    WATER = 4,
    BACKGROUND = 8,
    BACKGROUND_DEPTH = 16,
    LAYER = 32,
    REFRACTION = 64,
    BLOOM = 128,
    DEFOCUS = 256,
    QUALITY = 512 /* times a stage_quality */
};

static bool may_dive(const render_frame *frame)
{
    tarn_water_params water = tarn_water_defaults();
    if (set_has_water(frame->set))
        tarn_water_get_params(frame->pool.water, &water);
    return water.underwater;
}

static int targets_wanted(const render_frame *frame)
{
    int wanted = has_refracting_overlay(frame) || frame_is_transparent(frame) ? LAYER : 0;
    if (frame->set < SET_TABLE)
        return wanted;
    const stage_params *stage = frame->stage;
    wanted |= SCENE | QUALITY * stage->quality | (set_has_water(frame->set) ? WATER : 0);
    wanted |= stage->antialias && stage->quality > QUALITY_LOW ? MSAA : 0;
    wanted |= (lens_blooms(frame) ? BLOOM : 0) | (lens_defocuses(frame) ? DEFOCUS : 0);
    wanted |= frame->set == SET_POOL ? REFRACTION : 0;
    wanted |= frame->set == SET_LAND || may_dive(frame) ? BACKGROUND | BACKGROUND_DEPTH : 0;
    for (int i = 0; i < frame->volume_count; i++)
        wanted |= BACKGROUND | (frame->volumes[i].reads_depth ? BACKGROUND_DEPTH : 0);
    return wanted;
}

tarn_status targets_fit(render_targets *targets, tarn_context *context, const render_frame *frame,
                        const tarn_view *view)
{
    int width = view->viewport[2];
    int height = view->viewport[3];
    int wanted = targets_wanted(frame);
    if (targets->width == width && targets->height == height && targets->wanted == wanted)
        return TARN_OK;
    tarn_gpu_pool_release(&targets->pool);
    *targets = (render_targets){.pool = tarn_gpu_pool(context), .width = width, .height = height};

    gpu_pool *pool = &targets->pool;
    int samples = wanted & MSAA ? MSAA_SAMPLES : 1;
    int quality = wanted / QUALITY;
    int water_samples = quality == QUALITY_HIGH ? samples : 1;
    int coarser = quality == QUALITY_LOW ? 2 : 1;
    if (wanted & SCENE) {
        targets->scene = tarn_gpu_canvas(pool, "picture", width, height, GPU_RGBA16F, samples);
        targets->lens = lens_create(pool, width, height, wanted & BLOOM, wanted & DEFOCUS);
    }
    if (wanted & REFRACTION)
        targets->refraction =
            tarn_gpu_canvas(pool, "refraction", divide_up(width, coarser),
                            divide_up(height, coarser), GPU_RGBA16F, water_samples);
    if (wanted & WATER) {
        targets->reflection =
            tarn_gpu_canvas(pool, "reflection", divide_up(width, 2 * coarser),
                            divide_up(height, 2 * coarser), GPU_RGBA16F, water_samples);
        targets->sunlight =
            tarn_gpu_field(pool, "sunlight", SUNLIGHT_TEXELS, SUNLIGHT_TEXELS, GPU_R16F);
    }
    if (wanted & BACKGROUND)
        targets->background = tarn_gpu_field(pool, "picture", width, height, GPU_RGBA16F);
    if (wanted & BACKGROUND_DEPTH)
        targets->background_depth = tarn_gpu_field(pool, "picture", width, height, GPU_DEPTH);
    if (wanted & LAYER)
        targets->layer = tarn_gpu_field(pool, "picture", width, height, GPU_RGBA16F);

    tarn_status status = tarn_gpu_pool_check(pool);
    targets->wanted = status ? 0 : wanted;
    return status;
}
