/* The pictures of jets, puddles, open mouths and necks, in a host's target. */
#include "support/target.h"

#include <tarn/bottle_spill.h>

#define SIDE 128
#define G 9.81

static void destroy_spill(void *spill)
{
    tarn_spill_destroy(spill);
}

static tarn_bottle_params plain_liquid(tarn_vessel_shape shape)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.shape = (int32_t)shape;
    params.meniscus = params.highlight = params.rim_strength = params.turbidity = params.foam = 0;
    return params;
}

static void move(tarn_bottle *bottle, vec3s place, float degrees)
{
    float matrix[16];
    matrix_store(glms_rotate_z(glms_translate_make(place), -to_radians(degrees)), matrix);
    assert_ok(tarn_bottle_move(bottle, matrix));
}

/* A parallel view, which reaches `half` to each side. */
static tarn_view view_at(const target *frame, vec3s centre, vec3s toward_eye, float half)
{
    tarn_view view = view_of(frame);
    matrix_store(glms_lookat(glms_vec3_add(centre, toward_eye), centre,
                             toward_eye.y > 0.9f ? GLMS_ZUP : GLMS_YUP),
                 view.view);
    matrix_store(glms_ortho(-half, half, -half, half, 0, 2), view.projection);
    return view;
}

/* Keeps a small cup flowing for three seconds, from a lip near the origin. */
static tarn_spill *pour(double flow, float floor_height)
{
    tarn_bottle_params params = plain_liquid(TARN_VESSEL_CYLINDER);
    params.radius = 0.02f;
    params.height = 0.06f;
    params.viscosity = 1e-3f;
    params.color_depth = 0.01f;
    params.open = 1;
    tarn_bottle *cup = new_bottle(&params);
    tarn_spill_params around = tarn_spill_defaults();
    around.floor_height = floor_height;
    around.highlight = 0;
    tarn_spill *spill = tarn_spill_create(fixture.context, &around, NULL);
    require(spill);
    until_test_ends(spill, destroy_spill);
    tarn_parcel added = tarn_parcel_defaults();
    assert_ok(tarn_bottle_get_contents(cup, &added));
    added.volume = (float)(flow / 60);
    move(cup, point3(-0.062f, -0.0127f, 0), 60);
    for (int i = 0; i < 180; i++) {
        assert_ok(tarn_bottle_fill(cup, &added));
        assert_ok(tarn_bottle_step(cup, 1.0 / 60));
        assert_ok(tarn_spill_step(spill, &cup, 1, 1.0 / 60));
    }
    return spill;
}

/* Its section is the flow over the speed of its fall. */
TEST(a_jet_is_drawn_as_wide_as_its_flow_says_and_casts_a_shadow_as_wide)
{
    const double flow = 4e-5;
    tarn_spill *spill = pour(flow, -1);
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    for (int i = 1; i <= 3; i++) {
        double depth = 0.12 * i;
        tarn_view view = view_at(frame, point3(0, (float)-depth, 0), GLMS_XUP, 0.008f);
        clear_target(frame, (const float[4]){0}, 1);
        assert_ok(tarn_spill_draw(spill, TARN_SPILL_INSIDE, NULL, &view));
        assert_true(grid_sum(read_target(frame)) == 0);
        assert_ok(tarn_spill_draw(spill, TARN_SPILL_OUTSIDE, NULL, &view));
        grid seen = read_target(frame);
        double share = grid_sum(grid_channel(seen, 3)) / (SIDE * SIDE);
        assert_near(0.008 * share / sqrt(flow / (PI * sqrt(2 * G * depth))), 1, 0.06);
        assert_above(grid_sum(grid_channel(seen, 0)) / grid_sum(grid_channel(seen, 1)), 1.5);

        clear_target(frame, (const float[]){1, 1, 1, 1}, 1);
        assert_ok(tarn_spill_draw_shadow(spill, &view));
        grid shadow = grid_channel(read_target(frame), 1);
        double shaded = 0;
        EACH_CELL (shadow, x, y)
            shaded += (*at(shadow, x, y) < 0.5) / (double)(SIDE * SIDE);
        assert_near(shaded / share, 1, 0.01);
    }
    tarn_view view = view_of(frame);
    assert_refused(tarn_spill_draw(spill, (tarn_spill_part)2, NULL, &view), "part");
    assert_refused(tarn_spill_step(spill, NULL, 1, 0.01), "NULL");
    assert_int_equal(tarn_spill_read_falling(spill, NULL, 4), -1);
}

/* It lies 1.85 mm deep, as water does at a contact angle of 40 degrees. */
TEST(a_puddle_covers_its_volume_over_its_depth_and_tints_the_ground)
{
    tarn_spill *spill = pour(1e-5, -0.1f);
    for (int i = 0; i < 12; i++)
        assert_ok(tarn_spill_step(spill, NULL, 0, 1));
    assert_int_equal(tarn_spill_activity(spill), TARN_ASLEEP);
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_at(frame, point3(0, -0.1f, 0), GLMS_YUP, 0.2f);
    clear_target(frame, (const float[]){1, 1, 1, 1}, 1);
    assert_ok(tarn_spill_draw(spill, TARN_SPILL_OUTSIDE, NULL, &view));
    grid seen = read_target(frame);
    double area = 0;
    EACH_CELL (seen, x, y)
        area += (at(seen, x, y)[1] < 0.6) * pow(0.4 / SIDE, 2);
    assert_near(area * 0.00185 / tarn_spill_get_stats(spill).puddled, 1, 0.05);
    assert_above(at(seen, SIDE / 2, SIDE / 2)[0] / at(seen, SIDE / 2, SIDE / 2)[1], 4);
}

/* Tinted glass, seen down its axis: the floor alone, or the lid too. */
TEST(an_open_traced_vessel_has_no_lid)
{
    double passed[2];
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    for (int is_open = 0; is_open < 2; is_open++) {
        tarn_bottle_params params = plain_liquid(TARN_VESSEL_CYLINDER);
        params.style = TARN_BOTTLE_TRACED;
        params.fill = params.sun_strength = params.sky_strength = 0;
        params.glass_color[1] = 0.537f; /* a quarter, through two walls */
        params.open = is_open;
        tarn_bottle_inputs inputs = tarn_bottle_inputs_defaults();
        inputs.background = new_texture(grid_random(2, 2, 4, 1, 1, 0));
        tarn_view view = view_at(frame, GLMS_VEC3_ZERO, GLMS_YUP, 0.05f);
        clear_target(frame, (const float[4]){0}, 1);
        assert_ok(tarn_bottle_draw(new_bottle(&params), &inputs, &view));
        passed[is_open] = at(read_target(frame), SIDE / 2 + 9, SIDE / 2)[1];
    }
    assert_near(passed[1], 0.5 * pow(0.96, 2), 0.012);
    assert_near(passed[0], 0.25 * pow(0.96, 4), 0.012);
}

/* The share of the outer half of an upright flask's neck that is drawn as liquid. */
static double liquid_in_neck(tarn_bottle *flask, const target *frame, vec3s place)
{
    tarn_view view = view_at(frame, glms_vec3_add(place, point3(0, 0.135f, 0)), GLMS_ZUP, 0.014f);
    clear_target(frame, (const float[4]){0}, 1);
    assert_ok(tarn_bottle_draw(flask, NULL, &view));
    grid cover = grid_channel(read_target(frame), 3);
    double share = 0;
    EACH_CELL (cover, x, y)
        share += (*at(cover, x, y) > 0.9) / 256.0;
    return share;
}

/* The plane does reach the neck, but never for long enough. Held over, the neck fills. */
TEST(in_a_hard_shake_liquid_does_not_jump_into_the_neck)
{
    tarn_bottle_params params = plain_liquid(TARN_VESSEL_FLASK);
    params.style = TARN_BOTTLE_FLAT;
    params.radius = 0.05f;
    params.height = 0.15f;
    params.fill = 0.6f;
    params.glass_thickness = 0;
    tarn_bottle *flask = new_bottle(&params);
    target *frame = new_target(16, 16, GL_RGBA16F, 0);
    double most = 0;
    int reached = 0;
    for (int i = 0; i < 120; i++) {
        vec3s place = point3(0.05f * sinf((float)i * 0.35f), 0.02f * sinf((float)i * 0.5f), 0);
        move(flask, place, 0);
        assert_ok(tarn_bottle_step(flask, 1.0 / 60));
        grid plane = read_bottle(flask, TARN_BOTTLE_PLANE);
        reached += 0.135 * plane.values[1] - 0.014 * fabs(plane.values[0]) < plane.values[3];
        most = fmax(most, liquid_in_neck(flask, frame, place));
    }
    assert_above(reached, 5);
    assert_below(most, 0.05);

    params.gravity[1] = 9.81f;
    assert_ok(tarn_bottle_set_params(flask, &params));
    for (int i = 0; i < 180; i++) {
        move(flask, GLMS_VEC3_ZERO, 0);
        assert_ok(tarn_bottle_step(flask, 1.0 / 60));
    }
    assert_above(liquid_in_neck(flask, frame, GLMS_VEC3_ZERO), 0.99);
}

GL_TEST_MAIN(GL_TEST(a_jet_is_drawn_as_wide_as_its_flow_says_and_casts_a_shadow_as_wide),
             GL_TEST(a_puddle_covers_its_volume_over_its_depth_and_tints_the_ground),
             GL_TEST(an_open_traced_vessel_has_no_lid),
             GL_TEST(in_a_hard_shake_liquid_does_not_jump_into_the_neck))
