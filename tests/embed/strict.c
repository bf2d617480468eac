/* The library on a GL that is as strict as the specifications, and as WebGL 2: see strict_gl.h. */
#include "embed/effects.h"
#include "embed/strict_gl.h"

static void release_context(void *context)
{
    tarn_context_destroy(context);
}

/* On the fragment back end, particles mix image stores with drawn passes. */
static tarn_context *new_strict_context(strict_gl settings)
{
    strict = settings;
    tarn_context_params params = tarn_context_defaults();
    params.backend = TARN_BACKEND_FRAGMENT;
    tarn_context *context = tarn_context_create(strict_get_proc, NULL, &params, NULL);
    require(context);
    return until_test_ends(context, release_context);
}

TEST(no_effect_makes_a_call_that_is_forbidden)
{
    tarn_context *context = new_strict_context((strict_gl){0});
    target *frame = new_target(WALK_SIDE, WALK_SIDE, GL_RGBA8, 0);
    for (const effect_walk *effect = EFFECTS; effect < EFFECTS + EFFECT_COUNT; effect++) {
        walk *visit = new_walk(context, frame);
        effect->run(visit);
        if (strict.fault)
            check_failed(__FILE__, __LINE__, "%s: %s", effect->name, strict.fault);
        assert_int_equal(visit->failures, 0);
    }
    require(strict.draws > 0 && (strict.dispatches > 0 || fixture.is_gles));
}

static void release_fluid(void *fluid)
{
    tarn_fluid_destroy(fluid);
}

TEST(probes_are_read_without_mapping_or_else_the_error_names_the_missing_function)
{
    for (int hides = 0; hides <= fixture.is_gles; hides++) {
        tarn_context *context = new_strict_context((strict_gl){.hides_get_buffer_sub_data = hides});
        tarn_fluid_params params = plain_fluid(8, 8);
        params.left = params.right = TARN_EDGE_PERIODIC;
        tarn_fluid *fluid =
            until_test_ends(tarn_fluid_create(context, &params, NULL), release_fluid);
        require(!tarn_fluid_write(fluid, TARN_FLUID_U,
                                  grid_to_floats(grid_random(9, 8, 1, 0.5f, 0.5f, 0)), 72));
        require(!tarn_fluid_set_probes(fluid, (const float[]){0.5f, 0.5f}, 1));
        for (int i = 0; i < 3; i++)
            require(!tarn_fluid_step(fluid, 0.01));

        float velocity[2] = {0};
        assert_int_equal(tarn_fluid_read_probes(fluid, velocity, 1), !hides);
        if (hides)
            assert_mentions(tarn_context_error(context)->text, "glGetBufferSubData");
        else
            assert_near(velocity[0], 0.5, 1e-5);
    }
}

static void release_bottle(void *bottle)
{
    tarn_bottle_destroy(bottle);
}

/* Shaken, so that it has waves, foam and a film. */
static grid draw_shaken_bottle(tarn_context *context, int32_t style)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.style = style;
    params.shape = TARN_VESSEL_SPHERE;
    params.radius = 0.05f;
    tarn_bottle *bottle =
        until_test_ends(tarn_bottle_create(context, &params, NULL), release_bottle);
    for (int i = 0; i < 60; i++) {
        float place[16];
        matrix_store(glms_translate_make(point3(0.04f * sinf(0.5f * (float)i), 0, 0)), place);
        require(!tarn_bottle_move(bottle, place));
        require(!tarn_bottle_step(bottle, 1.0 / 60));
    }
    target *frame = new_target(64, 64, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    look_at(&view, point3(-0.04f, 0.3f, 0.6f), point3(-0.04f, 0.05f, 0), 11);
    require(!tarn_bottle_draw(bottle, NULL, &view));
    return read_target(frame);
}

TEST(a_bottles_pixel_does_not_depend_on_its_neighbours_centroids)
{
    tarn_context *shifting = new_strict_context((strict_gl){.shifts_centroids = true});
    for (int32_t style = 0; style < 2; style++) {
        grid plain = draw_shaken_bottle(fixture.context, style);
        grid shifted = draw_shaken_bottle(shifting, style);
        double changes[2] = {0};
        EACH_CELL (plain, x, y)
            changes[x % 2] = fmax(changes[x % 2], fabs(*at(plain, x, y) - *at(shifted, x, y)));
        assert_below(changes[0], 1e-3);
        assert_above(changes[1], 0.05);
    }
}

GL_TEST_MAIN(GL_TEST(a_bottles_pixel_does_not_depend_on_its_neighbours_centroids),
             GL_TEST(no_effect_makes_a_call_that_is_forbidden),
             GL_TEST(probes_are_read_without_mapping_or_else_the_error_names_the_missing_function))
