/* A context's latest error, and the host's log callback. */
#include "core/table.h"
#include "gpu/device.h"

#include <stdarg.h>
#include <stdio.h>

tarn_error *tarn_gpu_error(tarn_context *context)
{
    return &context->error;
}

void tarn_gpu_log(const tarn_context *context, const char *text)
{
    if (context->log)
        context->log(context->log_user, text);
}

tarn_status tarn_gpu_report(tarn_context *context, tarn_status status)
{
    if (status)
        tarn_gpu_log(context, context->error.text);
    return status;
}

tarn_status tarn_gpu_fail(tarn_context *context, tarn_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->error.text, sizeof context->error.text, format, arguments);
    va_end(arguments);
    context->error.status = status;
    return tarn_gpu_report(context, status);
}

tarn_status tarn_gpu_export(tarn_context *context, const tarn_param_table *table, const void *ours,
                            void *theirs)
{
    return tarn_gpu_report(context, tarn_params_export(table, ours, theirs, &context->error));
}
