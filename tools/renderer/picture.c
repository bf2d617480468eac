#include "renderer/picture.h"

#include "core/color.h"
#include "core/numeric.h"

#include <stdlib.h>

bool picture_is_opaque(const image *picture)
{
    size_t i = 0;
    while (i < image_area(picture) && picture->pixels[i][3] >= 128)
        i++;
    return i == image_area(picture);
}

float picture_solidity(const uint8_t pixel[4], bool is_opaque)
{
    return is_opaque ? (float)(pixel[0] + pixel[1] + pixel[2]) / (3 * 255) : (float)pixel[3] / 255;
}

static void convert(const image *picture, picture_use use, const gpu_field *field, float *texels)
{
    float levels[256];
    for (int i = 0; i < 256; i++)
        levels[i] = use == PICTURE_COLOR ? tarn_srgb_decode((float)i / 255) : (float)i / 255;
    bool is_opaque = use == PICTURE_MASK && picture_is_opaque(picture);

    size_t left = (size_t)(picture->width - field->width) / 2;
    int bottom = (picture->height + field->height) / 2 - 1;
    for (int y = 0; y < field->height; y++) {
        uint8_t(*row)[4] = picture->pixels + (size_t)(bottom - y) * (size_t)picture->width + left;
        for (int x = 0; x < field->width; x++, texels += 4) {
            texels[3] = (float)row[x][3] / 255;
            for (int i = 0; i < 3; i++)
                texels[i] = use == PICTURE_MASK
                                ? picture_solidity(row[x], is_opaque)
                                : levels[row[x][i]] * (use == PICTURE_COLOR ? texels[3] : 1);
        }
    }
}

gpu_field picture_upload(gpu_pool *pool, const image *picture, picture_use use, float aspect)
{
    int width = picture->width;
    int height = picture->height;
    if (aspect > 0) {
        width = (int)clamp_float(roundf((float)picture->height * aspect), 1, (float)width);
        height = (int)clamp_float(roundf((float)picture->width / aspect), 1, (float)height);
    }
    gpu_field field = tarn_gpu_mipmapped_field(pool, "picture", width, height, GPU_RGBA16F);
    if (pool->error.status)
        return field;

    float *texels = malloc((size_t)width * (size_t)height * 4 * sizeof *texels);
    if (texels)
        convert(picture, use, &field, texels);
    if (!texels || tarn_gpu_upload(pool->context, &field, texels))
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for a picture of %dx%d", width,
                  height);
    else
        tarn_gpu_update_mipmaps(pool->context, &field);
    free(texels);
    return field;
}
