/* A host with glad, GLEW or epoxy. Its fluid's struct is an older, shorter one, as if it had been
 * compiled against a header that ended there. */
#if defined(WITH_GLAD)
#include <glad/gl.h>
static GladGLContext own;
#define glReadPixels own.ReadPixels
#elif defined(WITH_GLEW)
#include <GL/glew.h>
#else
#include <epoxy/gl.h>
#endif

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <tarn/fluid.h>
#include <tarn/ink.h>

#include <stdio.h>

typedef struct old_fluid_params {
    uint32_t struct_size;
    int32_t grid[2];
    float width;
    int32_t dye_grid[2];
} old_fluid_params;

static tarn_gl_function get_proc(void *user, const char *name)
{
    (void)user;
    return glfwGetProcAddress(name);
}

static tarn_fluid *create_as_an_old_program_would(tarn_context *tarn, tarn_error *error)
{
    struct {
        old_fluid_params params;
        float beyond; /* where today's struct has its viscosity, which may not be negative */
    } memory = {.beyond = -1};
    tarn_params_init(tarn_fluid_table(), &memory.params, sizeof memory.params);
    memory.params.grid[0] = memory.params.grid[1] = memory.params.dye_grid[0] =
        memory.params.dye_grid[1] = 16;
    return memory.beyond == -1
               ? tarn_fluid_create(tarn, (const tarn_fluid_params *)&memory.params, error)
               : NULL;
}

int main(void)
{
    glfwInit();
    glfwMakeContextCurrent(glfwCreateWindow(32, 32, "host", NULL, NULL));
#if defined(WITH_GLAD)
    gladLoadGLContext(&own, glfwGetProcAddress);
#elif defined(WITH_GLEW)
    glewInit();
#endif

    tarn_error error = {0};
    tarn_context *tarn = tarn_context_create(get_proc, NULL, NULL, &error);
    tarn_fluid *fluid = tarn ? create_as_an_old_program_would(tarn, &error) : NULL;
    tarn_ink *ink = fluid ? tarn_ink_create(tarn, NULL, &error) : NULL;
    if (!ink) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }

    tarn_splat splat = tarn_splat_defaults();
    splat.radius = 100;
    splat.color[0] = 0;
    tarn_fluid_splat(fluid, &splat);
    tarn_fluid_step(fluid, 0.01);
    tarn_view view = tarn_view_defaults();
    view.viewport[2] = view.viewport[3] = 32;
    tarn_ink_inputs inputs = tarn_ink_inputs_defaults();
    inputs.dye = tarn_fluid_texture(fluid, TARN_FLUID_DYE);
    tarn_ink_draw(ink, &inputs, &view);

    unsigned char pixel[4] = {0};
    glReadPixels(16, 16, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    printf("pixel %d %d %d\n", pixel[0], pixel[1], pixel[2]);
    return !(pixel[0] < 100 && pixel[1] > 200);
}
