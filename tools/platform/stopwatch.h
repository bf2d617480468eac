#ifndef TARN_PLATFORM_STOPWATCH_H
#define TARN_PLATFORM_STOPWATCH_H

#include <time.h>

/* Since some fixed moment. */
static inline double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
