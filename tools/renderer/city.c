#include "renderer/city.h"

#include "renderer/stage.h"

#define WIDTH 960
#define HEIGHT 540

gpu_field city_paint(gpu_pool *pool, int32_t seed)
{
    tarn_gpu_add_shaders(pool->context, stage_shader_files);
    gpu_field picture = tarn_gpu_field(pool, "city", WIDTH, HEIGHT, GPU_RGBA16F);
    gpu_program *kernel = tarn_gpu_kernel(pool, "stage/city.glsl", NULL, GPU_RGBA16F);
    if (kernel)
        tarn_gpu_run(kernel, &picture,
                     GPU_INPUTS(GPU_FLOATS("texels", WIDTH, HEIGHT), GPU_INTS("seed", seed)));
    return picture;
}
