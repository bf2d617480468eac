/* What the fluid carries: pigments, pictures and palettes, and the sheets that ink draws. */
#include "core/color.h"
#include "support/fixture.h"

#define STEP (1 / 60.0)

static tarn_fluid *still_fluid(tarn_mixing mixing, float picture_fade)
{
    tarn_fluid_params params = plain_fluid(32, 16);
    params.width = 2;
    params.mixing = (int32_t)mixing;
    params.picture_fade = picture_fade;
    params.dye_fade = picture_fade > 0 ? 3 : 0;
    return new_fluid(&params);
}

static void dab(tarn_fluid *fluid, uint32_t color, float speed)
{
    tarn_splat splat = tarn_splat_defaults();
    splat.position[0] = 1;
    splat.position[1] = 0.5f;
    splat.radius = 0.3f;
    splat.velocity[0] = speed;
    for (int i = 0; i < 3; i++)
        splat.color[i] = (float)(color >> (16 - 8 * i) & 0xff) / 255;
    assert_ok(tarn_fluid_splat(fluid, &splat));
}

/* In sRGB. */
static double channel_at(grid dye, int x, int y, int channel)
{
    return tarn_srgb_encode((float)(at(dye, x, y)[channel] / at(dye, x, y)[3]));
}

static grid mix_of(tarn_mixing mixing, uint32_t first, uint32_t second)
{
    tarn_fluid *fluid = still_fluid(mixing, 0);
    dab(fluid, first, 0);
    dab(fluid, second, 0);
    run_fluid(fluid, 2, STEP);
    grid color = grid_make(3, 1, 1);
    for (int i = 0; i < 3; i++)
        color.values[i] = channel_at(read_fluid(fluid, TARN_FLUID_DYE), 16, 8, i);
    return color;
}

TEST(pigments_mix_as_paints_do)
{
    const double *grey = mix_of(TARN_MIXING_LIGHT, 0x0000ff, 0xffff00).values;
    assert_near(grey[1] / fmax(grey[0], grey[2]), 1, 1e-4);
    const double *green = mix_of(TARN_MIXING_PIGMENT, 0x0000ff, 0xffff00).values;
    assert_above(green[1] / fmax(green[0], green[2]), 1.8);
    green = mix_of(TARN_MIXING_PIGMENT, 0x1a3cc8, 0xffd400).values;
    assert_above(green[1] / fmax(green[0], green[2]), 1.6);
    const double *purple = mix_of(TARN_MIXING_PIGMENT, 0x0000ff, 0xff0000).values;
    assert_above(fmin(purple[0], purple[2]) / purple[1], 1.5);
    const double *orange = mix_of(TARN_MIXING_PIGMENT, 0xff0000, 0xffff00).values;
    assert_near(orange[1], 0.35, 0.1);
}

TEST(one_pigment_alone_stays_itself)
{
    tarn_fluid *fluid = still_fluid(TARN_MIXING_PIGMENT, 0);
    grid colors = grid_random(32, 16, 4, 0, 1, 0);
    EACH_CELL (colors, x, y) {
        for (int i = 0; i < 3; i++) /* the first row has the corners of the colour cube */
            at(colors, x, y)[i] = at(colors, x, y)[3] * (y > 0 ? at(colors, x, y)[i] : x >> i & 1);
    }
    write_fluid(fluid, TARN_FLUID_DYE, colors);
    assert_below(grid_distance(read_fluid(fluid, TARN_FLUID_DYE), colors), 1e-5);

    tarn_fluid_params params = tarn_fluid_defaults();
    assert_ok(tarn_fluid_get_params(fluid, &params));
    for (int i = 0; i < 2; i++) {
        params.mixing = i ? TARN_MIXING_PIGMENT : TARN_MIXING_LIGHT;
        assert_ok(tarn_fluid_set_params(fluid, &params));
        assert_below(grid_distance(read_fluid(fluid, TARN_FLUID_DYE), colors), 1e-5);
    }

    params.advection = TARN_ADVECTION_FLOW_MAP;
    assert_ok(tarn_fluid_set_params(fluid, &params));
    tarn_fluid_reset(fluid);
    dab(fluid, 0x3366cc, 3);
    run_fluid(fluid, 60, STEP);
    grid stirred = read_fluid(fluid, TARN_FLUID_DYE);
    EACH_CELL (stirred, x, y) {
        for (int i = 0; i < 3 && at(stirred, x, y)[3] > 1e-3; i++)
            assert_near(channel_at(stirred, x, y, i), i < 2 ? 0.2 * (i + 1) : 0.8, 0.002);
    }
}

static tarn_picture plain_picture(float red, float green, float blue, int width, int height)
{
    grid pixels = grid_make(width, height, 4);
    for (size_t i = 0; i < grid_count(pixels); i++)
        pixels.values[i] = (const float[]){red, green, blue, 1}[i % 4];
    tarn_picture picture = tarn_picture_defaults();
    picture.texture = new_texture(pixels);
    picture.texture_size[0] = width;
    picture.texture_size[1] = height;
    picture.position[0] = 1;
    picture.position[1] = 0.5f;
    return picture;
}

/* In m², of the 2 by 1 m domain. */
static double area_of(tarn_fluid *fluid, int channel)
{
    return grid_sum(grid_channel(read_fluid(fluid, TARN_FLUID_DYE), channel)) / 256;
}

TEST(a_picture_keeps_its_shape_and_lies_where_it_is_put)
{
    const struct {
        float size[2], degrees;
        double width, height;
    } cases[] = {{{0, 0}, 0, 0.5, 1},
                 {{0.25f, 0}, 0, 0.25, 0.5},
                 {{0, 0.75f}, 90, 0.75, 0.375},
                 {{1.5f, 0.25f}, 0, 1.5, 0.25}};
    tarn_fluid *fluid = still_fluid(TARN_MIXING_LIGHT, 0);
    tarn_picture picture = plain_picture(1, 0, 0, 2, 4);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        memcpy(picture.size, cases[i].size, sizeof picture.size);
        picture.rotation_degrees = cases[i].degrees;
        assert_ok(tarn_fluid_set_picture(fluid, 0, 0, 0));
        assert_ok(tarn_fluid_add_picture(fluid, &picture));
        grid dye = read_fluid(fluid, TARN_FLUID_DYE);
        EACH_CELL (dye, x, y)
            assert_near(*at(dye, x, y),
                        fabs(x - 15.5) < 8 * cases[i].width && fabs(y - 7.5) < 8 * cases[i].height,
                        1e-3);
    }
}

TEST(pictures_enter_in_turn_and_flow_from_then_on)
{
    tarn_fluid_params params = plain_fluid(32, 16);
    params.width = 2;
    params.left = params.right = TARN_EDGE_PERIODIC;
    params.mixing = TARN_MIXING_PIGMENT;
    tarn_fluid *fluid = new_fluid(&params);
    tarn_picture pictures[] = {plain_picture(1, 0, 0, 2, 2), plain_picture(0, 1, 0, 2, 2)};
    for (int i = 0; i < 2; i++) {
        pictures[i].size[0] = 0.5f;
        pictures[i].delay = 0.2f * (float)i;
        assert_ok(tarn_fluid_add_picture(fluid, &pictures[i]));
    }
    for (int run = 0; run < 2; run++) {
        write_fluid(fluid, TARN_FLUID_U,
                    grid_random(33, 16, 1, 1.25f, 1.25f, 0)); /* a cell a step */
        run_fluid(fluid, 4, 0.05);
        assert_below(area_of(fluid, 1), 1e-4);
        run_fluid(fluid, 1 + 10, 0.05);
        grid dye = read_fluid(fluid, TARN_FLUID_DYE);
        for (int x = 0; x < 32; x++) {
            assert_near(at(dye, x, 8)[1], x >= 22 && x < 30, 1e-3);
            assert_near(at(dye, x, 8)[0], x >= 30 || x < 3, 1e-3);
        }
        tarn_fluid_reset(fluid);
    }
}

TEST(a_picture_dissolves_at_its_own_rate_even_asleep)
{
    tarn_fluid *fluid = still_fluid(TARN_MIXING_LIGHT, 0.5f);
    tarn_picture picture = plain_picture(1, 0, 0, 2, 2);
    picture.delay = 3;
    assert_ok(tarn_fluid_add_picture(fluid, &picture));
    run_fluid(fluid, 179, STEP);
    assert_int_equal(tarn_fluid_activity(fluid), TARN_ASLEEP_ANIMATED);
    run_fluid(fluid, 2 + 180, STEP);
    assert_int_equal(tarn_fluid_activity(fluid), TARN_ASLEEP_ANIMATED);
    assert_near(area_of(fluid, 3), exp(-1.5), 1e-4);
    run_fluid(fluid, 16, 1);
    assert_below(area_of(fluid, 3), 0);
    assert_int_equal(tarn_fluid_activity(fluid), TARN_ASLEEP);
}

TEST(a_picture_too_many_is_refused_until_one_has_faded_away)
{
    tarn_fluid *fluid = still_fluid(TARN_MIXING_LIGHT, 10);
    tarn_picture picture = plain_picture(1, 0, 0, 2, 2);
    for (int i = 0; i < TARN_FLUID_MAX_PICTURES; i++) {
        picture.delay = i == 3 ? 0 : 5;
        assert_ok(tarn_fluid_add_picture(fluid, &picture));
    }
    picture = plain_picture(0, 0, 1, 2, 2);
    assert_refused(tarn_fluid_add_picture(fluid, &picture), "16 pictures");
    run_fluid(fluid, 1, 1);
    picture.size[0] = -1;
    assert_refused(tarn_fluid_add_picture(fluid, &picture), "picture.size");
    assert_refused(tarn_fluid_add_picture(fluid, NULL), "NULL");
    picture.size[0] = 0;
    assert_ok(tarn_fluid_add_picture(fluid, &picture));
    assert_near(area_of(fluid, 2), 1, 1e-4);
}

TEST(strokes_take_a_scenes_own_colours_in_turn)
{
    struct world *running = new_world("[fluid]\ngrid = 32 16\nstir = 0.1\nstir_interval = 0.1\n"
                                      "colors = #f00, #0000ff\n");
    tarn_fluid *fluid = world_fluid(running);
    run_world(running, 5 / 60.0);
    assert_near(area_of(fluid, 0) / area_of(fluid, 3), 1, 1e-5);
    run_world(running, 0.5);
    assert_near(area_of(fluid, 2) / area_of(fluid, 3), 0.5, 0.25);
    assert_below(area_of(fluid, 1), 0);
    assert_refused(tarn_fluid_set_palette(fluid, (const float[]){0, 2, 0}, 1), "colour 0");
    assert_refused(tarn_fluid_set_palette(fluid, NULL, 17), "0 to 16");
}

TEST(ink_is_recoloured_from_its_own_list)
{
    struct world *running =
        new_world("[fluid]\ngrid = 32 16\n[splat blot]\nradius = 0.3\namount = 30\n[ink]\nstyle = "
                  "paint\nrecolor = yes\ndither = no\ncolors = #f00 #f00 #2060a0\n");
    run_world(running, STEP);
    const double *middle = at(picture_of(running, 32, 16), 16, 8);
    for (int i = 0; i < 3; i++)
        assert_near(middle[i], 0x20 + 0x40 * i, 1);
}

/* Adds up how much of a white ground a thread of black paint hides, and the pixels that it touches.
 * It is steep, since the sheets' loops lie nearly level, as sinking rings do.
 */
static void measure_cover(float sheets, double amount, double *total, int *touched)
{
    struct world *running = new_world("[fluid]\ngrid = 32 16\ndye_grid = 256 128\ndye_fade = "
                                      "0\n[splat thread]\nposition = 0.7 0.15\n"
                                      "to = 1.3 0.85\nradius = 0.012\ncolor = #000\namount = "
                                      "%g\n[ink]\nstyle = paint\ndither = no\n"
                                      "background_color = #fff\nsheets = %g\n",
                                      amount, sheets);
    run_world(running, STEP);
    grid picture = picture_of(running, 256, 128);
    EACH_CELL (picture, x, y) {
        *total += 1 - tarn_srgb_decode((float)*at(picture, x, y) / 255);
        *touched += *at(picture, x, y) < 254;
    }
}

/* Some amounts fall on a sheet and some between two, so it takes those of a whole period. */
TEST(sheets_spread_a_thread_into_a_sheet_of_about_as_much_dye)
{
    double ratio = 0;
    for (int i = 0; i < 8; i++) {
        double totals[2] = {0};
        int touched[2] = {0};
        measure_cover(0, 0.3 * pow(2, i / 4.0), &totals[0], &touched[0]);
        measure_cover(2, 0.3 * pow(2, i / 4.0), &totals[1], &touched[1]);
        ratio += totals[1] / totals[0] / 8;
        assert_above((double)touched[1] / touched[0], 2);
    }
    assert_near(ratio, 1, 0.05);
}

TEST(a_tank_dims_its_ground_toward_the_corners_and_never_brightens_it)
{
    struct world *running = new_world("[fluid]\ngrid = 32 16\n[ink]\nstyle = paper\ngrain = 0\n"
                                      "dither = no\nbackground_color = #e0e0e0\nbacklight = 1\n");
    grid picture = grid_channel(picture_of(running, 256, 128), 0);
    assert_near(grid_largest(picture), 0xe0, 0);
    assert_above(*at(picture, 120, 60), 0xe0 - 4);
    assert_below(*at(picture, 255, 0), 0xe0 - 40);
}

GL_TEST_MAIN(GL_TEST(a_tank_dims_its_ground_toward_the_corners_and_never_brightens_it),
             GL_TEST(sheets_spread_a_thread_into_a_sheet_of_about_as_much_dye),
             GL_TEST(pigments_mix_as_paints_do), GL_TEST(one_pigment_alone_stays_itself),
             GL_TEST(a_picture_keeps_its_shape_and_lies_where_it_is_put),
             GL_TEST(pictures_enter_in_turn_and_flow_from_then_on),
             GL_TEST(a_picture_dissolves_at_its_own_rate_even_asleep),
             GL_TEST(a_picture_too_many_is_refused_until_one_has_faded_away),
             GL_TEST(strokes_take_a_scenes_own_colours_in_turn),
             GL_TEST(ink_is_recoloured_from_its_own_list))
