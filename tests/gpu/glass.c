/* Bottles as lenses, against the formulas. */
#include "gpu/environments.h"

#define SIDE 65 /* odd, so that one pixel looks straight ahead */

static double spot(vec3s direction)
{
    return exp(-glms_vec3_distance2(direction, glms_vec3_normalize(point3(-0.3f, 0.3f, -1))) /
               0.01);
}

/* A ball turns a ray that meets it at an angle i by 2 (i - r), toward its axis. */
TEST(a_round_flask_is_a_ball_lens_and_inverts_the_world)
{
    light_with(spot);
    tarn_bottle_params params = tarn_bottle_defaults();
    params.shape = TARN_VESSEL_SPHERE;
    params.radius = 0.5f;
    params.fill = 1;
    params.glass_thickness = params.turbidity = params.rim_strength = params.highlight = 0;
    params.body_color[0] = params.body_color[1] = params.body_color[2] = 1;
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    matrix_store(glms_lookat(point3(0, 0.5f, 2), point3(0, 0.5f, 0), GLMS_YUP), view.view);
    matrix_store(glms_ortho(-0.5f, 0.5f, -0.5f, 0.5f, 0, 4), view.projection);
    tarn_bottle_inputs inputs = tarn_bottle_inputs_defaults();
    inputs.background = new_texture(grid_make(1, 1, 4));
    assert_ok(tarn_bottle_draw(new_bottle(&params), &inputs, &view));

    grid seen = grid_channel(read_target(frame), 1);
    double middle[2] = {0};
    double half = grid_largest(seen) / 2;
    EACH_CELL (seen, x, y)
        *at(seen, x, y) = fmax(*at(seen, x, y) - half, 0);
    EACH_CELL (seen, x, y) {
        middle[0] += *at(seen, x, y) * ((2.0 * x + 1) / SIDE - 1) / grid_sum(seen);
        middle[1] += *at(seen, x, y) * ((2.0 * y + 1) / SIDE - 1) / grid_sum(seen);
    }
    double sine = hypot(middle[0], middle[1]);
    assert_near(atan2(middle[1], middle[0]), -PI / 4, 0.03);
    assert_near(2 * (asin(sine) - asin(sine / params.refractive_index)), atan(0.3 * sqrt(2)), 0.02);
}

/* The share of the light on a ball of radius 0.52 that lands within a metre of its axis, on a floor
 * `beyond` its centre. Fresnel's equations take their part at each face. */
static double light_through_ball(double beyond)
{
    double sum = 0;
    for (int ring = 0; ring < 200; ring++) {
        double in = asin(sqrt((ring + 0.5) / 200));
        double out = asin(sin(in) / 1.5);
        double reflected =
            (pow(sin(in - out) / sin(in + out), 2) + pow(tan(in - out) / tan(in + out), 2)) / 2;
        double turn = 2 * (in - out);
        double landing = 0.52 * sin(in - turn) - tan(turn) * (beyond - 0.52 * cos(in - turn));
        sum += (turn < PI / 2 && fabs(landing) < 1) * pow(1 - reflected, 2) / 200;
    }
    return sum;
}

/* A ball of index n and radius r has its focus n r / (2 (n - 1)) from its centre. */
TEST(a_traced_ball_focuses_the_sun_where_a_lens_should_and_keeps_its_light)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.style = TARN_BOTTLE_TRACED;
    params.shape = TARN_VESSEL_SPHERE;
    params.radius = 0.5f;
    params.glass_thickness = 0.02f;
    params.refractive_index = 1.5f;
    params.fill = 1;
    params.turbidity = params.meniscus = 0;
    for (int i = 0; i < 3; i++)
        params.body_color[i] = params.glass_color[i] = 1;
    tarn_bottle *ball = new_bottle(&params);
    target *map = new_target(4 * SIDE, 4 * SIDE, GL_RGBA32F, 0);
    tarn_view view = view_of(map);
    matrix_store(glms_lookat(point3(0, 3, 0), GLMS_VEC3_ZERO, GLMS_ZUP), view.view);
    matrix_store(glms_ortho(-1, 1, -1, 1, 0, 6), view.projection);

    double brightest = 0;
    double focus = 0;
    for (int i = 0; i < 9; i++) {
        float beyond = 0.55f + 0.05f * (float)i;
        clear_target(map, (const float[]){1, 1, 1, 1}, 1);
        assert_ok(tarn_bottle_draw_caustics(ball, &view, 0.5f - beyond));
        grid light = grid_channel(read_target(map), 1);
        focus = *at(light, 2 * SIDE, 2 * SIDE) > brightest ? beyond : focus;
        brightest = fmax(brightest, *at(light, 2 * SIDE, 2 * SIDE));
        if (i == 0)
            assert_near(1 - (1 - grid_sum(light) / (16 * SIDE * SIDE)) * 4 / (PI * 0.52 * 0.52),
                        light_through_ball(beyond), 0.008);
    }
    /* Spherical aberration brings the brightest point a little nearer than the paraxial 0.78 m. */
    assert_near(focus, 0.73, 0.051);
    /* Exact rays, gathered by the photons' kernel, give 473. */
    assert_near(brightest, 473, 10);
    assert_refused(tarn_bottle_draw_caustics(ball, &view, NAN), "floor's height");
}

/* An empty shell turns a ray outward, by 2 (i - r) at its outer face less that at its inner one. */
TEST(empty_traced_glass_bends_the_world_as_a_shell_does)
{
    light_with(ramp_along_x);
    tarn_bottle_params params = tarn_bottle_defaults();
    params.style = TARN_BOTTLE_TRACED;
    params.shape = TARN_VESSEL_SPHERE;
    params.radius = 0.4f;
    params.glass_thickness = 0.1f;
    params.fill = params.highlight = 0;
    params.glass_color[0] = params.glass_color[1] = params.glass_color[2] = 1;
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    matrix_store(glms_lookat(point3(0, 0.4f, 2), point3(0, 0.4f, 0), GLMS_YUP), view.view);
    matrix_store(glms_ortho(-0.5f, 0.5f, -0.5f, 0.5f, 0, 4), view.projection);
    assert_ok(tarn_bottle_draw(new_bottle(&params), NULL, &view));
    grid seen = grid_channel(read_target(frame), 1);
    double offset = 20.0 / SIDE;
    double turn =
        2 * (asin(offset / 0.4) - asin(offset / 0.6) - asin(offset / 0.5) + asin(offset / 0.75));
    /* Four faces let about 0.84 of the ramp through. */
    assert_near((*at(seen, 52, 32) - *at(seen, 12, 32)) / 2, 0.84 * 0.8 * sin(turn), 0.005);
    assert_near(*at(seen, 32, 52), 1, 0.006);
}

static double contrast_across(grid seen)
{
    double most = 0;
    for (int x = 24; x < 40; x++)
        most = fmax(most, fabs(*at(seen, x + 1, 32) - *at(seen, x, 32)));
    return most;
}

TEST(defocus_blurs_what_is_behind_glass_and_edge_rays_change_only_its_outline)
{
    light_with(ramp_along_x);
    tarn_bottle_params params = tarn_bottle_defaults();
    params.style = TARN_BOTTLE_TRACED;
    params.shape = TARN_VESSEL_SPHERE;
    params.radius = 0.4f;
    params.fill = params.highlight = 0;
    tarn_bottle *bottle = new_bottle(&params);
    /* It is far darker than the environment, so that it is taken for things in front of that. */
    target *halves = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    host_pass(halves, "", "void main() { color = vec4(0.2 * step(0.5, uv.x)); }", 0, 0);
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    matrix_store(glms_lookat(point3(0, 0.4f, 2), point3(0, 0.4f, 0), GLMS_YUP), view.view);
    matrix_store(glms_ortho(-0.5f, 0.5f, -0.5f, 0.5f, 0, 4), view.projection);

    tarn_bottle_inputs inputs = tarn_bottle_inputs_defaults();
    inputs.background = halves->color;
    grid seen[3];
    for (int i = 0; i < COUNT_OF(seen); i++) {
        inputs.edge_rays = i == 1 ? 8 : 1;
        inputs.defocus = i == 2 ? 0.08f : 0;
        assert_ok(tarn_bottle_draw(bottle, &inputs, &view));
        seen[i] = grid_channel(read_target(frame), 1);
    }
    assert_above(contrast_across(seen[0]), 0.2 * 0.7);
    assert_near(contrast_across(seen[1]), contrast_across(seen[0]), 0);
    assert_above(grid_distance(seen[0], seen[1]), 0.1);
    assert_below(contrast_across(seen[2]), 0.2 * 0.23);
    inputs.edge_rays = 0;
    assert_refused(tarn_bottle_draw(bottle, &inputs, &view), "edge_rays");
}

/* The mean light on the lower and the upper part of a half-full ball, under the plain sky. */
static void light_on_glass(float wear, float condensation, double parts[2])
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.style = TARN_BOTTLE_TRACED;
    params.shape = TARN_VESSEL_SPHERE;
    params.radius = 0.15f;
    params.fill = 0.5f;
    params.turbidity = params.highlight = 0;
    params.wear = wear;
    params.condensation = condensation;
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    matrix_store(glms_lookat(point3(0, 0.15f, 2), point3(0, 0.15f, 0), GLMS_YUP), view.view);
    matrix_store(glms_ortho(-0.18f, 0.18f, -0.18f, 0.18f, 0, 4), view.projection);
    assert_ok(tarn_bottle_draw(new_bottle(&params), NULL, &view));
    grid seen = grid_channel(read_target(frame), 1);
    parts[0] = parts[1] = 0;
    EACH_CELL (seen, x, y) {
        if (abs(x - SIDE / 2) < 12 && abs(abs(y - SIDE / 2) - 14) < 6)
            parts[y > SIDE / 2] += *at(seen, x, y) / (23 * 11);
    }
}

TEST(condensation_mists_only_the_glass_round_the_liquid_and_dust_scatters_light)
{
    double clean[2];
    double cold[2];
    double worn[2];
    light_on_glass(0, 0, clean);
    light_on_glass(0, 1, cold);
    light_on_glass(4, 0, worn);
    assert_near(cold[1], clean[1], 0);
    assert_between(cold[0] - clean[0], 0.055, 0.075);
    assert_between(worn[0] - clean[0], 0.003, 0.005);
}

GL_TEST_MAIN(GL_TEST(condensation_mists_only_the_glass_round_the_liquid_and_dust_scatters_light),
             GL_TEST(a_round_flask_is_a_ball_lens_and_inverts_the_world),
             GL_TEST(a_traced_ball_focuses_the_sun_where_a_lens_should_and_keeps_its_light),
             GL_TEST(empty_traced_glass_bends_the_world_as_a_shell_does),
             GL_TEST(defocus_blurs_what_is_behind_glass_and_edge_rays_change_only_its_outline))
