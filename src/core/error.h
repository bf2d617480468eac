/* Filling in a tarn_error. */
#ifndef TARN_CORE_ERROR_H
#define TARN_CORE_ERROR_H

#include <tarn/tarn.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

/* Returns `status`, so that a failure is one statement. `error` may be NULL. */
tarn_status tarn_fail(tarn_error *error, tarn_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
