#include "renderer/targets.h"

#include "core/numeric.h"

#define MSAA_SAMPLES 4
#define LOW_QUALITY_PIXELS (960.0f * 540)
/* In a larger picture, ripples blur the refraction by more than a pixel. */
#define SMALL_SIDE 720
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
    BAKED = 512,
    SSAO = 1024,
    ANTIALIAS = 2048,
    MIRROR = 4096,
    QUALITY = 8192 /* times a stage_quality */
};

static int required_targets(const render_frame *frame)
{
    int flags = has_refracting_overlay(frame) || frame_is_transparent(frame) ? LAYER : 0;
    if (frame->set < SET_TABLE)
        return flags;
    const stage_params *stage = frame->stage;
    flags |= SCENE | QUALITY * stage->quality | (set_has_water(frame->set) ? WATER : 0);
    flags |= stage->antialias && stage->quality > QUALITY_LOW ? ANTIALIAS : 0;
    flags |= stage->antialias && stage->quality == QUALITY_HIGH ? MSAA : 0;
    flags |= frame->set == SET_TABLE && frame_has_environment(frame) && stage->quality > QUALITY_LOW
                 ? MIRROR
                 : 0;
    flags |= frame_is_baked(frame) ? BAKED : 0;
    flags |= frame_has_environment(frame) && stage->quality > QUALITY_LOW ? SSAO : 0;
    flags |= (lens_blooms(frame) ? BLOOM : 0) | (lens_defocuses(frame) ? DEFOCUS : 0);
    flags |= frame->set == SET_POOL ? REFRACTION : 0;
    flags |= frame->set == SET_LAND || frame_water_params(frame).underwater
                 ? BACKGROUND | BACKGROUND_DEPTH
                 : 0;
    for (int i = 0; i < frame->volume_count; i++)
        flags |= BACKGROUND | (frame->volumes[i].reads_depth ? BACKGROUND_DEPTH : 0);
    return flags;
}

static void create_water_views(render_targets *targets, int width, int height, int flags)
{
    gpu_pool *pool = &targets->pool;
    int samples = flags & ANTIALIAS && !(flags & BAKED) ? MSAA_SAMPLES : 1;
    targets->reflection = tarn_gpu_canvas(pool, "reflection", divide_up(width, 2),
                                          divide_up(height, 2), GPU_RGBA16F, samples);
    int quarters = flags / QUALITY == QUALITY_MEDIUM && min_int(width, height) > SMALL_SIDE ? 3 : 4;
    if (flags & REFRACTION)
        targets->refraction =
            tarn_gpu_canvas(pool, "refraction", divide_up(quarters * width, 4),
                            divide_up(quarters * height, 4), GPU_RGBA16F, samples);
    targets->sunlight =
        tarn_gpu_field(pool, "sunlight", SUNLIGHT_TEXELS, SUNLIGHT_TEXELS, GPU_R16F);
    if (!(flags & BAKED))
        return;
    targets->baked_scene =
        baked_view_create(pool, &targets->scene.color, flags & MSAA, flags & SSAO);
    targets->baked_reflection =
        baked_view_create(pool, &targets->reflection.color, flags & MSAA, flags & SSAO);
    if (flags & REFRACTION)
        targets->baked_refraction =
            baked_view_create(pool, &targets->refraction.color, flags & MSAA, false);
}

tarn_status targets_fit(render_targets *targets, tarn_context *context, const render_frame *frame,
                        const tarn_view *view)
{
    int width = view->viewport[2];
    int height = view->viewport[3];
    int flags = required_targets(frame);
    if (targets->width == width && targets->height == height && targets->flags == flags)
        return TARN_OK;
    tarn_gpu_pool_release(&targets->pool);
    *targets = (render_targets){.pool = tarn_gpu_pool(context), .width = width, .height = height};

    gpu_pool *pool = &targets->pool;
    if (flags & SCENE && flags / QUALITY == QUALITY_LOW) {
        float scale = fminf(sqrtf(LOW_QUALITY_PIXELS / ((float)width * (float)height)), 1);
        width = (int)ceilf(scale * (float)width);
        height = (int)ceilf(scale * (float)height);
    }
    if (flags & SCENE) {
        targets->scene = tarn_gpu_canvas(pool, "picture", width, height, GPU_RGBA16F,
                                         flags & MSAA ? MSAA_SAMPLES : 1);
        targets->lens = lens_create(pool, width, height, flags & BLOOM, flags & DEFOCUS);
        /* Multisampling misses the outline of baked scenery on water, and edges seen through glass.
         */
        targets->lens.fxaa_enabled = flags & ANTIALIAS && (flags & SSAO || !(flags & MSAA));
    }
    if (flags & MIRROR)
        targets->reflection = tarn_gpu_canvas(pool, "reflection", divide_up(width, 3),
                                              divide_up(height, 3), GPU_RGBA16F, 1);
    if (flags & WATER)
        create_water_views(targets, width, height, flags);
    if (flags & BACKGROUND)
        targets->background = tarn_gpu_field(pool, "picture", width, height, GPU_RGBA16F);
    if (flags & BACKGROUND_DEPTH)
        targets->background_depth = tarn_gpu_field(pool, "picture", width, height, GPU_DEPTH);
    if (flags & LAYER)
        targets->layer = tarn_gpu_field(pool, "picture", width, height, GPU_RGBA16F);

    tarn_status status = tarn_gpu_pool_check(pool);
    targets->flags = status ? 0 : flags;
    return status;
}
