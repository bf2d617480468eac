#include "renderer/picture.h"

#include "core/color.h"
#include "core/numeric.h"

#include <stdlib.h>

#define HALF_MAX 65504.0f
#define BAND_ROWS 64 /* at a time: a whole picture in floats is four times its own size */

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

typedef struct conversion {
    const image *picture;
    picture_use use;
    bool is_opaque;
    float decoded[256];
} conversion;

/* Row 0 of the field is the bottom of the picture's middle part. */
static void convert_row(const conversion *from, const gpu_field *field, int row, float *texels)
{
    const image *picture = from->picture;
    int left = (picture->width - field->width) / 2;
    int y = (picture->height + field->height) / 2 - 1 - row;
    for (int x = left; x < left + field->width; x++, texels += 4) {
        size_t pixel = (size_t)y * (size_t)picture->width + (size_t)x;
        texels[3] = clamp_float(image_sample(picture, pixel, 3), 0, 1);
        for (int i = 0; i < 3; i++) {
            float value = from->use >= PICTURE_MASK
                              ? picture_solidity(picture, x, y, from->is_opaque)
                          : from->use == PICTURE_DATA
                              ? image_sample(picture, pixel, i)
                              : linear_sample(picture, pixel, i, from->decoded) * texels[3];
            texels[i] =
                from->use == PICTURE_LIGHT ? value : clamp_float(value, -HALF_MAX, HALF_MAX);
        }
    }
}

/* Returns false if there is no memory. */
static bool fill(tarn_context *context, const gpu_field *field, const image *picture,
                 picture_use use)
{
    image srgb = {0};
    problem why;
    if (use <= PICTURE_LIGHT && picture->profile && !image_convert_to_srgb(picture, &srgb, &why))
        return false;
    conversion from = {.picture = srgb.pixels ? &srgb : picture,
                       .use = use,
                       .is_opaque = use == PICTURE_HEIGHT ||
                                    (use == PICTURE_MASK && picture_is_opaque(picture))};
    for (int i = 0; i < 256; i++)
        from.decoded[i] = tarn_srgb_decode((float)i / 255);

    size_t stride = 4 * (size_t)field->width;
    float *band = malloc(BAND_ROWS * stride * sizeof *band);
    bool ok = band != NULL;
    for (int first = 0; ok && first < field->height; first += BAND_ROWS) {
        int rows = min_int(field->height - first, BAND_ROWS);
        for (int row = 0; row < rows; row++)
            convert_row(&from, field, first + row, band + (size_t)row * stride);
        ok = tarn_gpu_upload_band(context, field, band, first, rows) == TARN_OK;
    }
    free(band);
    free(srgb.pixels);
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
    bool is_32f = use == PICTURE_HEIGHT || (needs_32f && tarn_gpu_filters_32f(pool->context));
    gpu_field field =
        use == PICTURE_LIGHT ? tarn_gpu_field(pool, "panorama", width, height, GPU_RGBA32F)
        : use >= PICTURE_MASK
            ? tarn_gpu_field(pool, "mask", width, height, is_32f ? GPU_R32F : GPU_R16F)
            : tarn_gpu_mipmapped_field(pool, "picture", width, height,
                                       is_32f ? GPU_RGBA32F : GPU_RGBA16F);
    if (pool->error.status)
        return field;

    if (!fill(pool->context, &field, picture, use))
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for a picture of %dx%d", width,
                  height);
    else if (use == PICTURE_COLOR || use == PICTURE_DATA)
        tarn_gpu_update_mipmaps(pool->context, &field);
    return field;
}
