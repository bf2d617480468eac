#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

tarn_status tarn_fail(tarn_error *error, tarn_status status, const char *format, ...)
{
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->text, sizeof error->text, format, arguments);
        va_end(arguments);
        error->status = status;
    }
    return status;
}
