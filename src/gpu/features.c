/* Loads the GL functions, and finds out what the context can do. */
#include "gpu/device.h"

#ifndef __STDC_NO_ATOMICS__
#include <stdatomic.h>
#endif
#include <stdio.h>
#include <string.h>

#define MAX_ANISOTROPY 8.0f

static bool is_software_renderer(const char *renderer)
{
    static const char *const NAMES[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                        "Basic Render"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        if (strstr(renderer, NAMES[i]))
            return true;
    }
    return false;
}

static int get_int(const GladGLContext *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

static void find_desktop_features(const GladGLContext *gl, gpu_features *has)
{
    has->compute = has->version >= 43;
    has->texture_storage = has->version >= 42;
    has->texture_level_query = true;
    has->filter_32f = true;
    has->clip_control = has->version >= 45 || gl->ARB_clip_control;
    has->debug = has->version >= 43 || gl->KHR_debug;
    has->indexed_masks = true;
    has->indexed_blending = has->version >= 40;
    has->indexed_viewports = has->version >= 41;
    has->compatibility = !(get_int(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT);
    /* Mesa 22.3 answers this query with an error in the compatibility profile. */
    has->texture_target_query = has->version >= 45 && !has->compatibility;
    has->clip_distances = get_int(gl, GL_MAX_CLIP_DISTANCES);
}

static void find_es_features(const GladGLContext *gl, gpu_features *has)
{
    has->compute = has->texture_level_query = has->version >= 31;
    has->texture_storage = true;
    has->filter_32f = gl->OES_texture_float_linear;
    has->debug = has->indexed_masks = has->indexed_blending = has->version >= 32;
}

/* A driver may start its threads only when it is told how many, so it is told the number that it
 * already has, which changes no state. NVIDIA's driver 580 has one set of threads for the process,
 * and crashes if two contexts tell it at once. So only the first does, while the others wait: this
 * is the library's one global. */
static void start_compiler_threads(const GladGLContext *gl)
{
    GLuint count = (GLuint)get_int(gl, GL_MAX_SHADER_COMPILER_THREADS_KHR);
#ifdef __STDC_NO_ATOMICS__
    gl->MaxShaderCompilerThreadsKHR(count);
#else
    static atomic_bool is_claimed, is_started;
    if (!atomic_exchange(&is_claimed, true)) {
        gl->MaxShaderCompilerThreadsKHR(count);
        is_started = true;
    }
    while (!is_started)
        continue;
#endif
}

/* WebGL has no call to start the threads. llvmpipe lists the extension, and has none for it. */
static bool start_parallel_compile(const GladGLContext *gl, const gpu_features *has)
{
    if (!gl->KHR_parallel_shader_compile || (has->software && !has->webgl))
        return false;
    if (gl->MaxShaderCompilerThreadsKHR && !has->webgl)
        start_compiler_threads(gl);
    return true;
}

static void find_features(tarn_context *context)
{
    const GladGLContext *gl = &context->gl;
    gpu_features *has = &context->has;
    if (has->es)
        find_es_features(gl, has);
    else
        find_desktop_features(gl, has);

    has->buffers =
        has->compute && get_int(gl, GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS) >= BUFFER_SLOTS;
    has->software = is_software_renderer(context->renderer);
    has->parallel_compile = start_parallel_compile(gl, has);
    has->max_size =
        min_int(get_int(gl, GL_MAX_TEXTURE_SIZE), get_int(gl, GL_MAX_RENDERBUFFER_SIZE));
    has->draw_buffers = min_int(get_int(gl, GL_MAX_DRAW_BUFFERS), MAX_DRAW_BUFFERS);
    has->max_samples = get_int(gl, GL_MAX_SAMPLES);
    /* A software renderer's anisotropic filter costs more than the rest of a frame. */
    if (gl->EXT_texture_filter_anisotropic && !has->software) {
        gl->GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &has->anisotropy);
        has->anisotropy = fminf(has->anisotropy, MAX_ANISOTROPY);
    }
}

/* WebGL 2 has this function and GLES 3 does not, so neither glad nor Emscripten looks it up. */
static PFNGLGETBUFFERSUBDATAPROC load_get_buffer_sub_data(tarn_get_proc get_proc, void *user)
{
    tarn_gl_function found = get_proc(user, "glGetBufferSubData");
#ifdef __EMSCRIPTEN__
    extern void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void *data);
    if (!found)
        return glGetBufferSubData;
#endif
    return (PFNGLGETBUFFERSUBDATAPROC)found;
}

/* For a name that they lack, some drivers' wglGetProcAddress gives -1, 1, 2 or 3. */
static bool is_function(tarn_gl_function found)
{
    return (uintptr_t)found + 1 > 4;
}

static tarn_status report_bad_loader(tarn_get_proc get_proc, void *user, tarn_error *error)
{
    return tarn_fail(error, TARN_ERROR_UNSUPPORTED,
                     "%sget_proc does not find glGetString. wglGetProcAddress leaves out GL 1.1: "
                     "where it fails, call GetProcAddress on opengl32.dll",
                     is_function(get_proc(user, "glCreateShader"))
                         ? ""
                         : "no GL context is current on this thread, or ");
}

tarn_status tarn_gpu_load(tarn_context *context, tarn_get_proc get_proc, void *user,
                          tarn_error *error)
{
    if (!get_proc)
        return tarn_fail(error, TARN_ERROR_INVALID, "get_proc is NULL");
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)get_proc(user, "glGetString");
    if (!is_function((tarn_gl_function)get_string))
        return report_bad_loader(get_proc, user, error);
    const char *version = (const char *)get_string(GL_VERSION);
    if (!version)
        return tarn_fail(error, TARN_ERROR_UNSUPPORTED, "no GL context is current on this thread");
    snprintf(context->gl_version, sizeof context->gl_version, "%s", version);
    snprintf(context->renderer, sizeof context->renderer, "%s", get_string(GL_RENDERER));

    gpu_features *has = &context->has;
    has->es = strstr(version, "OpenGL ES") == version;
    has->webgl = strstr(version, "WebGL") != NULL;
    int loaded = has->es ? gladLoadGLES2ContextUserPtr(&context->gl, get_proc, user)
                         : gladLoadGLContextUserPtr(&context->gl, get_proc, user);
    has->version = 10 * GLAD_VERSION_MAJOR(loaded) + GLAD_VERSION_MINOR(loaded);
    if (has->version < (has->es ? 30 : 33))
        return tarn_fail(error, TARN_ERROR_UNSUPPORTED,
                         "Tarn needs GL 3.3 or GLES 3.0, and this context is %s", version);
    if (has->es && has->version < 32 && !context->gl.EXT_color_buffer_float)
        return tarn_fail(error, TARN_ERROR_UNSUPPORTED,
                         "%s cannot render to float textures: it lacks GL_EXT_color_buffer_float",
                         context->renderer);
    if (has->webgl)
        context->gl.GetBufferSubData = load_get_buffer_sub_data(get_proc, user);
    find_features(context);
    return TARN_OK;
}

bool tarn_gpu_filters_32f(const tarn_context *context)
{
    return context->has.filter_32f;
}
