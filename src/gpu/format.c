/* Each gpu_format's GL enums and size. */
#include "gpu/device.h"

static const gpu_format_info FORMATS[] = {
    [GPU_NO_FORMAT] = {"none", GL_NONE, GL_NONE, GL_NONE, 0, 0},
    [GPU_RGBA8] = {"rgba8", GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, 4},
    [GPU_R16F] = {"r16f", GL_R16F, GL_RED, GL_FLOAT, 1, 2},
    [GPU_RG16F] = {"rg16f", GL_RG16F, GL_RG, GL_FLOAT, 2, 4},
    [GPU_RG16F_DRAWN] = {"none", GL_RG16F, GL_RG, GL_FLOAT, 2, 4},
    [GPU_RGBA16F] = {"rgba16f", GL_RGBA16F, GL_RGBA, GL_FLOAT, 4, 8},
    [GPU_R32F] = {"r32f", GL_R32F, GL_RED, GL_FLOAT, 1, 4},
    [GPU_RG32F] = {"rg32f", GL_RG32F, GL_RG, GL_FLOAT, 2, 8},
    [GPU_RGBA32F] = {"rgba32f", GL_RGBA32F, GL_RGBA, GL_FLOAT, 4, 16},
    [GPU_RGBA32UI] = {"none", GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 4, 16},
    [GPU_DEPTH] = {"none", GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 1, 4},
};

int tarn_gpu_channels(gpu_format format)
{
    return FORMATS[format].channels;
}

const gpu_format_info *tarn_gpu_format(const tarn_context *context, gpu_format format)
{
    /* GLES has no image load/store in these formats. */
    if (context->has.es && context->backend == TARN_BACKEND_COMPUTE) {
        if (format == GPU_R16F || format == GPU_RG16F)
            format = GPU_RGBA16F;
        if (format == GPU_RG32F)
            format = GPU_RGBA32F;
    }
    return &FORMATS[format];
}
