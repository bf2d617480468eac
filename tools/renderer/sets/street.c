#include "renderer/sets/street.h"

#define WIDTH 960
#define HEIGHT 540

gpu_field street_paint(gpu_pool *pool, street_plan plan)
{
    gpu_field picture = tarn_gpu_field(pool, "street", WIDTH, HEIGHT, GPU_RGBA16F);
    gpu_program *kernel = tarn_gpu_kernel(
        pool, plan.is_busy ? "sets/avenue.glsl" : "sets/street.glsl", NULL, GPU_RGBA16F);
    if (kernel)
        tarn_gpu_run_sized(kernel, &picture, GPU_INPUTS(GPU_INTS("seed", plan.seed)));
    return picture;
}
