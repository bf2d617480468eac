#include "support/fixture.h"

#include "effects/fields.h"
#include "runtime/capture.h"

test_setup fixture = {.request = {.device = DEVICE_BEST}};
static bool logged_a_fault;

static void note_log(void *user, const char *text)
{
    (void)user;
    if (strstr(text, "internal:") || strstr(text, "error")) {
        print_error("%s\n", text);
        logged_a_fault = true;
    }
}

static const char *value_after(const char *word, const char *key)
{
    return strncmp(word, key, strlen(key)) == 0 ? word + strlen(key) : NULL;
}

/* Returns the version to insist on, or 0. */
static int read_arguments(char **arguments)
{
    int version = 0;
    for (const char *word; (word = *arguments); arguments++) {
        if (strcmp(word, "fragment") == 0 || strcmp(word, "compute") == 0)
            fixture.request.backend = word[0] == 'f' ? TARN_BACKEND_FRAGMENT : TARN_BACKEND_COMPUTE;
        fixture.is_gles |= strcmp(word, "gles") == 0;
        fixture.request.compatibility |= strcmp(word, "compatibility") == 0;
        fixture.full |= strcmp(word, "full") == 0;
        if (value_after(word, "version="))
            version = (int)strtol(value_after(word, "version="), NULL, 10);
        if (strcmp(word, "values") == 0)
            check_log = stdout;
        if (value_after(word, "plots="))
            fixture.plots = value_after(word, "plots=");
        if (value_after(word, "only="))
            cmocka_set_test_filter(value_after(word, "only="));
    }
    fixture.request.api = fixture.is_gles ? API_GLES : API_GL;
    return version;
}

int run_gl_tests(char **arguments, const struct CMUnitTest *tests, size_t count)
{
    int wanted = read_arguments(arguments);
    if (wanted)
        fixture.request.device = DEVICE_SOFTWARE; /* only Mesa can be held to a version */
    problem why;
    if (!headless_open(&fixture.gl, &fixture.request, &why))
        return problem_print(&why);
    fixture.context = fixture.gl.context;
    tarn_context_set_log(fixture.context, note_log, NULL);

    GLint major = 0;
    GLint minor = 0;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    fixture.version = 10 * major + minor;
    print_message("%s, %s\n", tarn_context_renderer(fixture.context),
                  tarn_context_gl_version(fixture.context));
    int failed = wanted && wanted != fixture.version
                     ? 1
                     : _cmocka_run_group_tests("tarn", tests, count, NULL, NULL);
    headless_close(&fixture.gl);
    return failed != 0;
}

int end_gl_test(void **state)
{
    end_test(state);
    GLenum error = glGetError();
    uint64_t bytes = tarn_context_memory(fixture.context);
    bool clean = error == GL_NO_ERROR && bytes == 0 && !logged_a_fault;
    if (!clean)
        print_error("left behind: GL error 0x%x, %llu bytes\n", error, (unsigned long long)bytes);
    logged_a_fault = false;
    return !clean;
}

tarn_fluid_params plain_fluid(int columns, int rows)
{
    tarn_fluid_params params = tarn_fluid_defaults();
    params.grid[0] = params.dye_grid[0] = columns;
    params.grid[1] = params.dye_grid[1] = rows;
    params.width = 1;
    params.velocity_fade = params.dye_fade = params.vorticity = 0;
    return params;
}

#define DEFINE_NEW(effect)                                                               \
    static void release_##effect(void *object)                                           \
    {                                                                                    \
        tarn_##effect##_destroy(object);                                                 \
    }                                                                                    \
    tarn_##effect *new_##effect(const tarn_##effect##_params *params)                    \
    {                                                                                    \
        tarn_error error;                                                                \
        tarn_##effect *object = tarn_##effect##_create(fixture.context, params, &error); \
        if (!object)                                                                     \
            check_failed(__FILE__, __LINE__, "%s", error.text);                          \
        return until_test_ends(object, release_##effect);                                \
    }

DEFINE_NEW(fluid)
DEFINE_NEW(water)
DEFINE_NEW(ink)
DEFINE_NEW(rain)
DEFINE_NEW(bottle)

static void release_sph(void *sph)
{
    tarn_sph_destroy(sph);
}

tarn_sph *new_sph(const tarn_sph_params *params)
{
    tarn_sph_params chosen = params ? *params : tarn_sph_defaults();
    chosen.backend = (int32_t)tarn_context_backend(fixture.context);
    tarn_sph *sph = tarn_sph_create(fixture.context, &chosen, NULL);
    assert_ok(sph ? TARN_OK : TARN_ERROR_INVALID);
    return until_test_ends(sph, release_sph);
}

void run_fluid(tarn_fluid *fluid, int steps, double dt)
{
    for (int i = 0; i < steps; i++)
        assert_ok(tarn_fluid_step(fluid, dt));
}

#define DEFINE_READ(effect)                                                              \
    grid read_##effect(tarn_##effect *effect, tarn_##effect##_field field)               \
    {                                                                                    \
        tarn_shape shape = tarn_##effect##_shape(effect, field);                         \
        float *values = scratch(tarn_shape_count(shape) + 1, sizeof(float));             \
        assert_ok(tarn_##effect##_read(effect, field, values, tarn_shape_count(shape))); \
        return grid_from_floats(values, shape.columns, shape.rows, shape.channels);      \
    }

DEFINE_READ(fluid)
DEFINE_READ(water)
DEFINE_READ(rain)
DEFINE_READ(bottle)
DEFINE_READ(sph)

void write_fluid(tarn_fluid *fluid, tarn_fluid_field field, grid values)
{
    assert_ok(tarn_fluid_write(fluid, field, grid_to_floats(values), grid_count(values)));
}

static void release_scene(void *object)
{
    scene_free(object);
}

static void release_world(void *object)
{
    world_destroy(object);
}

static struct world *start_world(struct scene *source, bool loaded, problem *why)
{
    until_test_ends(source, release_scene);
    struct world *running = loaded ? world_create(fixture.context, source, why) : NULL;
    if (!running)
        check_failed(__FILE__, __LINE__, "%s", why->text);
    return until_test_ends(running, release_world);
}

struct world *new_world(const char *format, ...)
{
    enum {
        LONGEST = 1 << 14
    };
    file_bytes file = {malloc(LONGEST), 0};
    require(file.bytes);
    va_list arguments;
    va_start(arguments, format);
    file.size = (size_t)vsnprintf(file.bytes, LONGEST, format, arguments);
    va_end(arguments);

    problem why;
    struct scene *source = scratch(1, sizeof *source);
    bool loaded = scene_parse(source, effects_schema(), "test.ini", &file, NULL, &why);
    free(file.bytes);
    return start_world(source, loaded, &why);
}

struct world *shipped_world(const char *name, const char *const *overrides)
{
    problem why;
    struct scene *source = scratch(1, sizeof *source);
    return start_world(source, scene_load(source, effects_schema(), name, overrides, &why), &why);
}

tarn_sph *world_sph(struct world *world)
{
    return world_object(world, &SPH_SECTION);
}

tarn_rain *world_rain(struct world *world)
{
    return world_object(world, schema_find(&world->live.schema, "rain"));
}

void run_world(struct world *running, double seconds)
{
    problem why;
    for (int64_t left = world_steps_in(running, seconds); left > 0; left--) {
        if (!world_step(running, &why))
            check_failed(__FILE__, __LINE__, "%s", why.text);
    }
}

grid picture_of(struct world *running, int width, int height)
{
    problem why;
    image picture;
    if (!capture_once(running, (const int[]){width, height}, 1, &picture, &why))
        check_failed(__FILE__, __LINE__, "%s", why.text);
    grid levels = grid_make(width, height, 4);
    EACH_CELL (levels, x, y) {
        for (int i = 0; i < 4; i++)
            at(levels, x, y)[i] = picture.pixels[(height - 1 - y) * width + x][i];
    }
    free(picture.pixels);
    return levels;
}

static void release_texture(void *name)
{
    glDeleteTextures(1, name);
}

GLuint new_texture(grid values)
{
    static const GLint INTERNAL[] = {GL_R16F, GL_RG16F, GL_RGB16F, GL_RGBA16F};
    static const GLenum LAYOUT[] = {GL_RED, GL_RG, GL_RGB, GL_RGBA};
    GLuint *name = until_test_ends(scratch(1, sizeof(GLuint)), release_texture);
    glGenTextures(1, name);
    glBindTexture(GL_TEXTURE_2D, *name);
    glTexImage2D(GL_TEXTURE_2D, 0, INTERNAL[values.channels - 1], values.columns, values.rows, 0,
                 LAYOUT[values.channels - 1], GL_FLOAT, grid_to_floats(values));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glBindTexture(GL_TEXTURE_2D, 0);
    return *name;
}
