#include "effects/ink/sheets.h"

#include "core/numeric.h"

#define MAX_TEXELS 2048.0f /* along the longer side */
#define HAZE_TEXELS 72     /* likewise */

sheet_kernels tarn_sheets_load(gpu_pool *pool)
{
    sheet_kernels kernels;
    kernels.haze = tarn_gpu_kernel(pool, "ink/sheets/haze.glsl", NULL, GPU_RGBA16F);
    kernels.smooth = tarn_gpu_kernel(pool, "ink/sheets/smooth.glsl", NULL, GPU_RGBA16F);
    kernels.fold = tarn_gpu_kernel(pool, "ink/sheets/fold.glsl", NULL, GPU_RGBA16F);
    kernels.sweep = tarn_gpu_kernel(pool, "ink/sheets/sweep.glsl", NULL, GPU_RGBA16F);
    kernels.resolve = tarn_gpu_kernel(pool, "ink/sheets/resolve.glsl", NULL, GPU_RGBA16F);
    return kernels;
}

static tarn_status resize(ink_sheets *sheets, const float pixels[2])
{
    float scale = fminf(MAX_TEXELS / fmaxf(pixels[0], pixels[1]), 1);
    int width = max_int((int)lroundf(scale * pixels[0]), 2);
    int height = max_int((int)lroundf(scale * pixels[1]), 2);
    if (width == sheets->dye.now.width && height == sheets->dye.now.height)
        return TARN_OK;
    gpu_pool pool = tarn_gpu_pool(sheets->pool.context);
    gpu_pair dye = tarn_gpu_pair(&pool, "sheets", width, height, GPU_RGBA16F);
    int longer = max_int(width, height);
    gpu_field haze = tarn_gpu_field(&pool, "sheets", divide_up(HAZE_TEXELS * width, longer),
                                    divide_up(HAZE_TEXELS * height, longer), GPU_RGBA16F);
    tarn_status status = tarn_gpu_pool_check(&pool);
    if (!status) {
        tarn_gpu_pool_release(&sheets->pool);
        sheets->pool = pool;
        sheets->dye = dye;
        sheets->haze = haze;
    }
    return status;
}

tarn_status tarn_sheets_run(ink_sheets *sheets, const float pixels[2],
                            const tarn_ink_params *params, uint32_t *dye)
{
    tarn_status status = resize(sheets, pixels);
    if (status)
        return status;
    gpu_pair *pair = &sheets->dye;
    const gpu_input *shared =
        GPU_INPUTS(GPU_INTS("absorbs", params->style == TARN_INK_PAPER),
                   GPU_FLOATS("target_size", (float)pair->now.width, (float)pair->now.height));
    tarn_gpu_run(
        sheets->kernels.haze, &sheets->haze,
        GPU_INPUTS(GPU_GROUP(shared), GPU_TEXTURE("source", *dye, GPU_LINEAR_32F),
                   GPU_FLOATS("haze_size", (float)sheets->haze.width, (float)sheets->haze.height)));
    tarn_gpu_advance(sheets->kernels.smooth, pair,
                     GPU_INPUTS(GPU_GROUP(shared), GPU_TEXTURE("source", *dye, GPU_LINEAR_32F)));
    tarn_gpu_advance(
        sheets->kernels.fold, pair,
        GPU_INPUTS(GPU_GROUP(shared), GPU_TEXTURE("source", pair->now.texture, GPU_LINEAR)));
    tarn_gpu_advance(sheets->kernels.sweep, pair,
                     GPU_INPUTS(GPU_GROUP(shared), GPU_FLOATS("spread", params->sheets),
                                GPU_TEXTURE("sheets", pair->now.texture, GPU_LINEAR)));
    tarn_gpu_advance(sheets->kernels.resolve, pair,
                     GPU_INPUTS(GPU_GROUP(shared),
                                GPU_TEXTURE("haze", sheets->haze.texture, GPU_LINEAR),
                                GPU_TEXTURE("swept", pair->now.texture, GPU_LINEAR)));
    *dye = pair->now.texture;
    return TARN_OK;
}
