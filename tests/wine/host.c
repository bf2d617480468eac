/* A host of the DLL, on bare WGL. It prints what wglGetProcAddress alone gives, and then steps a
 * fluid with the manual's loader. */
#include <tarn/fluid.h>

#include <windows.h>

#include <stdio.h>

#include "manual_loader.h"

static tarn_gl_function get_proc_of_wgl(void *user, const char *name)
{
    (void)user;
    return (tarn_gl_function)wglGetProcAddress(name);
}

static void make_gl_context(void)
{
    const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                          .cColorBits = 32};
    HDC device = GetDC(CreateWindowA("STATIC", "", 0, 0, 0, 1, 1, NULL, NULL, NULL, NULL));
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
    wglMakeCurrent(device, wglCreateContext(device));
}

int main(void)
{
    tarn_error error;
    make_gl_context();
    if (!tarn_context_create(get_proc_of_wgl, NULL, NULL, &error))
        puts(error.text);

    tarn_fluid_params params = tarn_fluid_defaults();
    params.grid[0] = params.grid[1] = 16;
    params.dye_grid[0] = params.dye_grid[1] = 16;
    tarn_context *context = tarn_context_create(get_proc, NULL, NULL, &error);
    tarn_fluid *fluid = context ? tarn_fluid_create(context, &params, &error) : NULL;
    puts(fluid && tarn_fluid_step(fluid, 0.01f) == TARN_OK ? "stepped" : error.text);
    tarn_fluid_destroy(fluid);
    tarn_context_destroy(context);
    return 0;
}
