#include "platform/headless/headless.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <string.h>

#define MAX_DEVICES 32

typedef struct device {
    EGLenum platform; /* 0 for EGL's default display */
    void *native;
    bool software;
} device;

tarn_gl_function headless_get_proc(void *user, const char *name)
{
    (void)user;
    return eglGetProcAddress(name);
}

static bool lists(const char *extensions, const char *name)
{
    return extensions && strstr(extensions, name);
}

/* EGL's devices with hardware first; or, where it has none, Mesa's surfaceless platform. */
static int find_devices(device *devices)
{
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    EGLDeviceEXT found[MAX_DEVICES];
    EGLint found_count = 0;
    if (query && describe && lists(extensions, "EGL_EXT_platform_device"))
        query(MAX_DEVICES, found, &found_count);

    int count = 0;
    for (int software = 0; software < 2; software++) {
        for (int i = 0; i < found_count; i++) {
            if (lists(describe(found[i], EGL_EXTENSIONS), "EGL_MESA_device_software") == software)
                devices[count++] = (device){EGL_PLATFORM_DEVICE_EXT, found[i], software};
        }
    }
    if (count == 0 && lists(extensions, "EGL_MESA_platform_surfaceless"))
        devices[count++] = (device){EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, true};
    return count;
}

int headless_device_count(void)
{
    device devices[MAX_DEVICES];
    return find_devices(devices);
}

/* Nothing is drawn to a surface, so a config is needed only where EGL insists on one. */
static EGLConfig choose_config(EGLDisplay display, const gl_version *version)
{
    const EGLint wanted[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE,
                             version->is_gles ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint count = 0;
    if (!lists(eglQueryString(display, EGL_EXTENSIONS), "EGL_KHR_no_config_context"))
        eglChooseConfig(display, wanted, &config, 1, &count);
    return config;
}

static EGLContext create_context(EGLDisplay display, const gl_request *request)
{
    EGLint profile = request->compatibility ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT
                                            : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
    EGLContext context = EGL_NO_CONTEXT;
    for (const gl_version *version = NULL;
         context == EGL_NO_CONTEXT && (version = next_gl_version(request, version));) {
        const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     version->major,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     version->minor,
                                     version->is_gles ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     profile,
                                     EGL_NONE};
        if (eglBindAPI(version->is_gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API))
            context = eglCreateContext(display, choose_config(display, version), EGL_NO_CONTEXT,
                                       attributes);
    }
    return context;
}

static EGLDisplay get_display(const device *wanted)
{
    if (!wanted->platform)
        return eglGetDisplay(EGL_DEFAULT_DISPLAY);
    PFNEGLGETPLATFORMDISPLAYEXTPROC get =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    return get ? get(wanted->platform, wanted->native, NULL) : EGL_NO_DISPLAY;
}

static bool open_device(headless *gl, const device *wanted, const gl_request *request, problem *why)
{
    gl->display = get_display(wanted);
    if (gl->display == EGL_NO_DISPLAY || !eglInitialize(gl->display, NULL, NULL))
        return FAIL(why, EXIT_MACHINE, "EGL could not start its device (error 0x%x)",
                    (unsigned)eglGetError());

    gl->gl_context = create_context(gl->display, request);
    if (!gl->gl_context ||
        !eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->gl_context))
        return FAIL(why, EXIT_MACHINE, "EGL could not make a context of %s or later",
                    min_gl_version(request));

    tarn_context_params params = context_params_for(request);
    tarn_error error;
    gl->context = tarn_context_create(headless_get_proc, NULL, &params, &error);
    return gl->context || FAIL_LIBRARY(why, &error);
}

bool headless_open(headless *gl, const gl_request *request, problem *why)
{
    *gl = (headless){0};
    device devices[MAX_DEVICES];
    int count = find_devices(devices);
    if (count > 0 && request->device >= count)
        return FAIL(why, EXIT_INPUT, "there is no device %d; `tarn info` lists 0 to %d",
                    request->device, count - 1);

    problem_set(why, EXIT_MACHINE,
                "EGL finds no %sdevice; on Debian, install libegl-mesa0 and libgl1-mesa-dri",
                request->device == DEVICE_SOFTWARE ? "software " : "GL ");
    for (int i = 0; i < count; i++) {
        bool wanted = request->device == i || request->device == DEVICE_BEST ||
                      (request->device == DEVICE_SOFTWARE && devices[i].software);
        if (wanted && open_device(gl, &devices[i], request, why))
            return true;
        headless_close(gl);
    }
    /* Some drivers list no devices, or none that work. The first failure is the one to report. */
    problem unused;
    if (request->device == DEVICE_BEST && open_device(gl, &(device){0}, request, &unused))
        return true;
    headless_close(gl);
    return false;
}

void headless_close(headless *gl)
{
    tarn_context_destroy(gl->context);
    if (gl->gl_context) {
        eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(gl->display, gl->gl_context);
    }
    /* The display stays initialised: other threads may have contexts on it. */
    *gl = (headless){0};
}
