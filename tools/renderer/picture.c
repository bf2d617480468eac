#include "renderer/picture.h"

#include "core/color.h"
#include "core/numeric.h"

#include <stdlib.h>

#define HALF_MAX 65504.0f

bool picture_is_opaque(const image *picture)
{
    size_t i = 0;
    while (i < image_area(picture) && image_sample(picture, i, 3) >= 0.5f)
        i++;
    return i == image_area(picture);
}

float picture_solidity(const image *mask, int x, int y, bool is_opaque)
{
    size_t pixel = (size_t)y * (size_t)mask->width + (size_t)x;
    if (!is_opaque)
        return image_sample(mask, pixel, 3);
    return (image_sample(mask, pixel, 0) + image_sample(mask, pixel, 1) +
            image_sample(mask, pixel, 2)) /
           3;
}

/* `decoded` has the linear value of each 8-bit level. */
static float linear_sample(const image *picture, size_t pixel, int channel,
                           const float decoded[256])
{
    if (picture->depth == IMAGE_8_BIT)
        return decoded[picture->pixels[pixel][channel]];
    float value = image_sample(picture, pixel, channel);
    return picture->depth == IMAGE_FLOAT ? fmaxf(value, 0) : tarn_srgb_decode(value);
}

static void convert(const image *picture, picture_use use, const gpu_field *field, float *texels)
{
    float decoded[256];
    for (int i = 0; i < 256; i++)
        decoded[i] = tarn_srgb_decode((float)i / 255);
    bool is_opaque = use == PICTURE_MASK && picture_is_opaque(picture);

    int left = (picture->width - field->width) / 2;
    int bottom = (picture->height + field->height) / 2 - 1;
    for (int y = bottom; y > bottom - field->height; y--) {
        for (int x = left; x < left + field->width; x++, texels += 4) {
            size_t pixel = (size_t)y * (size_t)picture->width + (size_t)x;
            texels[3] = clamp_float(image_sample(picture, pixel, 3), 0, 1);
            for (int i = 0; i < 3; i++) {
                float value = use == PICTURE_MASK ? picture_solidity(picture, x, y, is_opaque)
                              : use == PICTURE_DATA
                                  ? image_sample(picture, pixel, i)
                                  : linear_sample(picture, pixel, i, decoded) * texels[3];
                texels[i] = clamp_float(value, -HALF_MAX, HALF_MAX);
            }
        }
    }
}

/* Returns false if there is no memory. */
static bool fill(tarn_context *context, const gpu_field *field, const image *picture,
                 picture_use use)
{
    image srgb = {0};
    problem why;
    if (use == PICTURE_COLOR && picture->profile && !image_convert_to_srgb(picture, &srgb, &why))
        return false;
    float *texels = malloc((size_t)field->width * (size_t)field->height * 4 * sizeof *texels);
    if (texels)
        convert(srgb.pixels ? &srgb : picture, use, field, texels);
    free(srgb.pixels);
    bool ok = texels && tarn_gpu_upload(context, field, texels) == TARN_OK;
    free(texels);
    return ok;
}

gpu_field picture_upload(gpu_pool *pool, const image *picture, picture_use use, float aspect)
{
    int width = picture->width;
    int height = picture->height;
    if (aspect > 0) {
        width = (int)clamp_float(roundf((float)picture->height * aspect), 1, (float)width);
        height = (int)clamp_float(roundf((float)picture->width / aspect), 1, (float)height);
    }
    /* The 11 significant bits of a half float are plenty for light, and too few for deep data. */
    bool needs_32f = use != PICTURE_COLOR && picture->depth != IMAGE_8_BIT;
    gpu_format format =
        needs_32f && tarn_gpu_filters_32f(pool->context) ? GPU_RGBA32F : GPU_RGBA16F;
    gpu_field field = tarn_gpu_mipmapped_field(pool, "picture", width, height, format);
    if (pool->error.status)
        return field;

    if (fill(pool->context, &field, picture, use))
        tarn_gpu_update_mipmaps(pool->context, &field);
    else
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for a picture of %dx%d", width,
                  height);
    return field;
}
