/* A host written for Tarn 0.1.0. It is compiled against that release's headers, in include/, and
 * run on today's shared library. It calls every effect, and checks answers that follow from the
 * physics or from the headers' promises. */
#include <tarn/bottle.h>
#include <tarn/fluid.h>
#include <tarn/ink.h>
#include <tarn/rain.h>
#include <tarn/sph.h>
#include <tarn/water.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 32
#define STEP (1.0 / 60)

static tarn_context *context;

static void expect(int holds, const char *condition, int line)
{
    if (holds)
        return;
    fprintf(stderr, "host.c:%d: %s is false; the last error is '%s'\n", line, condition,
            context ? tarn_context_error(context)->text : "");
    exit(1);
}

#define EXPECT(condition) expect((condition) != 0, #condition, __LINE__)
#define EXPECT_OK(call) EXPECT((call) == TARN_OK)
#define EXPECT_NEAR(value, wanted, within) EXPECT(fabs((double)(value) - (wanted)) <= (within))

/* The library may write no further than the size that this program was compiled with. */
#define EXPECT_GETS_PARAMS(name, effect, given)                                          \
    do {                                                                                 \
        struct {                                                                         \
            tarn_##name##_params params;                                                 \
            uint32_t guard[64];                                                          \
        } memory = {.params = tarn_##name##_defaults()};                                 \
        EXPECT_OK(tarn_##name##_set_params(effect, &(given)));                           \
        EXPECT_OK(tarn_##name##_get_params(effect, &memory.params));                     \
        EXPECT(memcmp((char *)&memory.params, (char *)&(given), sizeof(given)) == 0);    \
        EXPECT(memcmp(memory.guard, (const uint32_t[64]){0}, sizeof memory.guard) == 0); \
    } while (0)

static tarn_gl_function get_proc(void *user, const char *name)
{
    (void)user;
    return eglGetProcAddress(name);
}

static void open_gl(void)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EXPECT(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLContext gl = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    EXPECT(gl && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl));

    GLuint framebuffer;
    GLuint buffers[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[i]);
    }
}

/* Clears the target to black. The view is parallel, from straight above, and `width` across. */
static tarn_view view_from_above(float x, float z, float width)
{
    GLint framebuffer;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    tarn_view view = tarn_view_defaults();
    view.framebuffer = (uint32_t)framebuffer;
    view.viewport[2] = view.viewport[3] = SIDE;
    memcpy(view.view, (const float[]){1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, -x, z, -2, 1},
           sizeof view.view);
    view.projection[0] = view.projection[5] = 2 / width;
    view.projection[10] = -0.5f;
    view.projection[14] = -1;
    return view;
}

static int middle_level(int channel)
{
    unsigned char pixel[4];
    glReadPixels(SIDE / 2, SIDE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    return pixel[channel];
}

static void use_fluid_and_ink(void)
{
    tarn_fluid_params params = tarn_fluid_defaults();
    params.grid[0] = params.grid[1] = params.dye_grid[0] = params.dye_grid[1] = SIDE;
    params.width = 1;
    params.dye_fade = 0;
    tarn_fluid *fluid = tarn_fluid_create(context, &params, NULL);
    EXPECT(fluid);
    EXPECT_GETS_PARAMS(fluid, fluid, params);

    /* An array's stride is the size of its structs. */
    tarn_obstacle obstacles[2] = {tarn_obstacle_defaults(), tarn_obstacle_defaults()};
    obstacles[1].position[0] = obstacles[1].position[1] = 1;
    EXPECT_OK(tarn_fluid_set_obstacles(fluid, obstacles, 2));
    static float cells[SIDE * SIDE][4];
    EXPECT_OK(tarn_fluid_read(fluid, TARN_FLUID_SOLID, cells[0], (size_t)SIDE * SIDE));
    EXPECT(cells[0][0] == 1 && cells[SIDE * SIDE / 4 - 1][3] == 1 && cells[SIDE][2] == 0);

    tarn_splat splat = {sizeof splat, {0.5f, 0.5f}, 0.1f, {0.2f, 0}, {1, 0, 0}, 1};
    EXPECT_OK(tarn_fluid_splat(fluid, &splat));
    EXPECT_OK(tarn_fluid_set_probes(fluid, splat.position, 1));
    tarn_clock clock = tarn_clock_make(STEP);
    EXPECT(tarn_clock_advance(&clock, 2.5 * STEP) == 2);
    for (int i = 0; i < 4 * 4; i++)
        EXPECT_OK(tarn_fluid_step_stage(fluid, (tarn_fluid_stage)(i % 4), clock.step));
    EXPECT_OK(tarn_fluid_step(fluid, clock.step));
    float velocity[2];
    EXPECT(tarn_fluid_read_probes(fluid, velocity, 1) == 1);
    EXPECT_NEAR(velocity[0], 0.1, 0.02); /* the projection leaves half of a round push */

    double dye = 0;
    EXPECT_OK(tarn_fluid_read(fluid, TARN_FLUID_DYE, cells[0], (size_t)4 * SIDE * SIDE));
    for (int i = 0; i < SIDE * SIDE; i++)
        dye += cells[i][3] / (SIDE * SIDE);
    EXPECT_NEAR(dye, 3.14159 * 0.1 * 0.1, 0.0005);

    tarn_ink_params look = tarn_ink_defaults();
    look.size[0] = look.size[1] = 1;
    tarn_ink *ink = tarn_ink_create(context, &look, NULL);
    EXPECT(ink);
    EXPECT_GETS_PARAMS(ink, ink, look);
    tarn_ink_inputs inputs = tarn_ink_inputs_defaults();
    inputs.dye = tarn_fluid_texture(fluid, TARN_FLUID_DYE);
    tarn_view view = view_from_above(0, 0, 1);
    EXPECT_OK(tarn_ink_draw(ink, &inputs, &view));
    EXPECT(middle_level(0) > 180 && middle_level(2) < 100);

    tarn_error error;
    params.viscosity = -1;
    EXPECT(tarn_fluid_check(&params, &error) == TARN_ERROR_INVALID);
    EXPECT(error.status == TARN_ERROR_INVALID && strstr(error.text, "fluid.viscosity"));
    tarn_ink_destroy(ink);
    tarn_fluid_destroy(fluid);
}

static void use_water(void)
{
    tarn_water_params params = tarn_water_defaults();
    params.mode = TARN_WATER_SIMPLE;
    params.size[0] = params.size[1] = 1;
    params.grid[0] = params.grid[1] = SIDE;
    params.caustics = 0;
    params.sun_strength = 0;
    memcpy(params.sky_color, (const float[]){0, 1, 0}, sizeof params.sky_color);
    tarn_water *water = tarn_water_create(context, &params, NULL);
    EXPECT(water);
    EXPECT_GETS_PARAMS(water, water, params);

    EXPECT_OK(tarn_water_drop(water, &(tarn_drop){sizeof(tarn_drop), {0.5f, 0.5f}, 0.1f, 0.01f}));
    EXPECT_OK(tarn_water_step(water, NULL, STEP));
    static float heights[SIDE][SIDE];
    EXPECT_OK(tarn_water_read(water, TARN_WATER_HEIGHT, heights[0], (size_t)SIDE * SIDE));
    EXPECT_NEAR(heights[SIDE / 2][SIDE / 2], -0.009, 0.0015);

    /* It is lit by its own sky, which is green. */
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    tarn_view view = view_from_above(0.5f, -0.5f, 1);
    EXPECT_OK(tarn_water_draw(water, &inputs, &view));
    EXPECT(middle_level(1) > middle_level(0) + 10);
    float position[2];
    EXPECT(tarn_water_pick(water, &view, (const float[]){0.25f, 0.75f}, position));
    EXPECT_NEAR(position[0], 0.25, 1e-4);
    EXPECT_NEAR(position[1], 0.75, 1e-4);
    tarn_water_destroy(water);
}

static void use_rain(void)
{
    tarn_rain_params params = tarn_rain_defaults();
    memcpy(params.background_color, (const float[]){0, 0, 1}, sizeof params.background_color);
    params.soak_time = 1;
    tarn_rain *rain = tarn_rain_create(context, &params, NULL);
    EXPECT(rain);
    EXPECT_GETS_PARAMS(rain, rain, params);

    tarn_wipe wipe = tarn_wipe_defaults();
    EXPECT_OK(tarn_rain_wipe(rain, &wipe));
    EXPECT_OK(tarn_rain_step(rain, STEP));
    tarn_rain_stats stats = tarn_rain_get_stats(rain);
    EXPECT(stats.landed > 0 && tarn_rain_shape(rain, TARN_RAIN_DROPS).rows > 0);
    EXPECT_NEAR((stats.on_glass + stats.run_off + stats.evaporated) / stats.landed, 1, 1e-4);
    tarn_view view = view_from_above(0, 0, 1);
    EXPECT_OK(tarn_rain_draw(rain, NULL, &view));
    EXPECT(middle_level(2) > 180 && middle_level(0) < 128);
    tarn_rain_destroy(rain);
}

static void use_bottle(void)
{
    static const float CORNERS[] = {0, 0, 0, 0.1f, 0, 0, 0, 0.1f, 0, 0, 0, 0.1f};
    static const uint32_t FACES[] = {0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2};
    tarn_bottle_params params = tarn_bottle_defaults();
    params.shape = TARN_VESSEL_CYLINDER;
    params.radius = 0.05f;
    params.height = 0.2f;
    params.fill = 0.5f;
    memcpy(params.top_color, (const float[]){1, 0, 0}, sizeof params.top_color);
    tarn_bottle *bottle = tarn_bottle_create(context, &params, NULL);
    EXPECT(bottle);
    EXPECT_GETS_PARAMS(bottle, bottle, params);

    tarn_view view = view_from_above(0, 0, 0.2f);
    EXPECT_OK(tarn_bottle_move(bottle, tarn_view_defaults().view));
    EXPECT_OK(tarn_bottle_step(bottle, STEP));
    EXPECT_OK(tarn_bottle_draw(bottle, NULL, &view));
    EXPECT(middle_level(0) > middle_level(1) + 20);
    float plane[4];
    EXPECT_OK(tarn_bottle_read(bottle, TARN_BOTTLE_PLANE, plane, 4));
    EXPECT_NEAR(plane[3], 0.1, 0.001);

    EXPECT_OK(tarn_bottle_set_mesh(bottle, CORNERS, 4, FACES, 4));
    EXPECT_NEAR(tarn_bottle_get_stats(bottle).capacity, 0.001 / 6, 2e-6);
    tarn_bottle_destroy(bottle);
}

static void use_particles(void)
{
    tarn_sph_params params = tarn_sph_defaults();
    params.tank[0] = params.tank[1] = params.tank[2] = 1;
    params.spacing = 0.1f;
    params.max_particles = 1000;
    tarn_sph *sph = tarn_sph_create(context, &params, NULL);
    EXPECT(sph);
    EXPECT_GETS_PARAMS(sph, sph, params);

    tarn_collider colliders[2] = {tarn_collider_defaults(), tarn_collider_defaults()};
    for (int i = 0; i < 2; i++)
        memcpy(colliders[i].position, (const float[]){(float)i, 5, 0}, 3 * sizeof(float));
    EXPECT_OK(tarn_sph_set_colliders(sph, colliders, 2));
    tarn_block block = {sizeof block, {0.3f, 0.4f, 0.3f}, {0.7f, 0.8f, 0.7f}, {0}, {1, 1, 1}};
    EXPECT_OK(tarn_sph_add_block(sph, &block));
    EXPECT_OK(tarn_sph_step(sph, STEP));
    EXPECT(tarn_sph_shape(sph, TARN_SPH_VELOCITY).rows == 64);

    float velocities[64][3];
    double fall = 0;
    EXPECT_OK(tarn_sph_read(sph, TARN_SPH_VELOCITY, velocities[0], (size_t)3 * 64));
    for (int i = 0; i < 64; i++)
        fall += velocities[i][1] / 64;
    EXPECT_NEAR(fall, params.gravity[1] * STEP, 0.002);
    tarn_view view = view_from_above(0.5f, 0.5f, 1);
    EXPECT_OK(tarn_sph_draw(sph, NULL, &view));
    EXPECT(middle_level(2) > 0);
    tarn_sph_destroy(sph);
}

int main(void)
{
    open_gl();
    tarn_context_params params = tarn_context_defaults();
    context = tarn_context_create(get_proc, NULL, &params, NULL);
    EXPECT(context);
    use_fluid_and_ink();
    use_water();
    use_rain();
    use_bottle();
    use_particles();
    EXPECT(glGetError() == GL_NO_ERROR);
    tarn_context_destroy(context);
    printf("a host of 0.1.0 runs on Tarn %s\n", tarn_version());
    return 0;
}
