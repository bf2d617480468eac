/* What a tool asks of the machine's GL. */
#ifndef TARN_PLATFORM_GL_REQUEST_H
#define TARN_PLATFORM_GL_REQUEST_H

#include <tarn/tarn.h>

#include <stdbool.h>

#define DEVICE_BEST (-1) /* hardware if there is any */
#define DEVICE_SOFTWARE (-2)

typedef struct gl_request {
    bool es;
    bool compatibility; /* the profile, with no window */
    int device;         /* an index of `tarn info`, or one of the above */
    tarn_backend backend;
} gl_request;

/* A scene has a limit of its own, which is checked before anything is allocated. */
static inline tarn_context_params context_params_for(const gl_request *request)
{
    tarn_context_params params = tarn_context_defaults();
    params.backend = (int32_t)request->backend;
    params.memory_limit_mb = 1 << 20;
    return params;
}

/* The versions to ask for, times ten and highest first, then 0: NVIDIA gives exactly what is asked.
 */
static inline const int *gl_versions(bool es)
{
    static const int DESKTOP[] = {46, 45, 43, 41, 33, 0};
    static const int EMBEDDED[] = {32, 31, 30, 0};
    return es ? EMBEDDED : DESKTOP;
}

#endif
