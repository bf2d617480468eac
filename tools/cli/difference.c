#include "cli/difference.h"

#include "core/numeric.h"

#include <stdlib.h>
#include <string.h>

picture_limits difference_limits(const options *chosen, const scene *source)
{
    picture_limits limits;
    tarn_params_init(picture_limits_table(), &limits, sizeof limits);
    if (source && source->single[SECTION_TEST])
        limits = *(const picture_limits *)scene_params(source, SECTION_TEST);
    if (chosen->tolerance >= 0)
        limits = (picture_limits){sizeof limits, chosen->tolerance, 0, 255, true};
    if (chosen->share >= 0)
        limits.share = chosen->share;
    if (chosen->mean >= 0)
        limits.mean = chosen->mean;
    return limits;
}

/* Colours are compared premultiplied, since the straight colour of a nearly clear pixel is noise.
 */
static int channel_error(const uint8_t a[4], const uint8_t b[4], int channel,
                         const picture_limits *limits)
{
    if (limits->exact || channel == 3)
        return abs(a[channel] - b[channel]);
    return (abs(a[channel] * a[3] - b[channel] * b[3]) + 127) / 255;
}

static int pixel_error(const uint8_t a[4], const uint8_t b[4], const picture_limits *limits)
{
    int largest = 0;
    for (int i = 0; i < 4; i++)
        largest = max_int(largest, channel_error(a, b, i, limits));
    return largest;
}

difference difference_measure(const image *expected, const image *actual,
                              const picture_limits *limits)
{
    difference found = {
        .same_size = expected->width == actual->width && expected->height == actual->height,
        .sizes = {{expected->width, expected->height}, {actual->width, actual->height}},
        .limits = *limits};
    if (!found.same_size)
        return found;

    double sums[2] = {0}; /* of colour, and of alpha */
    for (size_t i = 0; i < image_area(expected); i++) {
        int error = pixel_error(expected->pixels[i], actual->pixels[i], limits);
        found.largest = max_int(found.largest, error);
        found.over += error > limits->tolerance;
        for (int channel = 0; channel < 4; channel++)
            sums[channel / 3] +=
                channel_error(expected->pixels[i], actual->pixels[i], channel, limits);
    }
    found.mean = fmax(sums[0] / 3, sums[1]) / (double)image_area(expected);
    found.share = (double)found.over / (double)image_area(expected);
    found.passes = found.share <= limits->share && found.mean <= limits->mean;
    return found;
}

static const uint8_t *pixel_or_null(const image *picture, size_t x, size_t y)
{
    bool inside = x < (size_t)picture->width && y < (size_t)picture->height;
    return inside ? picture->pixels[y * (size_t)picture->width + x] : NULL;
}

bool difference_draw(const image *expected, const image *actual, const picture_limits *limits,
                     image *drawn, problem *why)
{
    if (!image_allocate(drawn, max_int(expected->width, actual->width),
                        max_int(expected->height, actual->height), why))
        return false;
    for (size_t i = 0; i < image_area(drawn); i++) {
        const uint8_t *a =
            pixel_or_null(expected, i % (size_t)drawn->width, i / (size_t)drawn->width);
        const uint8_t *b =
            pixel_or_null(actual, i % (size_t)drawn->width, i / (size_t)drawn->width);
        int error = a && b ? pixel_error(a, b, limits) : 256;
        int grey = a ? (a[0] + 2 * a[1] + a[2]) / 12 : 0;
        int yellow = grey + (int)(170 * error / fmax(limits->tolerance, 1));
        uint8_t shade = (uint8_t)min_int(yellow, 255);
        memcpy(drawn->pixels[i],
               error > limits->tolerance ? (const uint8_t[]){255, 0, 40, 255}
                                         : (const uint8_t[]){shade, shade, (uint8_t)grey, 255},
               4);
    }
    return true;
}

void difference_describe(const difference *found, char *text, size_t capacity)
{
    if (!found->same_size)
        snprintf(text, capacity, "the sizes differ: %dx%d and %dx%d", found->sizes[0][0],
                 found->sizes[0][1], found->sizes[1][0], found->sizes[1][1]);
    else
        snprintf(text, capacity,
                 "%zu pixels (%.4g%%, limit %.4g%%) differ by over %g levels; largest %d; mean "
                 "%.3f (limit %g)",
                 found->over, 100 * found->share, 100 * found->limits.share,
                 found->limits.tolerance, found->largest, found->mean, found->limits.mean);
}
