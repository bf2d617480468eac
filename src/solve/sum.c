#include "solve/sum.h"

#include "core/numeric.h"

field_sum tarn_sum_create(gpu_pool *pool, int width, int height, int lanes, int first_fan)
{
    field_sum sum = {.width = width, .height = lanes * height};
    sum.add = tarn_gpu_kernel(pool, "common/sum_field.glsl", NULL, GPU_RGBA32F);
    do {
        int fan = sum.stage_count ? SUM_FAN : first_fan;
        width = divide_up(width, fan);
        height = divide_up(height, fan);
        sum.stages[sum.stage_count++] =
            tarn_gpu_field(pool, "sum", width, lanes * height, GPU_RGBA32F);
    } while (width * height > 1);
    return sum;
}

static void run_stage(const gpu_program *kernel, const gpu_field *target, int width, int height,
                      const gpu_input *inputs)
{
    tarn_gpu_run(kernel, target,
                 GPU_INPUTS(GPU_INTS("term_count", width, height),
                            GPU_INTS("stride", target->width, target->height), GPU_GROUP(inputs)));
}

gpu_field tarn_sum_terms(const field_sum *sum, const gpu_program *kernel, const gpu_input *inputs)
{
    run_stage(kernel, &sum->stages[0], sum->width, sum->height, inputs);
    for (int i = 1; i < sum->stage_count; i++) {
        const gpu_field *terms = &sum->stages[i - 1];
        run_stage(sum->add, &sum->stages[i], terms->width, terms->height,
                  GPU_INPUTS(GPU_FIELD("terms", *terms)));
    }
    return sum->stages[sum->stage_count - 1];
}
