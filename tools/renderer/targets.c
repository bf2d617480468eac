#include "renderer/targets.h"

#include "core/numeric.h"

#define MSAA_SAMPLES 4
#define LOW_QUALITY_PIXELS (960.0f * 540)
#define SMALL_SIDE \
    720 /* pixels: in a larger picture, ripples blur the refraction by more than one */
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
    OCCLUDED = 1024,
    ANTIALIAS = 2048,
    MIRROR = 4096,
    QUALITY = 8192 /* times a stage_quality */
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
    wanted |= stage->antialias && stage->quality > QUALITY_LOW ? ANTIALIAS : 0;
    wanted |= stage->antialias && stage->quality == QUALITY_HIGH ? MSAA : 0;
    wanted |=
        frame->set == SET_TABLE && frame_has_environment(frame) && stage->quality > QUALITY_LOW
            ? MIRROR
            : 0;
    wanted |= frame_is_baked(frame) ? BAKED : 0;
    wanted |= frame_has_environment(frame) && stage->quality > QUALITY_LOW ? OCCLUDED : 0;
    wanted |= (lens_blooms(frame) ? BLOOM : 0) | (lens_defocuses(frame) ? DEFOCUS : 0);
    wanted |= frame->set == SET_POOL ? REFRACTION : 0;
    wanted |= frame->set == SET_LAND || may_dive(frame) ? BACKGROUND | BACKGROUND_DEPTH : 0;
    for (int i = 0; i < frame->volume_count; i++)
        wanted |= BACKGROUND | (frame->volumes[i].reads_depth ? BACKGROUND_DEPTH : 0);
    return wanted;
}

static void create_water_views(render_targets *targets, int width, int height, int wanted)
{
    gpu_pool *pool = &targets->pool;
    int samples = wanted & ANTIALIAS && !(wanted & BAKED) ? MSAA_SAMPLES : 1;
    targets->reflection = tarn_gpu_canvas(pool, "reflection", divide_up(width, 2),
                                          divide_up(height, 2), GPU_RGBA16F, samples);
    int quarters =
        wanted / QUALITY == QUALITY_MEDIUM && min_int(width, height) > SMALL_SIDE ? 3 : 4;
    if (wanted & REFRACTION)
        targets->refraction =
            tarn_gpu_canvas(pool, "refraction", divide_up(quarters * width, 4),
                            divide_up(quarters * height, 4), GPU_RGBA16F, samples);
    targets->sunlight =
        tarn_gpu_field(pool, "sunlight", SUNLIGHT_TEXELS, SUNLIGHT_TEXELS, GPU_R16F);
    if (!(wanted & BAKED))
        return;
    targets->baked_scene =
        baked_view_create(pool, &targets->scene.color, wanted & MSAA, wanted & OCCLUDED);
    targets->baked_reflection =
        baked_view_create(pool, &targets->reflection.color, wanted & MSAA, wanted & OCCLUDED);
    if (wanted & REFRACTION)
        targets->baked_refraction =
            baked_view_create(pool, &targets->refraction.color, wanted & MSAA, false);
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
    if (wanted & SCENE && wanted / QUALITY == QUALITY_LOW) {
        float scale = fminf(sqrtf(LOW_QUALITY_PIXELS / ((float)width * (float)height)), 1);
        width = (int)ceilf(scale * (float)width);
        height = (int)ceilf(scale * (float)height);
    }
    if (wanted & SCENE) {
        targets->scene = tarn_gpu_canvas(pool, "picture", width, height, GPU_RGBA16F,
                                         wanted & MSAA ? MSAA_SAMPLES : 1);
        targets->lens = lens_create(pool, width, height, wanted & BLOOM, wanted & DEFOCUS);
        /* Multisampling misses the outline of baked scenery on water, and edges seen through glass.
         */
        targets->lens.smooths_edges = wanted & ANTIALIAS && (wanted & OCCLUDED || !(wanted & MSAA));
    }
    if (wanted & MIRROR)
        targets->reflection = tarn_gpu_canvas(pool, "reflection", divide_up(width, 3),
                                              divide_up(height, 3), GPU_RGBA16F, 1);
    if (wanted & WATER)
        create_water_views(targets, width, height, wanted);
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
