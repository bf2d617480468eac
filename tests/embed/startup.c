/* Compiling: what is queued, when the driver is asked, and what a failure says. */
#include "support/fixture.h"

#include <time.h>

/* A driver that counts. It can pose as hardware that compiles in the background. */
static struct {
    bool is_parallel, is_busy, is_slow, breaks_fragments;
    int links, vertex_shaders;
    int waits, links_at_first_wait;
} driver;

static const GLubyte *APIENTRY get_string(GLenum name)
{
    return name == GL_RENDERER && driver.is_parallel ? (const GLubyte *)"a card"
                                                     : glGetString(name);
}

static GLuint APIENTRY create_shader(GLenum type)
{
    driver.vertex_shaders += type == GL_VERTEX_SHADER;
    return glCreateShader(type);
}

static void APIENTRY compile_shader(GLuint shader)
{
    /* tools/check-shaders knows it by its first line. */
    const GLchar *broken = "// Broken on purpose.\nvoid main() { nonsense; }";
    GLint type = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &type);
    if (driver.breaks_fragments && type == GL_FRAGMENT_SHADER)
        glShaderSource(shader, 1, &broken, NULL);
    glCompileShader(shader);
}

static void APIENTRY link_program(GLuint program)
{
    driver.links++;
    glLinkProgram(program);
    for (clock_t start = clock(); driver.is_slow && clock() - start < CLOCKS_PER_SEC / 200;)
        continue;
}

static void APIENTRY get_program(GLuint program, GLenum name, GLint *value)
{
    if (name == GL_LINK_STATUS && driver.waits++ == 0)
        driver.links_at_first_wait = driver.links;
    glGetProgramiv(program, name, value);
    if (name == GL_COMPLETION_STATUS_KHR)
        *value = !driver.is_busy;
}

static tarn_gl_function get_proc(void *user, const char *name)
{
    static const struct {
        const char *name;
        tarn_gl_function function;
    } OURS[] = {
        {"glGetString", (tarn_gl_function)get_string},
        {"glCreateShader", (tarn_gl_function)create_shader},
        {"glCompileShader", (tarn_gl_function)compile_shader},
        {"glLinkProgram", (tarn_gl_function)link_program},
        {"glGetProgramiv", (tarn_gl_function)get_program},
    };
    for (int i = 0; i < COUNT_OF(OURS); i++) {
        if (strcmp(name, OURS[i].name) == 0)
            return OURS[i].function;
    }
    return headless_get_proc(user, name);
}

static void release_context(void *context)
{
    tarn_context_destroy(context);
}

static tarn_context *new_context(bool is_parallel)
{
    memset(&driver, 0, sizeof driver);
    driver.is_parallel = is_parallel;
    tarn_context_params params = tarn_context_defaults();
    params.backend = (int32_t)tarn_context_backend(fixture.context);
    tarn_context *context = tarn_context_create(get_proc, NULL, &params, NULL);
    require(context);
    return until_test_ends(context, release_context);
}

static void release_world(void *world)
{
    world_destroy(world);
}

/* Polls as a loading screen would, and returns how many programs there were. */
static int compile_queue(tarn_context *context)
{
    int before = driver.links;
    driver.is_slow = true;
    for (int left = 1, polls = 1; left > 0; polls++) {
        left = tarn_context_poll_shaders(context);
        assert_below(driver.links - before, polls);
    }
    return driver.links - before;
}

#define SMALL "[stage]\nplants = no\nantialias = no\nshadows = no\n"

TEST(after_precompiling_a_scene_nothing_is_left_to_compile_and_none_was_needless)
{
    static const char *const SCENES[] = {
        "[fluid]\ngrid = 32 16\ndye_grid = 32 16\n[water]\ngrid = 32 16\ncaustics_grid = 32 16\n"
        "[obstacle]\n" SMALL,
        "[fluid]\ngrid = 32 16\ndye_grid = 32 16\n[ink]\n[rain]\nsoak_time = 0\n",
        "[bottle]\n" SMALL, "[sph]\nspacing = 0.2\n" SMALL};
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        const struct scene *scene = new_world("%s", SCENES[i])->live.origin;
        tarn_context *context = new_context(false);
        world_precompile(context, scene);
        assert_int_equal(driver.links + (int)tarn_context_memory(context), 0);
        int count = compile_queue(context);
        assert_above(count, 5);

        problem why;
        struct world *world = until_test_ends(world_create(context, scene, &why), release_world);
        require(world);
        run_world(world, 0.02);
        picture_of(world, 16, 16);
        assert_int_equal(driver.links, count);

        /* With no polling, only what is asked for is compiled. */
        world = until_test_ends(world_create(new_context(false), scene, &why), release_world);
        require(world);
        picture_of(world, 16, 16);
        assert_int_equal(driver.links, count);
    }
}

static void release_fluid(void *fluid)
{
    tarn_fluid_destroy(fluid);
}

TEST(a_parallel_driver_gets_every_program_before_any_is_waited_for)
{
    tarn_fluid_params params = plain_fluid(16, 8);
    require(until_test_ends(tarn_fluid_create(new_context(true), &params, NULL), release_fluid));
    assert_above(driver.links, 10);
    assert_int_equal(driver.links_at_first_wait, driver.links);
    assert_below(driver.vertex_shaders, 1);
}

TEST(polling_a_parallel_driver_never_waits)
{
    tarn_context *context = new_context(true);
    driver.is_busy = true;
    require(!tarn_ink_precompile(context, NULL, NULL) &&
            !tarn_bottle_precompile(context, NULL, NULL));
    int count = tarn_context_poll_shaders(context);
    for (int i = 0; i < 2 * count; i++)
        assert_int_equal(tarn_context_poll_shaders(context), count);
    assert_int_equal(driver.links, count);
    assert_int_equal(driver.waits, 0);
    driver.is_busy = false;
    for (int i = 0; i < count; i++)
        tarn_context_poll_shaders(context);
    assert_int_equal(tarn_context_poll_shaders(context), 0);
}

TEST(a_shader_that_fails_ends_the_wait_and_is_the_error_of_create)
{
    for (int is_parallel = 0; is_parallel < 2; is_parallel++) {
        tarn_context *context = new_context(is_parallel);
        tarn_error error;
        tarn_ink_params params = tarn_ink_defaults();
        params.bloom = 0;
        driver.breaks_fragments = true;
        require(!tarn_ink_precompile(context, &params, NULL));
        assert_int_equal(compile_queue(context), 1);
        require(!tarn_ink_create(context, &params, &error));
        assert_int_equal(error.status, TARN_ERROR_SHADER);
        assert_mentions(error.text, "ink/ink.frag");
        assert_mentions(error.text, "nonsense");

        driver.breaks_fragments = false;
        tarn_ink *ink = tarn_ink_create(context, &params, &error);
        require(ink);
        tarn_ink_destroy(ink);
    }
}

TEST(precompile_refuses_what_create_would)
{
    tarn_context *context = new_context(false);
    tarn_error error;
    tarn_fluid_params fluid = tarn_fluid_defaults();
    fluid.left = TARN_EDGE_PERIODIC;
    require(tarn_fluid_precompile(context, &fluid, &error));
    assert_mentions(error.text, "periodic");
    tarn_water_params water = tarn_water_defaults();
    water.depth = -1;
    require(tarn_water_precompile(context, &water, &error));
    assert_mentions(error.text, "water.depth");
    require(tarn_fluid_precompile(NULL, NULL, NULL) && tarn_rain_precompile(NULL, NULL, &error));
    assert_mentions(error.text, "context is NULL");
    assert_int_equal(tarn_context_poll_shaders(context), 0);
}

GL_TEST_MAIN(GL_TEST(after_precompiling_a_scene_nothing_is_left_to_compile_and_none_was_needless),
             GL_TEST(a_parallel_driver_gets_every_program_before_any_is_waited_for),
             GL_TEST(polling_a_parallel_driver_never_waits),
             GL_TEST(a_shader_that_fails_ends_the_wait_and_is_the_error_of_create),
             GL_TEST(precompile_refuses_what_create_would))
