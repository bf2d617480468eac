/* The rain's pictures: its layers, its lenses, and what does not depend on the picture's size. */
#include "support/target.h"

#define SIDE 200

TEST(blending_with_a_flat_normal_changes_nothing)
{
    target *frame = new_target(32, 32, GL_RGBA16F, 0);
    host_pass(frame, tarn_rain_glsl(),
              "void main() {\n"
              "vec3 tilted = normalize(vec3(4.0 * uv - 2.0, 1.0)), level = vec3(0.0, 0.0, 1.0);\n"
              "color = vec4(distance(tarn_rain_blend_normals(tilted, level), tilted),\n"
              "    distance(tarn_rain_blend_normals(level, tilted), tilted),\n"
              "    length(tarn_rain_blend_normals(tilted, tilted.yxz)) - 1.0, 0.0); }\n",
              0, 0);
    assert_below(grid_largest(read_target(frame)), 1e-5);
}

static grid glass_at(tarn_rain *rain, double seconds)
{
    assert_ok(tarn_rain_set_time(rain, seconds));
    assert_ok(tarn_rain_draw_glass(rain));
    return read_rain(rain, TARN_RAIN_GLASS);
}

static tarn_rain_params small_layers(void)
{
    tarn_rain_params params = tarn_rain_defaults();
    params.mode = TARN_RAIN_LAYERED;
    params.size[0] = params.size[1] = params.tile_size = 0.1f;
    params.glass_grid[0] = params.glass_grid[1] = SIDE;
    return params;
}

/* The rows of the drop mask's centre, of what `more` has and `fewer` lacks, taken round the tile.
 */
static double newest_layer_row(grid more, grid fewer)
{
    double count = 0;
    double sum = 0;
    EACH_CELL (more, x, y) {
        double own = at(more, x, y)[3] - at(fewer, x, y)[3];
        count += own;
        sum += own * y;
    }
    return count > 1 ? sum / count : NAN;
}

/* The tile is one small dot, so each layer is a dot that can be followed. */
TEST(each_layer_moves_at_its_own_set_speed)
{
    grid dot = grid_make(64, 64, 4);
    EACH_CELL (dot, x, y)
        at(dot, x, y)[3] = abs(x - 32) < 2 && abs(y - 32) < 2;
    tarn_rain_params params = small_layers();
    params.distortion = 0;
    params.size[0] = params.size[1] = 0.12f;
    tarn_rain *rain = new_rain(&params);
    assert_ok(tarn_rain_set_tile(rain, TARN_RAIN_RUNS, new_texture(dot), 64, 64));
    assert_ok(tarn_rain_set_tile(rain, TARN_RAIN_DROPLETS, new_texture(grid_make(2, 2, 4)), 2, 2));

    /* A dot may be at an edge or behind another, so it has several chances to be seen alone. */
    const double gap = 0.03;
    for (int layer = 0; layer < TARN_RAIN_MAX_LAYERS; layer++) {
        double expected = params.speed * (0.6 + 0.9 * fmod(0.618034 * layer, 1));
        bool seen = false;
        for (int chance = 0; chance < 6 && !seen; chance++) {
            grid masks[2][2];
            for (int more = 0; more < 2; more++) {
                params.layers = layer + more;
                assert_ok(tarn_rain_set_params(rain, &params));
                for (int later = 0; later < 2; later++)
                    masks[later][more] = glass_at(rain, 0.37 * chance + gap * later);
            }
            double rows = newest_layer_row(masks[0][1], masks[0][0]) -
                          newest_layer_row(masks[1][1], masks[1][0]);
            seen = fabs(rows * params.size[1] / SIDE / gap / expected - 1) < 0.02;
        }
        if (!seen)
            check_failed(__FILE__, __LINE__, "layer %d does not move at %g m/s", layer, expected);
    }
}

/* The mean squared difference of channel 0 between cells that far apart. */
static double roughness(grid field, int right, int up)
{
    double sum = 0;
    EACH_CELL (field, x, y)
        sum += pow(*at(field, x + right, y + up) - *at(field, x, y), 2);
    return sum / (field.rows * field.columns);
}

TEST(after_thirty_days_the_layers_are_as_sharp_and_move_as_smoothly)
{
    tarn_rain_params params = small_layers();
    params.size[0] = params.size[1] = 0.2f;
    tarn_rain *rain = new_rain(&params);
    assert_ok(tarn_rain_set_tile(rain, TARN_RAIN_DROPLETS, new_texture(grid_make(2, 2, 4)), 2, 2));
    double sharpness[2];
    double motion[2];
    for (int old = 0; old < 2; old++) {
        grid mask = grid_channel(glass_at(rain, old * 30 * 86400.0), 3);
        grid next = grid_channel(glass_at(rain, old * 30 * 86400.0 + 0.002), 3);
        sharpness[old] = roughness(mask, 0, 1) / grid_sum(mask);
        EACH_CELL (next, x, y)
            *at(next, x, y) -= *at(mask, x, y);
        motion[old] = grid_rms(next) / grid_rms(mask);
        /* It does not repeat after a tile. */
        assert_above(roughness(mask, 0, SIDE / 2), 2 * roughness(mask, 0, 1));
    }
    assert_above(motion[0], 0.04);
    assert_near(sharpness[1] / sharpness[0], 1, 0.07);
    assert_near(motion[1] / motion[0], 1, 0.03);
}

static tarn_rain *one_drop(tarn_rain_params params)
{
    params.size[0] = params.size[1] = 0.04f;
    params.threshold_radius = 0.05f;
    params.mist = params.intensity = 0;
    tarn_rain *rain = new_rain(&params);
    assert_ok(tarn_rain_write(rain, TARN_RAIN_DROPS, (const float[]){3, 0.02f, 0.02f, 0.004f}, 4));
    return rain;
}

static grid draw_rain(tarn_rain *rain, GLuint background, int width, int height)
{
    target *frame = new_target(width, height, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    tarn_rain_inputs inputs = tarn_rain_inputs_defaults();
    inputs.background = background;
    assert_ok(tarn_rain_draw(rain, &inputs, &view));
    return read_target(frame);
}

TEST(a_drop_has_one_shape_at_any_size_and_aspect)
{
    static const int SIZES[][2] = {{135, 240}, {320, 90}, {160, 90}, {480, 270}};
    tarn_rain_params params = tarn_rain_defaults();
    params.transparent = 1;
    tarn_rain *rain = one_drop(params);
    double first[2];
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        grid pixels =
            draw_rain(rain, new_texture(grid_random(2, 2, 4, 1, 1, 0)), SIZES[i][0], SIZES[i][1]);
        double metres = 0.04 / max_int(pixels.columns, pixels.rows);
        double moments[2] = {0};
        EACH_CELL (pixels, x, y) {
            moments[0] +=
                at(pixels, x, y)[3] * pow(x + 0.5 - pixels.columns / 2.0, 2) * pow(metres, 4);
            moments[1] +=
                at(pixels, x, y)[3] * pow(y + 0.5 - pixels.rows / 2.0, 2) * pow(metres, 4);
        }
        for (int axis = 0; axis < 2; axis++) {
            first[axis] = i == 0 ? moments[axis] : first[axis];
            assert_near(moments[axis] / first[axis], 1, 0.01);
            assert_near(moments[axis] / (PI / 4 * pow(0.004, 4)), 1, 0.05);
        }
    }
}

/* The area that the water covers, in square millimetres, with the pane 40 mm across. */
static double area_of_drop(tarn_rain_params params, int side)
{
    params.transparent = 1;
    grid pixels =
        draw_rain(one_drop(params), new_texture(grid_random(2, 2, 4, 1, 1, 0)), side, side);
    return grid_sum(grid_channel(pixels, 3)) * pow(40.0 / side, 2);
}

TEST(a_merged_or_pinned_drop_keeps_its_area)
{
    tarn_rain_params params = tarn_rain_defaults();
    double alone = area_of_drop(params, 200);
    params.merge_drops = 1;
    assert_near(area_of_drop(params, 200) / alone, 1, 0.01);
    assert_near(area_of_drop(params, 61) / alone, 1, 0.03);
    params.pinning = 1;
    assert_near(area_of_drop(params, 200) / alone, 1, 0.06);
}

TEST(a_drop_turns_the_view_over_and_shows_on_a_plain_background)
{
    grid sky = grid_make(8, 8, 4);
    EACH_CELL (sky, x, y)
        at(sky, x, y)[y < 4 ? 0 : 2] = at(sky, x, y)[3] = 1;
    tarn_rain *rain = one_drop(tarn_rain_defaults());
    grid pixels = draw_rain(rain, new_texture(sky), 100, 100);
    assert_above(at(pixels, 50, 90)[2], at(pixels, 50, 90)[0] + 0.5);
    assert_above(at(pixels, 52, 54)[0], at(pixels, 52, 54)[2] + 0.2);
    assert_above(at(pixels, 52, 46)[2], at(pixels, 52, 46)[0] + 0.2);

    grid plain = grid_channel(draw_rain(rain, 0, 100, 100), 1);
    assert_below(*at(plain, 50, 58), 0.5 * *at(plain, 5, 5));
    assert_above(grid_largest(plain), 1.5 * *at(plain, 5, 5));
}

static void check_window(bool is_merged)
{
    tarn_rain_params params = tarn_rain_defaults();
    params.merge_drops = is_merged;
    params.highlight = params.edge = 0;
    tarn_rain *rain = one_drop(params);
    assert_ok(tarn_rain_get_params(rain, &params));
    grid sky = grid_make(8, 8, 4);
    EACH_CELL (sky, x, y)
        at(sky, x, y)[x < 4 ? 0 : 2] = at(sky, x, y)[3] = 1;
    tarn_rain_inputs inputs = tarn_rain_inputs_defaults();
    inputs.background = new_texture(sky);
    grid flat = draw_rain(rain, inputs.background, 100, 100);

    target *frame = new_target(100, 100, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    float model[16];
    matrix_store(glms_scale(glms_translate_make(point3(-1, -1, 0)),
                            point3(2 / params.size[0], 2 / params.size[1], 1)),
                 model);
    assert_ok(tarn_rain_draw_window(rain, &inputs, model, &view));
    assert_below(grid_distance(read_target(frame), flat), 0.01);

    /* From behind, the drop still turns the view over. */
    look_at(&view, point3(0, 0, -4), GLMS_VEC3_ZERO, 40);
    clear_target(frame, (const float[4]){0}, 1);
    assert_ok(tarn_rain_draw_window(rain, &inputs, model, &view));
    grid seen = read_target(frame);
    assert_near(grid_sum(grid_channel(seen, 3)), square(25 / tanf(to_radians(20))), 100);
    assert_above(at(seen, 53, 50)[0], at(seen, 53, 50)[2] + 0.2);
    assert_above(at(seen, 75, 50)[2], at(seen, 75, 50)[0] + 0.2);

    clear_target(frame, (const float[4]){0}, 0.1f);
    assert_ok(tarn_rain_draw_window(rain, &inputs, model, &view));
    assert_below(grid_largest(read_target(frame)), 0);
    assert_refused(tarn_rain_draw_window(rain, &inputs, NULL, &view), "transform is NULL");
}

TEST(a_window_is_the_same_pane_from_any_side_and_keeps_to_its_place_and_depth)
{
    check_window(false);
    check_window(true);
}

TEST(mist_builds_up_and_a_wipe_clears_it_for_a_while)
{
    struct world *running =
        new_world("[rain]\nintensity = 0\nmist = 1\nmist_time = 1\ntransparent = on\n"
                  "[wipe finger]\nat = 1.5\nradius = 0.03\n");
    assert_below(grid_largest(picture_of(running, 64, 36)), 0);
    run_world(running, 1.55);
    grid wiped = picture_of(running, 64, 36);
    assert_above(at(wiped, 4, 4)[3], 60);
    assert_below(at(wiped, 32, 18)[3], 3);
    run_world(running, 1.2);
    assert_above(at(picture_of(running, 64, 36), 32, 18)[3], 60);
}

TEST(the_memory_estimate_is_what_a_drawn_rain_holds)
{
    tarn_rain_params cases[] = {tarn_rain_defaults(), small_layers()};
    cases[1].max_drops = 1000;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        uint64_t before = tarn_context_memory(fixture.context);
        tarn_rain *rain = new_rain(&cases[i]);
        uint64_t estimate = tarn_rain_estimate_memory(&cases[i]);
        draw_rain(rain, 0, 32, 18);
        assert_int_equal(tarn_context_memory(fixture.context) - before, estimate);
        draw_rain(rain, 0, 2, 40);
        assert_near((double)(tarn_context_memory(fixture.context) - before), (double)estimate, 1e5);
    }
    cases[0].max_drops = 0;
    assert_int_equal(tarn_rain_estimate_memory(&cases[0]), 0);
}

TEST(a_pane_of_a_square_metre_takes_under_31_megabytes)
{
    tarn_rain_params params = tarn_rain_defaults();
    params.size[0] = params.size[1] = 1;
    uint64_t before = tarn_context_memory(fixture.context);
    draw_rain(new_rain(&params), 0, 32, 18);
    assert_below((double)(tarn_context_memory(fixture.context) - before), 31e6);
}

GL_TEST_MAIN(GL_TEST(a_pane_of_a_square_metre_takes_under_31_megabytes),
             GL_TEST(the_memory_estimate_is_what_a_drawn_rain_holds),
             GL_TEST(blending_with_a_flat_normal_changes_nothing),
             GL_TEST(each_layer_moves_at_its_own_set_speed),
             GL_TEST(after_thirty_days_the_layers_are_as_sharp_and_move_as_smoothly),
             GL_TEST(a_drop_has_one_shape_at_any_size_and_aspect),
             GL_TEST(a_merged_or_pinned_drop_keeps_its_area),
             GL_TEST(a_drop_turns_the_view_over_and_shows_on_a_plain_background),
             GL_TEST(a_window_is_the_same_pane_from_any_side_and_keeps_to_its_place_and_depth),
             GL_TEST(mist_builds_up_and_a_wipe_clears_it_for_a_while))
