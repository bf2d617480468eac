/* A GL context for a program of tests, and effects that last until a test ends.
 *
 * The program's arguments choose it: fragment or compute; gles or compatibility; version=33, to
 * insist on one; full, for the long form of the physics; only=PATTERN, for some of the tests; and
 * values, to print what each bound is compared with.
 */
#ifndef TARN_TESTS_FIXTURE_H
#define TARN_TESTS_FIXTURE_H

#include "platform/headless/headless.h"
#include "runtime/effects/fluid/fluid.h"
#include "runtime/effects/sph/sph.h"
#include "runtime/effects/water/water.h"
#include "runtime/fields.h"
#include "support/grid.h"

#include <tarn/bottle.h>
#include <tarn/rain.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

typedef struct test_setup {
    gl_request request;
    headless gl;
    tarn_context *context;
    int version; /* 33 for 3.3 */
    bool is_gles, full;
    const char *plots; /* plots=FOLDER, or NULL */
} test_setup;

extern test_setup fixture;

/* Returns the exit status, which is a failure if there is no GL. */
int run_gl_tests(char **arguments, const struct CMUnitTest *tests, size_t count);

/* Also fails a test that leaves a GL error, GPU memory or a uniform with no value behind. */
int end_gl_test(void **state);

#define GL_TEST(name) cmocka_unit_test_teardown(name, end_gl_test)
#define GL_TEST_MAIN(...)                                               \
    int main(int argc, char **argv)                                     \
    {                                                                   \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                \
        return run_gl_tests(argv + (argc > 0), tests, COUNT_OF(tests)); \
    }

#define assert_ok(call) \
    ((call) == TARN_OK  \
         ? (void)0      \
         : check_failed(__FILE__, __LINE__, "%s", tarn_context_error(fixture.context)->text))
#define assert_refused(call, part) \
    (require((call) != TARN_OK), assert_mentions(tarn_context_error(fixture.context)->text, part))

/* A unit-wide fluid with dye on the same grid, and neither fading nor confinement. */
tarn_fluid_params plain_fluid(int columns, int rows);

tarn_fluid *new_fluid(const tarn_fluid_params *params);
tarn_water *new_water(const tarn_water_params *params);
tarn_bottle *new_bottle(const tarn_bottle_params *params);
tarn_sph *new_sph(const tarn_sph_params *params);
tarn_ink *new_ink(const tarn_ink_params *params);
tarn_rain *new_rain(const tarn_rain_params *params);

void run_fluid(tarn_fluid *fluid, int steps, double dt);
grid read_fluid(tarn_fluid *fluid, tarn_fluid_field field);
void write_fluid(tarn_fluid *fluid, tarn_fluid_field field, grid values);
grid read_water(tarn_water *water, tarn_water_field field);
grid read_bottle(tarn_bottle *bottle, tarn_bottle_field field);
grid read_sph(tarn_sph *sph, tarn_sph_field field);
grid read_rain(tarn_rain *rain, tarn_rain_field field);

/* From a scene's text, or the name of a shipped one. */
struct world *new_world(const char *format, ...) PRINTF_LIKE(1, 2);
struct world *shipped_world(const char *name, const char *const *overrides);
tarn_sph *world_sph(struct world *world);
tarn_rain *world_rain(struct world *world);
void run_world(struct world *running, double seconds);

/* Row 0 at the bottom, in levels from 0 to 255. */
grid picture_of(struct world *running, int width, int height);

/* A texture of half floats, from one to four channels. */
GLuint new_texture(grid values);

#endif
