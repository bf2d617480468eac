/* What a tool asks of the machine's GL. */
#ifndef TARN_PLATFORM_GL_REQUEST_H
#define TARN_PLATFORM_GL_REQUEST_H

#include <tarn/tarn.h>

#include <stdbool.h>

#define DEVICE_BEST (-1) /* hardware if there is any */
#define DEVICE_SOFTWARE (-2)

typedef enum gl_api {
    API_ANY, /* desktop GL, or else GLES */
    API_GL,
    API_GLES
} gl_api;

typedef struct gl_request {
    gl_api api;
    bool compatibility; /* the profile, with no window */
    int device;         /* an index of `tarn info`, or one of the above */
    tarn_backend backend;
} gl_request;

static inline const char *backend_name(const tarn_context *context)
{
    return tarn_context_backend(context) == TARN_BACKEND_COMPUTE ? "compute" : "fragment";
}

/* A scene has a limit of its own, which is checked before anything is allocated. */
static inline tarn_context_params context_params_for(const gl_request *request)
{
    tarn_context_params params = tarn_context_defaults();
    params.backend = (int32_t)request->backend;
    params.memory_limit_mb = 1 << 20;
    return params;
}

typedef struct gl_version {
    bool is_gles;
    int major, minor;
} gl_version;

/* The next version to ask for, the first after NULL and NULL after the last. The highest comes
 * first, since NVIDIA gives exactly what is asked. */
static inline const gl_version *next_gl_version(const gl_request *request, const gl_version *tried)
{
    static const gl_version VERSIONS[] = {{false, 4, 6}, {false, 4, 5}, {false, 4, 3},
                                          {false, 4, 1}, {false, 3, 3}, {true, 3, 2},
                                          {true, 3, 1},  {true, 3, 0},  {0}};
    const gl_version *next = tried ? tried + 1 : VERSIONS;
    while (next->major && request->api == (next->is_gles ? API_GL : API_GLES))
        next++;
    return next->major ? next : NULL;
}

static inline const char *min_gl_version(const gl_request *request)
{
    return request->api == API_GL     ? "GL 3.3"
           : request->api == API_GLES ? "GLES 3.0"
                                      : "GL 3.3 or GLES 3.0";
}

#endif
