/* Small arithmetic that every part uses. */
#ifndef TARN_CORE_NUMERIC_H
#define TARN_CORE_NUMERIC_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define QUOTED(text) #text
#define TEXT_OF(macro) QUOTED(macro)
#define PI 3.14159265358979323846
#define HALF_PI ((float)PI / 2)
#define MAX_POSITION 1e6f /* metres from the origin */

#define SWAP(type, a, b)    \
    do {                    \
        type swapped = (a); \
        (a) = (b);          \
        (b) = swapped;      \
    } while (0)

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int divide_up(int count, int divisor)
{
    return (count + divisor - 1) / divisor;
}

static inline float clamp_float(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

static inline float mix_float(float from, float to, float fraction)
{
    return from + (to - from) * fraction;
}

static inline int clamp_int(int value, int low, int high)
{
    return min_int(max_int(value, low), high);
}

static inline float square(float value)
{
    return value * value;
}

/* The blend factor of exponential smoothing at `rate` over `dt`. */
static inline float smoothing_factor(float rate, float dt)
{
    return -expm1f(-rate * dt);
}

/* MinGW's isfinite macro trips the conversion warnings. */
static inline bool is_finite(double value)
{
    return fabs(value) <= DBL_MAX;
}

static inline float to_radians(float degrees)
{
    return degrees * (float)(PI / 180);
}

/* Whole turns are removed first, so that a large angle keeps its precision. */
static inline float wrapped_radians(float degrees)
{
    return to_radians(fmodf(degrees, 360));
}

/* The fraction of a turn, taken in double so that a clock of any age gives an exact phase. */
static inline float wrap_phase(double turns)
{
    return (float)(turns - floor(turns));
}

/* From 0 to 1. Any run of steps covers that range evenly: it is the golden ratio's sequence. */
static inline float dither_threshold(double step)
{
    return wrap_phase(0.5 + 0.6180339887498949 * step);
}

/* The index of the first value that is NaN or larger in magnitude than `limit`, or else `count`. */
static inline size_t first_out_of_range(const float *values, size_t count, float limit)
{
    size_t index = 0;
    while (index < count && fabsf(values[index]) <= limit)
        index++;
    return index;
}

/* For structs with no padding. It tells 0 from -0, so it may see a change where there is none. */
static inline bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

#endif
