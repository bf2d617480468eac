/* File names with a frame number: %d, or %04d and the like. In a name that has one, %% is a percent
 * sign; any other % is just itself. A name is never used as a format. */
#ifndef TARN_IO_PATTERN_H
#define TARN_IO_PATTERN_H

#include "io/problem.h"

/* Where the frame number starts, or NULL. */
const char *pattern_find_number(const char *name);

static inline bool pattern_has_number(const char *name)
{
    return pattern_find_number(name) != NULL;
}

bool pattern_check(const char *name, problem *why);

/* Free it. NULL if there is no memory. */
char *pattern_fill(const char *name, long long number);

/* The frame, from 0 to `last`, for which `pattern` gives `name`; or -1. */
long long pattern_match(const char *pattern, long long last, const char *name);

/* A frame of `first` whose name `second` gives too; or -1. */
long long pattern_overlap(const char *first, long long first_last, const char *second,
                          long long second_last);

#endif
