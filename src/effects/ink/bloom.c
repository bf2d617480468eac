#include "effects/ink/bloom.h"

#include "core/numeric.h"

#define LONGER_SIDE 256.0f /* texels in the finest level */

ink_bloom tarn_bloom_create(gpu_pool *pool, const float size[2])
{
    ink_bloom bloom = {0};
    float texels_per_metre = LONGER_SIDE / fmaxf(size[0], size[1]);
    for (int i = 0; i < BLOOM_LEVELS; i++) {
        int width = max_int((int)(size[0] * texels_per_metre + 0.5f) >> i, 1);
        int height = max_int((int)(size[1] * texels_per_metre + 0.5f) >> i, 1);
        bloom.down[i] = tarn_gpu_field(pool, "bloom", width, height, GPU_RGBA16F);
        if (i < BLOOM_LEVELS - 1)
            bloom.up[i] = tarn_gpu_field(pool, "bloom", width, height, GPU_RGBA16F);
    }
    bloom.extract = tarn_gpu_kernel(pool, "ink/bloom_extract.glsl", NULL, GPU_RGBA16F);
    bloom.downsample = tarn_gpu_kernel(pool, "ink/bloom_blur.glsl", "UPSAMPLE=0", GPU_RGBA16F);
    bloom.upsample = tarn_gpu_kernel(pool, "ink/bloom_blur.glsl", "UPSAMPLE=1", GPU_RGBA16F);
    return bloom;
}

gpu_field tarn_bloom_run(const ink_bloom *bloom, const gpu_input *inputs)
{
    tarn_gpu_run_sized(bloom->extract, &bloom->down[0], inputs);
    for (int i = 1; i < BLOOM_LEVELS; i++)
        tarn_gpu_run_sized(
            bloom->downsample, &bloom->down[i],
            GPU_INPUTS(GPU_TEXTURE("source", bloom->down[i - 1].texture, GPU_LINEAR)));

    const gpu_field *bloom_image = &bloom->down[BLOOM_LEVELS - 1];
    for (int i = BLOOM_LEVELS - 2; i >= 0; i--) {
        tarn_gpu_run_sized(bloom->upsample, &bloom->up[i],
                           GPU_INPUTS(GPU_TEXTURE("source", bloom_image->texture, GPU_LINEAR),
                                      GPU_FIELD("finer", bloom->down[i])));
        bloom_image = &bloom->up[i];
    }
    return *bloom_image;
}
