#include "effects/rain/backdrop.h"

#include "effects/rain/state.h"

#define AREA (480 * 270)
#define HAZE_DIVISOR 4

tarn_status tarn_backdrop_fit(tarn_rain *rain, const int size[2])
{
    float aspect = clamp_float((float)size[0] / (float)size[1], 1.0f / 16, 16);
    int width = (int)lroundf(sqrtf(AREA * aspect));
    int height = (int)lroundf(sqrtf(AREA / aspect));
    if (width == rain->backdrop.sharp.width && height == rain->backdrop.sharp.height)
        return TARN_OK;

    rain_backdrop backdrop = {.pool = tarn_gpu_pool(rain->context)};
    backdrop.sharp =
        tarn_gpu_mipmapped_field(&backdrop.pool, "background", width, height, GPU_RGBA16F);
    backdrop.blurred = tarn_gpu_field(&backdrop.pool, "background", width, height, GPU_RGBA16F);
    backdrop.haze = tarn_gpu_field(&backdrop.pool, "background", width / HAZE_DIVISOR,
                                   height / HAZE_DIVISOR, GPU_RGBA16F);
    tarn_status status = tarn_gpu_pool_check(&backdrop.pool);
    if (!status) {
        tarn_gpu_pool_release(&rain->backdrop.pool);
        rain->backdrop = backdrop;
    }
    return status;
}

tarn_status tarn_backdrop_update(tarn_rain *rain, const gpu_input *background, const int size[2])
{
    tarn_status status = tarn_backdrop_fit(rain, size);
    if (status)
        return status;
    const rain_backdrop *backdrop = &rain->backdrop;
    const gpu_input *lens = GPU_INPUTS(GPU_TEXTURE("sharp", backdrop->sharp.texture, GPU_MIPMAP),
                                       GPU_FLOATS("blur", rain->params.blur),
                                       GPU_FLOATS("aberration", rain->params.aberration),
                                       GPU_FLOATS("bokeh", rain->params.bokeh));
    tarn_gpu_run_sized(rain->programs.downsample, &backdrop->sharp, background);
    tarn_gpu_update_mipmaps(rain->context, &backdrop->sharp);
    tarn_gpu_run_sized(rain->programs.defocus, &backdrop->blurred, lens);
    tarn_gpu_run_sized(rain->programs.scatter, &backdrop->haze, lens);
    return TARN_OK;
}
