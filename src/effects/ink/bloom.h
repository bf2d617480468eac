/* Bloom: a bright pass, then a pyramid of downsampling and upsampling blurs. It is computed over
 * the domain, so it looks the same at every picture size. Its support is finite, so black stays
 * black. */
#ifndef TARN_EFFECTS_INK_BLOOM_H
#define TARN_EFFECTS_INK_BLOOM_H

#include "gpu/gpu.h"

#define BLOOM_LEVELS 4

typedef struct ink_bloom {
    gpu_field down[BLOOM_LEVELS], up[BLOOM_LEVELS - 1];
    gpu_program *extract, *downsample, *upsample;
} ink_bloom;

/* `size` gives the pyramid's aspect ratio. */
ink_bloom tarn_bloom_create(gpu_pool *pool, const float size[2]);

/* `inputs` are those of ink/dye.glsl, and the threshold. Returns the bloom image. */
gpu_field tarn_bloom_run(const ink_bloom *bloom, const gpu_input *inputs);

#endif
