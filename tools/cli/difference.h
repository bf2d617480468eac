/* How two pictures differ, in 8-bit sRGB levels. Deeper pictures differ by fractions of a level. */
#ifndef TARN_CLI_DIFFERENCE_H
#define TARN_CLI_DIFFERENCE_H

#include "cli/options.h"

typedef struct difference {
    bool same_size, passes;
    int sizes[2][2];
    double largest; /* of any channel */
    double mean;    /* of red, green and blue; or of alpha, if that is more */
    size_t over;    /* pixels in which a channel exceeds the tolerance */
    double share;   /* `over` as a fraction of all pixels */
    picture_limits limits;
} difference;

/* The options override a scene's `own` limits, or the defaults if that is NULL. */
picture_limits difference_limits(const cli_options *options, const picture_limits *own);

/* Converts the pictures to sRGB, unless their profiles are the same. */
bool difference_match_profiles(image *expected, image *actual, problem *why);

difference difference_measure(const image *expected, const image *actual,
                              const picture_limits *limits);

/* The first picture in grey, with yellow where the second differs, and red where by too much. */
bool difference_draw(const image *expected, const image *actual, const picture_limits *limits,
                     image *drawn, problem *why);

/* One line of figures. */
void difference_describe(const difference *measured, char *text, size_t capacity);

#endif
