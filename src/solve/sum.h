/* The sum of a grid of vec4s, left on the GPU in a texel. */
#ifndef TARN_SOLVE_SUM_H
#define TARN_SOLVE_SUM_H

#include "gpu/gpu.h"

#define MAX_SUM_STAGES 8
#define SUM_FAN 8 /* as in common/sum.glsl */

typedef struct field_sum {
    int width, height;
    int stage_count;
    gpu_field stages[MAX_SUM_STAGES];
    gpu_program *add;
} field_sum;

/* With two `lanes` it makes two sums: the grid has twice the rows, and even and odd ones are kept
 * apart. `first_fan` is the FAN of the first stage's kernel: a costly term wants more threads. */
field_sum tarn_sum_create(gpu_pool *pool, int width, int height, int lanes, int first_fan);

/* Sums the terms of `kernel`, which includes common/sum.glsl and writes GPU_RGBA32F. */
gpu_field tarn_sum_terms(const field_sum *sum, const gpu_program *kernel, const gpu_input *inputs);

#endif
