/* The path of a stroke, in the form that common/stroke.glsl takes. */
#ifndef TARN_GEOMETRY_PATH_H
#define TARN_GEOMETRY_PATH_H

#include "core/error.h"
#include "core/numeric.h"

typedef struct stroke_path {
    float middle[2], direction[2];
    float half_length;
} stroke_path;

/* With `to` NULL, a point. A stroke of zero length is also a point, and should be dropped. */
static inline stroke_path path_between(const float from[2], const float *to)
{
    float half[2] = {to ? (to[0] - from[0]) / 2 : 0, to ? (to[1] - from[1]) / 2 : 0};
    float length = hypotf(half[0], half[1]);
    if (length < 1e-20f)
        return (stroke_path){{from[0], from[1]}, {1, 0}, 0};
    return (stroke_path){
        {from[0] + half[0], from[1] + half[1]}, {half[0] / length, half[1] / length}, length};
}

static inline tarn_status path_check_end(const float *to, tarn_error *error)
{
    if (to && first_out_of_range(to, 2, MAX_POSITION) == 2)
        return TARN_OK;
    return tarn_fail(error, TARN_ERROR_INVALID,
                     "a stroke's end must be two numbers from %g to %g m", -MAX_POSITION,
                     MAX_POSITION);
}

#endif
