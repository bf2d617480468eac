/* A context's latest error, and the host's log callback. */
#include "gpu/device.h"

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
