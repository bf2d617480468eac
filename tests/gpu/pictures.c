/* What scenes look like, and that they repeat. */
#include "renderer/picture.h"
#include "support/fixture.h"
#include "support/random_params.h"
#include "support/target.h"

#define SMALL_FLUID "[fluid]\ngrid = 32 16\ndye_fade = 0\n"
#define DAB "[splat dab]\nposition = 0.3 0.3\nradius = 0.08\ncolor = #e8442e\n"

static grid picture_after_a_step(struct world *running)
{
    run_world(running, running->step);
    return picture_of(running, 128, 64);
}

TEST(with_no_dye_a_transparent_picture_is_exactly_zero)
{
    static const char *const STYLES[] = {"glow", "paper", "paint"};
    for (int i = 0; i < COUNT_OF(STYLES); i++) {
        struct world *running = new_world(
            SMALL_FLUID DAB "[ink]\ntransparent = yes\nrelief = 0\nstyle = %s\n", STYLES[i]);
        assert_below(grid_largest(picture_of(running, 40, 30)), 0);
        grid pixels = picture_after_a_step(running);
        assert_above(at(pixels, 19, 19)[3], 200);
        assert_below(at(pixels, 110, 50)[0] + at(pixels, 110, 50)[3], 0);
        if (i == 2) /* straight alpha: the faint rim has the full colour */
            assert_below(fabs(at(pixels, 25, 19)[0] - 0xe8) + fabs(at(pixels, 25, 19)[1] - 0x44) +
                             at(pixels, 25, 19)[3] / 100,
                         3);
    }
}

TEST(a_transparent_picture_laid_over_its_background_in_srgb_is_the_opaque_picture)
{
    static const struct {
        const char *style;
        int background[3];
    } CASES[] = {{"glow", {0, 0, 0}},
                 {"paper", {255, 255, 255}},
                 {"paint", {255, 255, 255}},

                 {"paint", {40, 140, 230}}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const int *under = CASES[i].background;
        grid drawn[2];
        for (int transparent = 0; transparent < 2; transparent++)
            drawn[transparent] = picture_after_a_step(new_world(
                SMALL_FLUID DAB "amount = 2\n[obstacle rock]\nposition = 0.5 0.5\n"
                                "[ink]\nstyle = %s\ntransparent = %d\ngrain = 0\ndither = no\n"
                                "background_color = #%02x%02x%02x\n",
                CASES[i].style, transparent, under[0], under[1], under[2]));
        EACH_CELL (drawn[0], x, y) {
            const double *layer = at(drawn[1], x, y);
            for (int k = 0; k < 3; k++)
                assert_near(under[k] + (layer[k] - under[k]) * layer[3] / 255,
                            at(drawn[0], x, y)[k], 2);
        }
    }
}

TEST(bloom_spreads_bright_ink_and_leaves_black_black_and_nothing_clips)
{
    grid with = picture_after_a_step(new_world(SMALL_FLUID DAB "amount = 20\n"));
    grid without =
        picture_after_a_step(new_world(SMALL_FLUID DAB "amount = 20\n[ink]\nbloom = 0\n"));
    assert_above(at(with, 32, 19)[0], at(without, 32, 19)[0] + 18);
    EACH_CELL (with, x, y) {
        assert_below(at(with, x, y)[0], 254);
        if (x > 64)
            assert_below(at(with, x, y)[0] + at(with, x, y)[1] + at(with, x, y)[2], 0);
    }
}

TEST(cores_whiten_thick_ink_chroma_keeps_a_mix_vivid_and_gloss_lights_a_slope)
{
    static const char *const KEYS[] = {"core_brightness = 0", "core_brightness = 2", "chroma = 0.9",
                                       "gloss = 1"};
    grid drawn[COUNT_OF(KEYS)];
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        drawn[i] = picture_after_a_step(
            new_world(SMALL_FLUID "[splat a]\nposition = 0.3 0.3\nradius = 0.08\ncolor = "
                                  "#e0a0a0\n[ink]\nbloom = 0\nrelief = 6\n%s\n",
                      KEYS[i]));
    assert_above(at(drawn[1], 19, 19)[1], at(drawn[0], 19, 19)[1] + 8);
    assert_near(at(drawn[2], 19, 19)[0], at(drawn[0], 19, 19)[0], 1);
    assert_below(at(drawn[2], 19, 19)[1], 0.5 * at(drawn[0], 19, 19)[1]);
    assert_above(grid_distance(drawn[3], drawn[0]), 30);
    assert_below(at(drawn[3], 110, 50)[0], 0);
}

TEST(a_unit_of_dye_has_its_own_colour_on_white_paper)
{
    grid pixels = picture_after_a_step(
        new_world(SMALL_FLUID "[splat all]\nradius = 1000\ncolor = #e8442e\n"
                              "[ink]\nstyle = paper\ngrain = 0\nbackground_color = #fff\n"));
    assert_below(fabs(at(pixels, 50, 30)[0] - 0xe8) + fabs(at(pixels, 50, 30)[1] - 0x44) +
                     fabs(at(pixels, 50, 30)[2] - 0x2e),
                 0);
}

TEST(the_field_views_show_the_sign_of_what_they_name)
{
    /* A jet to the right: anticlockwise above it, and in its first step high pressure ahead. */
    const char *jet = SMALL_FLUID "iterations = 1\nsolver = jacobi\n[splat jet]\nradius = "
                                  "0.15\nvelocity = 1 0\n[ink]\nshow = ";
    const double *curl = at(picture_after_a_step(new_world("%scurl\n", jet)), 64, 39);
    const double *pressure = at(picture_after_a_step(new_world("%spressure\n", jet)), 71, 32);
    const double *divergence = at(picture_after_a_step(new_world("%sdivergence\n", jet)), 71, 32);
    const double *velocity = at(picture_after_a_step(new_world("%svelocity\n", jet)), 64, 32);
    assert_above(curl[0], curl[2] + 80);
    assert_above(pressure[0], pressure[2] + 150);
    assert_above(divergence[2], divergence[0] + 150);
    assert_above(velocity[0], velocity[1] + 130);
}

static const char *const SMALL_POND[] = {"fluid.grid=48 27",  "fluid.dye_grid=96 54",
                                         "water.grid=96 54",  "water.caustics_grid=96 54",
                                         "water.rainfall=20", NULL};

TEST(a_scene_repeats_exactly_whether_or_not_it_is_drawn_and_after_a_reset)
{
    struct world *drawn = shipped_world("pond", SMALL_POND);
    struct world *unseen = shipped_world("pond", SMALL_POND);
    run_world(drawn, 0.1);
    grid before = picture_of(drawn, 64, 36);
    run_world(drawn, 0.1);
    grid after = picture_of(drawn, 64, 36);
    assert_above(grid_distance(before, after), 50);

    run_world(unseen, 0.15);
    problem why;
    require(world_reset(unseen, &why));
    run_world(unseen, 0.2);
    assert_below(grid_distance(read_fluid(world_fluid(unseen), TARN_FLUID_DYE),
                               read_fluid(world_fluid(drawn), TARN_FLUID_DYE)),
                 0);
    assert_below(grid_distance(read_water(world_water(unseen), TARN_WATER_HEIGHT),
                               read_water(world_water(drawn), TARN_WATER_HEIGHT)),
                 0);
    assert_below(grid_distance(picture_of(unseen, 64, 36), after), 0);
}

static void randomize(const tarn_param_table *table, void *params, const char *kept,
                      random_stream *random)
{
    for (const tarn_param *row = table->rows; row < table->rows + table->row_count; row++) {
        char word[64];
        snprintf(word, sizeof word, " %s ", row->key);
        if (!strstr(kept, word) && row->type != TARN_PARAM_OBJECT)
            randomize_row(row, params, random);
    }
}

/* Every parameter is random, except that the grids and the iterations stay small. */
static tarn_fluid *random_fluid(random_stream *random)
{
    tarn_fluid_params params;
    do {
        params =
            plain_fluid(2 + (int)(random_bits(random) % 20), 2 + (int)(random_bits(random) % 20));
        params.iterations = 1 + (int)(random_bits(random) % 4);
        randomize(tarn_fluid_table(), &params, " grid dye_grid iterations ", random);
    } while (tarn_fluid_check(&params, NULL));
    tarn_fluid *fluid = new_fluid(&params);
    tarn_splat splat = tarn_splat_defaults();
    randomize(tarn_splat_table(), &splat, " position ", random);
    assert_ok(tarn_fluid_emit(fluid, &splat, INFINITY));
    return fluid;
}

/* Drawn again until the edges suit each other and the model. */
static tarn_water_params random_water(random_stream *random, int32_t model)
{
    tarn_water_params params = tarn_water_defaults();
    params.grid[0] = params.grid[1] = params.caustics_grid[0] = params.caustics_grid[1] = 8;
    params.model = model;
    do
        randomize(tarn_water_table(), &params, " grid caustics_grid origin model ", random);
    while (tarn_water_estimate_memory(&params, false) == 0);
    return params;
}

TEST(any_valid_parameters_run_without_nan)
{
    static const double STEPS[] = {1 / 60.0, 1, 1e-9, 1e-3};
    for (int seed = 0; seed < (fixture.full ? 60 : 6); seed++) {
        random_stream random = random_start(seed, 0);
        tarn_fluid *fluid = random_fluid(&random);
        tarn_water_params water_params = random_water(&random, seed % 3);
        tarn_water *water = new_water(&water_params);
        tarn_ink_params ink_params = tarn_ink_defaults();
        randomize(tarn_ink_table(), &ink_params, "", &random);

        tarn_water_inputs inputs = tarn_water_inputs_defaults();
        inputs.reflection = inputs.refraction = new_texture(grid_random(2, 2, 4, 0, 1, 0));
        for (int i = 0; i < 5; i++) {
            run_fluid(fluid, 1, STEPS[seed % 4]);
            inputs.velocity = tarn_fluid_texture(fluid, TARN_FLUID_VELOCITY);
            inputs.dye = tarn_fluid_texture(fluid, TARN_FLUID_DYE);
            assert_ok(tarn_water_step(water, &inputs, STEPS[seed % 4]));
        }
        target *frames[] = {new_target(16, 16, GL_RGBA32F, 0), new_target(16, 16, GL_RGBA32F, 0)};
        tarn_view view = view_of(frames[0]);
        look_at(&view, (vec3s){{0.5f, 1, 0.5f}}, (vec3s){{0.5f, 0, -0.5f}}, 60);
        assert_ok(tarn_water_draw_caustics(water, &inputs));
        assert_ok(tarn_water_draw(water, &inputs, &view));
        view.framebuffer = frames[1]->framebuffer;
        tarn_ink_inputs fields = tarn_ink_inputs_defaults();
        fields.dye = inputs.dye;
        fields.velocity = inputs.velocity;
        fields.pressure = tarn_fluid_texture(fluid, TARN_FLUID_PRESSURE);
        assert_ok(tarn_ink_draw(new_ink(&ink_params), &fields, &view));

        const grid results[] = {
            read_fluid(fluid, TARN_FLUID_VELOCITY),
            read_fluid(fluid, TARN_FLUID_PRESSURE),
            read_fluid(fluid, TARN_FLUID_DYE),
            read_target(frames[0]),
            read_target(frames[1]),
            water_params.ripples ? read_water(water, TARN_WATER_HEIGHT) : grid_make(1, 1, 1),
            water_params.caustics ? read_water(water, TARN_WATER_CAUSTICS) : grid_make(1, 1, 1)};
        for (int i = 0; i < COUNT_OF(results); i++) {
            if (!isfinite(grid_largest(results[i])))
                check_failed(__FILE__, __LINE__, "seed %d: result %d is not finite", seed, i);
        }
    }
}

TEST(a_deep_normal_map_or_mask_reaches_its_texture_at_full_depth)
{
    uint16_t pixels[][4] = {{32768, 32768, 32768, 65535}, {32771, 32771, 32771, 65535}};
    image picture = {.width = 2, .height = 1, .pixels_16 = pixels, .depth = IMAGE_16_BIT};
    for (picture_use use = PICTURE_DATA; use <= PICTURE_MASK; use++) {
        gpu_pool pool = tarn_gpu_pool(fixture.context);
        tarn_context_begin(fixture.context);
        gpu_field field = picture_upload(&pool, &picture, use, 0);
        float *texels = until_test_ends(tarn_gpu_download(fixture.context, &field), free);
        tarn_context_end(fixture.context);
        tarn_gpu_pool_release(&pool);
        double margin = tarn_gpu_filters_32f(fixture.context) ? 0.01 : 16;
        assert_near(65535 * texels[0], 32768, margin);
        assert_near(65535 * texels[4], 32771, margin);
    }
}

TEST(a_tall_mask_is_upright_and_takes_one_channel)
{
    uint8_t pixels[150][4] = {{0}};
    for (int y = 0; y < COUNT_OF(pixels); y++)
        pixels[y][3] = (uint8_t)y;
    image picture = {.width = 1, .height = COUNT_OF(pixels), .pixels = pixels};
    gpu_pool pool = tarn_gpu_pool(fixture.context);
    tarn_context_begin(fixture.context);
    gpu_field field = picture_upload(&pool, &picture, PICTURE_MASK, 0);
    float *texels = until_test_ends(tarn_gpu_download(fixture.context, &field), free);
    tarn_context_end(fixture.context);
    tarn_gpu_pool_release(&pool);
    assert_int_equal(field.format, GPU_R16F);
    for (int row = 0; row < field.height; row++)
        assert_near(255 * texels[4 * (size_t)row], field.height - 1 - row, 0.15);
}

GL_TEST_MAIN(GL_TEST(a_tall_mask_is_upright_and_takes_one_channel),
             GL_TEST(a_deep_normal_map_or_mask_reaches_its_texture_at_full_depth),
             GL_TEST(with_no_dye_a_transparent_picture_is_exactly_zero),
             GL_TEST(a_transparent_picture_laid_over_its_background_in_srgb_is_the_opaque_picture),
             GL_TEST(bloom_spreads_bright_ink_and_leaves_black_black_and_nothing_clips),
             GL_TEST(cores_whiten_thick_ink_chroma_keeps_a_mix_vivid_and_gloss_lights_a_slope),
             GL_TEST(a_unit_of_dye_has_its_own_colour_on_white_paper),
             GL_TEST(the_field_views_show_the_sign_of_what_they_name),
             GL_TEST(a_scene_repeats_exactly_whether_or_not_it_is_drawn_and_after_a_reset),
             GL_TEST(any_valid_parameters_run_without_nan))
