#include "cli/difference.h"

#include "core/color.h"
#include "core/numeric.h"

#include <stdlib.h>
#include <string.h>

picture_limits difference_limits(const cli_options *options, const picture_limits *own)
{
    picture_limits limits;
    tarn_params_init(picture_limits_table(), &limits, sizeof limits);
    if (own)
        limits = *own;
    if (options->tolerance >= 0)
        limits = (picture_limits){sizeof limits, options->tolerance, 0, 255, true};
    if (options->share >= 0)
        limits.share = options->share;
    if (options->mean >= 0)
        limits.mean = options->mean;
    return limits;
}

static bool replace_with_srgb(image *picture, problem *why)
{
    image converted;
    if (!image_convert_to_srgb(picture, &converted, why))
        return false;
    free(picture->pixels);
    *picture = converted;
    return true;
}

bool difference_match_profiles(image *expected, image *actual, problem *why)
{
    if (expected->profile && actual->profile && expected->profile_size == actual->profile_size &&
        memcmp(expected->profile, actual->profile, actual->profile_size) == 0)
        return true;
    return (!expected->profile || replace_with_srgb(expected, why)) &&
           (!actual->profile || replace_with_srgb(actual, why));
}

/* From 0 to 255, and beyond for light that is brighter than white. */
static double channel_level(const image *picture, size_t pixel, int channel)
{
    if (picture->depth == IMAGE_8_BIT)
        return picture->pixels[pixel][channel];
    if (picture->depth == IMAGE_16_BIT)
        return picture->pixels_16[pixel][channel] / 257.0;
    float value = picture->pixels_float[pixel][channel];
    return 255.0 * (channel == 3 ? value : tarn_srgb_encode(value));
}

/* Gives each channel's error between pixel `i` of `a` and pixel `j` of `b`, and returns the
 * largest. Unless the limits are exact, colours are compared premultiplied, since the straight
 * colour of a nearly clear pixel is noise. */
static double pixel_error(const image *a, size_t i, const image *b, size_t j,
                          const picture_limits *limits, double errors[4])
{
    const double alphas[] = {channel_level(a, i, 3), channel_level(b, j, 3)};
    bool has_whole_levels = a->depth == IMAGE_8_BIT && b->depth == IMAGE_8_BIT;
    double largest = errors[3] = fabs(alphas[0] - alphas[1]);
    for (int channel = 0; channel < 3; channel++) {
        double error = limits->exact
                           ? fabs(channel_level(a, i, channel) - channel_level(b, j, channel))
                           : fabs(channel_level(a, i, channel) * alphas[0] -
                                  channel_level(b, j, channel) * alphas[1]) /
                                 255;
        errors[channel] = has_whole_levels ? round(error) : error;
        largest = errors[channel] > largest ? errors[channel] : largest;
    }
    return largest;
}

difference difference_measure(const image *expected, const image *actual,
                              const picture_limits *limits)
{
    difference measured = {
        .same_size = expected->width == actual->width && expected->height == actual->height,
        .sizes = {{expected->width, expected->height}, {actual->width, actual->height}},
        .limits = *limits};
    if (!measured.same_size)
        return measured;

    double sums[2] = {0}; /* of colour, and of alpha */
    for (size_t i = 0; i < image_area(expected); i++) {
        if (expected->depth == IMAGE_8_BIT && actual->depth == IMAGE_8_BIT &&
            memcmp(expected->pixels[i], actual->pixels[i], sizeof *actual->pixels) == 0)
            continue;
        double errors[4];
        double error = pixel_error(expected, i, actual, i, limits, errors);
        measured.largest = fmax(measured.largest, error);
        measured.over += error > limits->tolerance;
        sums[0] += errors[0] + errors[1] + errors[2];
        sums[1] += errors[3];
    }
    measured.mean = fmax(sums[0] / 3, sums[1]) / (double)image_area(expected);
    measured.share = (double)measured.over / (double)image_area(expected);
    measured.passes = measured.share <= limits->share && measured.mean <= limits->mean;
    return measured;
}

/* Whether the picture has a pixel there. */
static bool find_pixel(const image *picture, size_t x, size_t y, size_t *pixel)
{
    *pixel = y * (size_t)picture->width + x;
    return x < (size_t)picture->width && y < (size_t)picture->height;
}

static int dim_grey(const image *picture, size_t pixel)
{
    double sum = channel_level(picture, pixel, 0) + 2 * channel_level(picture, pixel, 1) +
                 channel_level(picture, pixel, 2);
    return (int)(fmin(fmax(sum, 0), 4 * 255) / 12);
}

bool difference_draw(const image *expected, const image *actual, const picture_limits *limits,
                     image *drawn, problem *why)
{
    if (!image_allocate(drawn, max_int(expected->width, actual->width),
                        max_int(expected->height, actual->height), why))
        return false;
    for (size_t i = 0; i < image_area(drawn); i++) {
        size_t x = i % (size_t)drawn->width;
        size_t y = i / (size_t)drawn->width;
        size_t pixels[2];
        bool in_expected = find_pixel(expected, x, y, &pixels[0]);
        double errors[4];
        double error = in_expected && find_pixel(actual, x, y, &pixels[1])
                           ? pixel_error(expected, pixels[0], actual, pixels[1], limits, errors)
                           : INFINITY;
        int grey = in_expected ? dim_grey(expected, pixels[0]) : 0;
        uint8_t shade = (uint8_t)fmin(grey + 170 * error / fmax(limits->tolerance, 1), 255);
        memcpy(drawn->pixels[i],
               error > limits->tolerance ? (const uint8_t[]){255, 0, 40, 255}
                                         : (const uint8_t[]){shade, shade, (uint8_t)grey, 255},
               4);
    }
    return true;
}

void difference_describe(const difference *measured, char *text, size_t capacity)
{
    char limit[32] = "";
    if (measured->limits.mean < 255)
        snprintf(limit, sizeof limit, " (limit %g)", measured->limits.mean);
    if (!measured->same_size)
        snprintf(text, capacity, "the sizes differ: %dx%d and %dx%d", measured->sizes[0][0],
                 measured->sizes[0][1], measured->sizes[1][0], measured->sizes[1][1]);
    else
        snprintf(text, capacity,
                 "%zu pixels (%.4g%%, limit %.4g%%) differ by over %g levels; largest %.4g; mean "
                 "%.3f%s",
                 measured->over, 100 * measured->share, 100 * measured->limits.share,
                 measured->limits.tolerance, measured->largest, measured->mean, limit);
}
