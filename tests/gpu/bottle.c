/* A bottle's picture, in a host's target. */
#include "geometry/pose.h"
#include "support/lathe.h"
#include "support/target.h"

#define SIDE 96
#define HALF_VIEW 0.06f

static tarn_bottle_params plain_ball(void)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.shape = TARN_VESSEL_SPHERE;
    params.radius = 0.05f;
    params.meniscus = params.highlight = params.rim_strength = params.turbidity = 0;
    return params;
}

/* A parallel view of the ball's centre. Depth runs from 0 to 1 over a metre, and is 0.5 there. */
static tarn_view view_from(const target *frame, vec3s toward_eye)
{
    vec3s centre = {{0, 0.05f, 0}};
    tarn_view view = view_of(frame);
    matrix_store(glms_lookat(glms_vec3_muladds(toward_eye, 0.5f, centre), centre,
                             toward_eye.y > 0.9f ? GLMS_ZUP : GLMS_YUP),
                 view.view);
    matrix_store(glms_ortho(-HALF_VIEW, HALF_VIEW, -HALF_VIEW, HALF_VIEW, 0, 1), view.projection);
    return view;
}

static grid drawn(tarn_bottle *bottle, vec3s toward_eye, GLuint background, float depth)
{
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_from(frame, toward_eye);
    tarn_bottle_inputs inputs = tarn_bottle_inputs_defaults();
    inputs.background = background;
    clear_target(frame, (const float[4]){0}, depth);
    assert_ok(tarn_bottle_draw(bottle, &inputs, &view));
    return read_target(frame);
}

static GLuint white(void)
{
    return new_texture(grid_random(2, 2, 4, 1, 1, 0));
}

TEST(the_liquid_is_cut_at_its_level_and_zero_is_empty_and_one_is_full)
{
    static const double FILLS[][2] = {
        {0, 0}, {0.15625, 0.5}, {0.5, 1}, {1, 2}}; /* and depths, in radii */
    tarn_bottle_params params = plain_ball();
    params.glass_thickness = 0;
    for (int i = 0; i < COUNT_OF(FILLS); i++) {
        params.fill = (float)FILLS[i][0];
        grid pixels = drawn(new_bottle(&params), GLMS_ZUP, white(), 1);
        double rows = 0;
        for (int y = 0; y < SIDE; y++)
            rows += at(pixels, SIDE / 2, y)[3];
        assert_near(rows * 2 * HALF_VIEW / SIDE / params.radius, FILLS[i][1], 0.01);
    }
}

TEST(the_top_has_the_depth_of_the_surface_and_not_of_the_wall_behind_it)
{
    tarn_bottle_params params = plain_ball();
    params.glass_thickness = 0;
    tarn_bottle *bottle = new_bottle(&params);
    assert_above(at(drawn(bottle, GLMS_YUP, white(), 0.502f), 55, 40)[3], 0.99);
    assert_below(at(drawn(bottle, GLMS_YUP, white(), 0.498f), 55, 40)[3], 0);
}

TEST(white_takes_the_bodys_colour_through_its_depth_and_the_ball_is_a_lens)
{
    tarn_bottle_params params = plain_ball();
    params.fill = 1;
    params.glass_thickness = params.sun_strength = 0;
    params.color_depth = 2 * params.radius;
    params.body_color[0] = params.body_color[1] = params.body_color[2] = 0.5f;
    tarn_bottle *bottle = new_bottle(&params);
    assert_near(*at(drawn(bottle, GLMS_ZUP, white(), 1), SIDE / 2, SIDE / 2), 0.214, 0.002);

    grid halves = grid_make(16, 16, 4);
    EACH_CELL (halves, x, y)
        *at(halves, x, y) = x < 8;
    grid pixels = drawn(bottle, GLMS_ZUP, new_texture(halves), 1);
    assert_above(*at(pixels, SIDE / 2 + 10, SIDE / 2), *at(pixels, SIDE / 2 - 10, SIDE / 2) + 0.1);
}

TEST(in_a_violent_shake_nothing_is_outside_the_glass_or_not_a_number)
{
    tarn_bottle_params params = plain_ball();
    params.waves = 4;
    params.meniscus = 0.002f;
    tarn_bottle *bottle = new_bottle(&params);
    grid still = drawn(bottle, GLMS_ZUP, 0, 1);
    for (int i = 0; i < 120; i++) {
        float matrix[16];
        float away = (float)(i % 6 != 5) * 0.1f;
        matrix_store(
            glms_translate_make(point3(away * sinf((float)i), away * cosf(0.7f * (float)i), 0)),
            matrix);
        assert_ok(tarn_bottle_move(bottle, matrix));
        assert_ok(tarn_bottle_step(bottle, 1.0 / 60));
        if (i % 30 != 29)
            continue;
        params.style = i / 30 % 2;
        assert_ok(tarn_bottle_set_params(bottle, &params));
        grid pixels = drawn(bottle, GLMS_ZUP, i > 60 ? white() : 0, 1);
        assert_below(grid_largest(pixels), 2);
        assert_above(grid_distance(pixels, still), 0.7);
        EACH_CELL (pixels, x, y) {
            if (hypot(x + 0.5 - SIDE / 2.0, y + 0.5 - SIDE / 2.0) * 2 * HALF_VIEW / SIDE >
                1.01 * (params.radius + params.glass_thickness))
                assert_below(at(pixels, x, y)[0] + at(pixels, x, y)[3], 0);
        }
    }
}

TEST(honey_leaves_a_film_that_drains_and_fizz_keeps_rising)
{
    tarn_bottle_params params = plain_ball();
    params.glass_thickness = 0;
    params.viscosity = 7e-3f;
    params.fill = 0.9f;
    tarn_bottle *bottle = new_bottle(&params);
    params.fill = 0.2f;
    params.fizz = 1;
    assert_ok(tarn_bottle_set_params(bottle, &params));
    assert_ok(tarn_bottle_step(bottle, 0.5));
    assert_above(at(drawn(bottle, GLMS_ZUP, 0, 1), SIDE / 2, SIDE / 2)[3], 0.5);
    for (int i = 0; i < 10; i++)
        assert_ok(tarn_bottle_step(bottle, 1));
    grid drained = drawn(bottle, GLMS_ZUP, 0, 1);
    assert_below(at(drained, SIDE / 2, SIDE / 2)[3], 0);
    assert_ok(tarn_bottle_step(bottle, 1));
    assert_above(grid_distance(drawn(bottle, GLMS_ZUP, 0, 1), drained), 0.1);
}

TEST(a_flipped_view_with_reversed_depth_gives_the_same_picture_and_the_pick_agrees)
{
    tarn_bottle_params params = plain_ball();
    tarn_bottle *bottle = new_bottle(&params);
    vec3s slant = {{0, 0.6f, 0.8f}};
    grid usual = drawn(bottle, slant, 0, 1);
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_from(frame, slant);
    matrix_store(glms_mat4_mul(matrix_of_depth(-0.5f, 0.5f), matrix_load(view.projection)),
                 view.projection);
    view.flip_y = view.zero_to_one = view.reversed_depth = 1;
    clear_target(frame, (const float[4]){0}, 0);
    assert_ok(tarn_bottle_draw(bottle, NULL, &view));
    grid flipped = read_target(frame);
    double sum = 0;
    EACH_CELL (usual, x, y)
        sum += fabs(*at(usual, x, y) - *at(flipped, x, SIDE - 1 - y));
    assert_below(sum / grid_sum(grid_channel(usual, 0)), 0.005);

    vec3s met;
    assert_true(tarn_bottle_pick(bottle, &view, (const float[]){0.5f, 0.5f}, met.raw));
    assert_below(glms_vec3_distance(met, point3(0, 0.08f, 0.04f)), 1e-4);
    assert_false(tarn_bottle_pick(bottle, &view, (const float[]){0.02f, 0.02f}, met.raw));
}

/* 0.08 m wide, with its handle toward +x, in units of `unit` metres. */
static tarn_bottle *new_mug(vec3s unit, const tarn_bottle_params *params)
{
    test_model *model = new_model(500);
    model_add_lathe(model, &TUMBLER_PROFILE, 24);
    model_add_handle(model, 0.038f, 0.05f, 0.016f);
    model_transform(model, 0, glms_scale_make(glms_vec3_div(GLMS_VEC3_ONE, unit)));
    tarn_bottle *mug = new_bottle(params);
    assert_ok(set_model(mug, model));
    mat4s matrix = glms_scale_make(unit);
    assert_ok(tarn_bottle_teleport(mug, (const float *)matrix.raw));
    return mug;
}

TEST(a_model_is_drawn_whole_and_picked_and_looks_the_same_scaled_and_mirrored)
{
    tarn_bottle_params params = plain_ball();
    tarn_bottle *mug = new_mug(GLMS_VEC3_ONE, &params);
    grid pixels = drawn(mug, GLMS_ZUP, white(), 1);
    const double *liquid = at(pixels, SIDE / 2, 30);
    const double *base = at(pixels, SIDE / 2, 12);
    assert_above(liquid[0] / liquid[1], 5);
    assert_near(base[0] / base[1], 0.85, 0.15);
    assert_above(base[3], 0.8);
    assert_above(at(pixels, 91, SIDE / 2)[3], 0.8);  /* the handle */
    assert_below(at(pixels, 84, SIDE / 2)[3], 0);    /* and its eye */
    assert_below(at(pixels, SIDE / 2, 70)[3], 0.15); /* the empty part */

    tarn_bottle *mirrored = new_mug(point3(-0.01f, 0.01f, 0.01f), &params);
    grid same = drawn(mirrored, GLMS_ZUP, white(), 1);
    double sum = 0;
    EACH_CELL (pixels, x, y)
        sum += fabs(*at(pixels, x, y) - *at(same, x, y));
    assert_below(sum / grid_sum(grid_channel(pixels, 0)), 0.02);

    vec3s met;
    tarn_view view = view_from(new_target(SIDE, SIDE, GL_RGBA16F, 0), GLMS_ZUP);
    assert_true(tarn_bottle_pick(mirrored, &view, (const float[]){0.95f, 0.5f}, met.raw));
    assert_below(glms_vec3_distance(met, point3(0.054f, 0.05f, 0.0032f)), 1e-4);
}

TEST(a_scene_of_bottles_draws_without_compute_shaders)
{
    const double *middle =
        at(picture_of(new_world("[bottle]\nfill = 0.9\nbody_color = #0f0\nglow = 1\n"), 48, 48), 24,
           22);
    assert_above(middle[1], middle[0] + 60);
}

GL_TEST_MAIN(GL_TEST(the_liquid_is_cut_at_its_level_and_zero_is_empty_and_one_is_full),
             GL_TEST(the_top_has_the_depth_of_the_surface_and_not_of_the_wall_behind_it),
             GL_TEST(white_takes_the_bodys_colour_through_its_depth_and_the_ball_is_a_lens),
             GL_TEST(in_a_violent_shake_nothing_is_outside_the_glass_or_not_a_number),
             GL_TEST(honey_leaves_a_film_that_drains_and_fizz_keeps_rising),
             GL_TEST(a_flipped_view_with_reversed_depth_gives_the_same_picture_and_the_pick_agrees),
             GL_TEST(a_model_is_drawn_whole_and_picked_and_looks_the_same_scaled_and_mirrored),
             GL_TEST(a_scene_of_bottles_draws_without_compute_shaders))
