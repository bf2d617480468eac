/* The smallest host: ink that follows the pointer. It makes no GL call of its own. */
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <tarn/fluid.h>
#include <tarn/ink.h>

#include <stdio.h>

static tarn_gl_function get_proc(void *user, const char *name)
{
    (void)user;
    return glfwGetProcAddress(name);
}

static void follow_pointer(GLFWwindow *window, tarn_fluid *fluid, tarn_ink *ink,
                           const tarn_view *view, tarn_splat *brush)
{
    double x;
    double y;
    int width;
    int height;
    glfwGetCursorPos(window, &x, &y);
    glfwGetWindowSize(window, &width, &height);
    float to[2];
    if (!tarn_ink_pick(ink, view, (float[]){(float)x / (float)width, 1 - (float)y / (float)height},
                       to))
        return;
    for (int i = 0; i < 2; i++)
        brush->velocity[i] = 30 * (to[i] - brush->position[i]);
    tarn_palette_color(TARN_PALETTE_EMBER, glfwGetTime() / 8, brush->color);
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT))
        tarn_fluid_stroke(fluid, brush, to);
    brush->position[0] = to[0];
    brush->position[1] = to[1];
}

int main(void)
{
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(800, 400, "Ink", NULL, NULL);
    glfwMakeContextCurrent(window);

    tarn_error error;
    tarn_fluid_params params = tarn_fluid_defaults();
    params.stir = 1.5f;
    tarn_context *tarn = tarn_context_create(get_proc, NULL, NULL, &error);
    tarn_fluid *fluid = tarn ? tarn_fluid_create(tarn, &params, &error) : NULL;
    tarn_ink *ink = fluid ? tarn_ink_create(tarn, NULL, &error) : NULL;
    if (!ink) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }

    tarn_clock clock = tarn_clock_make(1.0 / 60);
    tarn_splat brush = tarn_splat_defaults();
    double before = glfwGetTime();
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        tarn_view view = tarn_view_defaults();
        glfwGetFramebufferSize(window, &view.viewport[2], &view.viewport[3]);
        follow_pointer(window, fluid, ink, &view, &brush);

        double now = glfwGetTime();
        for (int due = tarn_clock_advance(&clock, now - before); due > 0; due--)
            tarn_fluid_step(fluid, clock.step);
        before = now;
        tarn_fluid_interpolate(fluid, tarn_clock_fraction(&clock));

        tarn_ink_inputs inputs = tarn_ink_inputs_defaults();
        inputs.dye = tarn_fluid_texture(fluid, TARN_FLUID_DYE);
        tarn_ink_draw(ink, &inputs, &view);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }

    tarn_ink_destroy(ink);
    tarn_fluid_destroy(fluid);
    tarn_context_destroy(tarn);
    glfwTerminate();
    return 0;
}
