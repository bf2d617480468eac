/* A host written for Tarn 0.2.0. It is compiled against that release's headers, in include/, and
 * run on today's shared library. It calls what was new in that release, and checks answers that
 * follow from the physics or from the headers' promises. */
#include <tarn/bottle_spill.h>
#include <tarn/light.h>
#include <tarn/sph.h>
#include <tarn/water_bodies.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SIDE 16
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
}

/* A square metre of water, half a metre deep. */
static tarn_water *new_lake(void)
{
    tarn_water_params params = tarn_water_defaults();
    params.model = TARN_WATER_SHALLOW;
    params.size[0] = params.size[1] = 1;
    params.depth = 0.5f;
    params.grid[0] = params.grid[1] = SIDE;
    params.caustics = 0;
    params.spray = 0;
    tarn_water *water = tarn_water_create(context, &params, NULL);
    EXPECT(water);
    return water;
}

/* Above rest, in cubic metres. */
static double volume_of(tarn_water *water)
{
    float heights[SIDE * SIDE];
    double sum = 0;
    EXPECT_OK(tarn_water_read(water, TARN_WATER_HEIGHT, heights, (size_t)SIDE * SIDE));
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += heights[i];
    return sum / (SIDE * SIDE);
}

static void use_springs_and_states(tarn_water *water)
{
    size_t size = tarn_water_save(water, NULL, 0);
    void *state = malloc(size);
    EXPECT(state && tarn_water_save(water, state, size) == size);

    /* An array's stride is the size of its structs. */
    tarn_spring springs[2] = {tarn_spring_defaults(), tarn_spring_defaults()};
    springs[1].position[0] = springs[1].position[1] = 0.5f;
    springs[1].flow = 0.02f;
    EXPECT_OK(tarn_water_set_springs(water, springs, 2));
    EXPECT_OK(tarn_water_step(water, NULL, STEP));
    EXPECT_NEAR(volume_of(water), 0.03 * STEP, 1e-6);

    EXPECT_OK(tarn_water_restore(water, state, size));
    EXPECT_NEAR(volume_of(water), 0, 1e-7);
    free(state);
}

static float lake_ground(void *user, const float position[3], int *takes_liquid)
{
    (void)user, (void)position;
    *takes_liquid = 1;
    return 0;
}

static void pour_a_bottle(tarn_water *water)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.shape = TARN_VESSEL_CYLINDER;
    params.open = 1;
    tarn_bottle *bottle = tarn_bottle_create(context, &params, NULL);
    tarn_spill *spill = tarn_spill_create(context, NULL, NULL);
    EXPECT(bottle && spill);
    tarn_spill_set_ground(spill, lake_ground, NULL);
    const float on_its_side[16] = {0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0.3f, 0.2f, -0.5f, 1};
    EXPECT_OK(tarn_bottle_teleport(bottle, on_its_side));
    for (int i = 0; i < 30; i++) {
        tarn_parcel landed[TARN_SPILL_MAX_LANDINGS] = {tarn_parcel_defaults()};
        EXPECT_OK(tarn_bottle_step(bottle, STEP));
        EXPECT_OK(tarn_spill_step(spill, &bottle, 1, STEP));
        int count = tarn_spill_read_landings(spill, landed, TARN_SPILL_MAX_LANDINGS);
        EXPECT_OK(tarn_water_pour(water, landed, count));
        EXPECT_OK(tarn_water_step(water, NULL, STEP));
    }
    tarn_spill_stats stats = tarn_spill_get_stats(spill);
    EXPECT(stats.landed > 1e-5);
    EXPECT_NEAR(volume_of(water) / stats.landed, 1, 0.02);
    tarn_spill_destroy(spill);
    tarn_bottle_destroy(bottle);
}

static void use_a_body(tarn_water *water)
{
    tarn_body box = tarn_body_defaults();
    box.transform[12] = 0.5f;
    box.transform[13] = -0.25f;
    box.transform[14] = -0.5f;
    EXPECT_OK(tarn_water_set_body(water, 3, &box));
    tarn_body_load load;
    EXPECT_OK(tarn_water_get_load(water, 3, &load));
    EXPECT_NEAR(load.force[1] / (9810 * box.size[0] * box.size[1] * box.size[2]), 1, 0.01);
}

static void use_a_free_collider(void)
{
    tarn_sph_params params = tarn_sph_defaults();
    params.walls = TARN_WALLS_NONE;
    params.max_particles = 8;
    tarn_sph *sph = tarn_sph_create(context, &params, NULL);
    EXPECT(sph);
    tarn_collider ball = tarn_collider_defaults();
    ball.density = 500;
    EXPECT_OK(tarn_sph_set_colliders(sph, &ball, 1));
    EXPECT_OK(tarn_sph_step(sph, STEP));
    EXPECT_OK(tarn_sph_wait_for_colliders(sph));
    EXPECT_OK(tarn_sph_get_collider(sph, 0, &ball));
    EXPECT_NEAR(ball.velocity[1], params.gravity[1] * STEP, 0.002);
    tarn_sph_destroy(sph);
}

static void use_an_environment(void)
{
    tarn_environment_params params = tarn_environment_defaults();
    params.time_of_day = 12;
    params.resolution = 64;
    tarn_environment *environment = tarn_environment_create(context, &params, NULL);
    EXPECT(environment);
    EXPECT_OK(tarn_context_set_environment(context, environment));
    tarn_daylight noon = tarn_environment_get_daylight(environment);
    EXPECT_NEAR(noon.sun_direction[0], 0, 0.01);
    EXPECT(noon.sun_direction[2] < 0 && noon.sun[0] > noon.sky[0] && noon.sky[2] > noon.sky[0]);
    tarn_environment_destroy(environment);
}

int main(void)
{
    open_gl();
    context = tarn_context_create(get_proc, NULL, NULL, NULL);
    EXPECT(context);
    tarn_water *water = new_lake();
    use_springs_and_states(water);
    pour_a_bottle(water);
    use_a_body(water);
    tarn_water_destroy(water);
    use_a_free_collider();
    use_an_environment();
    EXPECT(glGetError() == GL_NO_ERROR);
    tarn_context_destroy(context);
    printf("a host of 0.2.0 runs on Tarn %s\n", tarn_version());
    return 0;
}
