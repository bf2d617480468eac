#ifndef TARN_PLATFORM_STOPWATCH_H
#define TARN_PLATFORM_STOPWATCH_H

/* Since some fixed moment. It is defined in os/SYSTEM/system.c. */
double seconds_now(void);

#endif
