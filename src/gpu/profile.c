/* GPU time per pass, from a timestamp after each. */
#include "gpu/device.h"

#include <stdlib.h>

#define MAX_MARKS 16384

struct gpu_profile {
    int count;
    GLuint queries[MAX_MARKS];
    const char *names[MAX_MARKS];
};

static void mark(const tarn_context *context, const char *name)
{
    gpu_profile *profile = context->profile;
    if (profile && profile->count < MAX_MARKS) {
        context->gl.QueryCounter(profile->queries[profile->count], GL_TIMESTAMP);
        profile->names[profile->count++] = name;
    }
}

void tarn_gpu_profile_mark(const gpu_program *program)
{
    mark(program->context, program->name);
}

tarn_status tarn_gpu_profile_start(tarn_context *context)
{
    if (context->has.es)
        return tarn_fail(&context->error, TARN_ERROR_UNSUPPORTED, "GLES has no timer queries");
    tarn_gpu_profile_stop(context, NULL, 0);
    context->profile = calloc(1, sizeof *context->profile);
    if (!context->profile)
        return tarn_fail(&context->error, TARN_ERROR_MEMORY, "no memory for a profile");
    context->gl.GenQueries(MAX_MARKS, context->profile->queries);
    mark(context, NULL);
    return TARN_OK;
}

int tarn_gpu_profile_stop(tarn_context *context, gpu_timing *timings, int capacity)
{
    gpu_profile *profile = context->profile;
    if (!profile)
        return 0;

    int rows = 0;
    GLuint64 before = 0;
    for (int i = 0; i < profile->count && capacity > 0; i++) {
        GLuint64 after = 0;
        context->gl.GetQueryObjectui64v(profile->queries[i], GL_QUERY_RESULT, &after);
        int row = 0;
        while (row < rows && timings[row].name != profile->names[i])
            row++;
        if (i > 0 && row < capacity) {
            if (row == rows)
                timings[rows++] = (gpu_timing){.name = profile->names[i]};
            timings[row].calls++;
            timings[row].seconds += (double)(after - before) * 1e-9;
        }
        before = after;
    }
    if (!context->is_abandoned)
        context->gl.DeleteQueries(MAX_MARKS, profile->queries);
    free(profile);
    context->profile = NULL;
    return rows;
}
