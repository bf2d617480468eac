/* The water's light, against the formulas. */
#include "support/target.h"

#define SIDE 33 /* odd, so that one pixel looks straight ahead */

static GLuint flat_color(float red, float green, float blue)
{
    return new_texture(grid_from_floats((const float[]){red, green, blue, 1}, 1, 1, 4));
}

static tarn_view view_at_incidence(const target *frame, double degrees)
{
    tarn_view view = view_of(frame);
    float angle = to_radians((float)degrees);
    look_at(&view, (vec3s){{1, 2 * cosf(angle), -0.5f + 2 * sinf(angle)}}, (vec3s){{1, 0, -0.5f}},
            10);
    return view;
}

static const double *middle_pixel(tarn_water *water, const tarn_water_inputs *inputs,
                                  double degrees)
{
    target *frame = new_target(SIDE, SIDE, GL_RGBA32F, 0);
    tarn_view view = view_at_incidence(frame, degrees);
    assert_ok(tarn_water_draw(water, inputs, &view));
    return at(read_target(frame), SIDE / 2, SIDE / 2);
}

/* Unpolarised, from air into an index of 1.333: the angle, the refracted angle, the reflectance. */
static const double FRESNEL[][3] = {{0, 0, 0.020373},        {30, 22.0301, 0.021436},
                                    {45, 32.0367, 0.027898}, {60, 40.5176, 0.059691},
                                    {75, 46.4377, 0.212378}, {85, 48.3599, 0.583523}};

TEST(fresnel_blends_the_two_views_in_every_mode)
{
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.reflection = flat_color(1, 0, 0);
    inputs.refraction = flat_color(0, 1, 0);
    for (int mode = 0; mode < 3; mode++) {
        tarn_water_params params = bare_water();
        params.mode = mode;
        memcpy(params.horizon_color, (const float[]){0, 0, 1}, sizeof params.horizon_color);
        tarn_water *water = new_water(&params);
        for (int i = 0; i < COUNT_OF(FRESNEL); i++) {
            const double *pixel = middle_pixel(water, &inputs, FRESNEL[i][0]);
            assert_near(pixel[mode == TARN_WATER_SIMPLE ? 2 : 0] / FRESNEL[i][2], 1, 2e-4);
            assert_near(pixel[1], mode == TARN_WATER_REFRACTIVE ? 1 - FRESNEL[i][2] : 0, 1e-4);
        }
    }
}

TEST(absorption_follows_beer_and_lambert_along_the_refracted_path)
{
    tarn_water_params params = bare_water();
    memcpy(params.absorption, tarn_water_defaults().absorption, sizeof params.absorption);
    params.depth = 3;
    tarn_water *water = new_water(&params);
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.reflection = flat_color(0, 0, 0);
    inputs.refraction = flat_color(1, 1, 1);
    static const double PURE_WATER[] = {0.340, 0.0565, 0.00922};
    for (int i = 0; i < 4; i++) {
        const double *pixel = middle_pixel(water, &inputs, FRESNEL[i][0]);
        for (int channel = 0; channel < 3; channel++)
            assert_near(pixel[channel],
                        (1 - FRESNEL[i][2]) *
                            exp(-PURE_WATER[channel] * 3 / cos(FRESNEL[i][1] * PI / 180)),
                        1e-4);
    }
}

/* The refraction's picture is a ramp, of which flat water must show what lies straight behind it.
 */
TEST(with_no_depth_the_librarys_camera_still_lines_up)
{
    tarn_water_params params = bare_water();
    tarn_water *water = new_water(&params);
    tarn_view view = view_at_incidence(new_target(SIDE, SIDE, GL_RGBA8, 0), 60);
    tarn_water_camera below;
    assert_ok(tarn_water_get_cameras(water, &view, NULL, &below));
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.reflection = flat_color(0, 0, 0);
    inputs.refraction = new_texture(grid_from_floats((const float[]){0, 2}, 1, 2, 1));
    memcpy(inputs.refraction_matrix, below.matrix, sizeof below.matrix);
    assert_near(middle_pixel(water, &inputs, 60)[0], 1 - FRESNEL[3][2], 0.01);
}

TEST(a_tilt_shifts_the_two_lookups_in_opposite_directions)
{
    tarn_water_params params = bare_water();
    params.bump_strength = 0.5f;
    tarn_water *water = new_water(&params);
    assert_ok(tarn_water_set_normal_map(water, flat_color(0.52f, 0.5f, 1), 1, 1));
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.reflection = new_texture(grid_from_floats((const float[]){0, 0, 2, 0}, 2, 1, 2));
    inputs.refraction = new_texture(grid_from_floats((const float[]){0, 0, 0, 2}, 2, 1, 2));
    const double *pixel = middle_pixel(water, &inputs, 0);
    /* Each ramp is 1 in the middle. */
    assert_above(pixel[0] - FRESNEL[0][2], 0.004);
    assert_below(pixel[1] - (1 - FRESNEL[0][2]), -0.01);
}

/* From straight above, in parallel: a green floor half a metre down, and a red post in front. */
TEST(a_post_in_front_leaves_no_halo_and_hides_the_water)
{
    for (int reversed = 0; reversed < 2; reversed++) {
        target *scene_copy = new_target(64, 64, GL_RGBA16F, 0);
        target *frame = new_target(64, 64, GL_RGBA16F, 0);
        const char *body = "void main() { bool post = abs(uv.x - 0.5) < 0.1; color = vec4(post, "
                           "!post, 0, 1); float depth = post ? 0.2 : 0.75;"
                           "gl_FragDepth = REVERSED ? 1.0 - depth : depth; }";
        host_pass(scene_copy, reversed ? "#define REVERSED true\n" : "#define REVERSED false\n",
                  body, 0, 0);
        host_pass(frame, reversed ? "#define REVERSED true\n" : "#define REVERSED false\n", body, 0,
                  0);
        tarn_view view = view_of(frame);
        view.reversed_depth = view.zero_to_one = reversed;
        look_at(&view, (vec3s){{1, 1, -0.5f}}, (vec3s){{1, 0, -0.5f}}, 10);
        matrix_store(glms_mat4_mul(matrix_of_depth(reversed ? -0.5f : 1, reversed ? 0.5f : 0),
                                   glms_ortho(-0.4f, 0.4f, -0.4f, 0.4f, 0, 2)),
                     view.projection);

        tarn_water_params params = bare_water();
        params.bump_strength = 0.6f;
        params.absorption[1] = 1;
        tarn_water_inputs inputs = tarn_water_inputs_defaults();
        inputs.reflection = flat_color(0, 0, 0);
        inputs.refraction = scene_copy->color;
        inputs.refraction_depth = scene_copy->depth;
        assert_ok(tarn_water_draw(new_water(&params), &inputs, &view));
        grid pixels = read_target(frame);
        EACH_CELL (pixels, x, y) {
            bool post = x >= 26 && x < 38;
            assert_near(at(pixels, x, y)[0], post, 0);
            assert_near(at(pixels, x, y)[1], post ? 0 : 0.98 * exp(-0.5), 0.01);
        }
    }
}

static grid caustics_of(tarn_water_params params, double seconds, GLuint dye, bool drop)
{
    params.caustics = 1;
    tarn_water *water = new_water(&params);
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    tarn_drop stone = tarn_drop_defaults();
    stone.position[0] = stone.position[1] = 0.5f;
    inputs.dye = dye;
    assert_ok(drop ? tarn_water_drop(water, &stone) : TARN_OK);
    assert_ok(tarn_water_set_time(water, seconds));
    assert_ok(tarn_water_step(water, NULL, 0.5));
    assert_ok(tarn_water_draw_caustics(water, &inputs));
    return read_water(water, TARN_WATER_CAUSTICS);
}

static tarn_water_params small_pool(void)
{
    tarn_water_params params = tarn_water_defaults();
    params.size[0] = 1;
    params.grid[0] = params.grid[1] = 128;
    params.caustics_grid[0] = params.caustics_grid[1] = 192;
    return params;
}

static double spread_of(grid light)
{
    return sqrt(pow(grid_rms(light), 2) - pow(grid_sum(light) / (double)grid_count(light), 2));
}

/* At one instant the total is out by about 1% either way: light crosses the edges, and a bright
 * sliver may cover a texel's centre or miss it. So this takes the mean of several. */
TEST(caustics_conserve_light_and_flat_water_gives_even_light)
{
    enum {
        INSTANTS = 8
    };
    tarn_water_params params = small_pool();
    for (int i = 1; i <= 3; i++) {
        params.bump_strength = 0.15f * (float)i;
        double mean = 0;
        for (int instant = 0; instant < INSTANTS; instant++) {
            grid light = caustics_of(params, 3 * instant, 0, true);
            mean += grid_sum(light) / (double)grid_count(light) / INSTANTS;
            assert_above(spread_of(light), 0.3);
        }
        print_message("caustics, bumps of %g: mean %.4f\n", params.bump_strength, mean);
        assert_near(mean, 1, 0.015);
    }
    params.bump_strength = 0;
    assert_below(grid_distance(caustics_of(params, 0, 0, false), grid_random(192, 192, 3, 1, 1, 0)),
                 0.005);
}

TEST(dye_filters_the_light_that_reaches_the_floor_and_the_eye)
{
    tarn_water_params params = small_pool();
    params.bump_strength = 0;
    GLuint red = flat_color(1, 0, 0);
    const double *shadow = at(caustics_of(params, 0, red, false), 90, 90);
    assert_above(shadow[0], 2.5 * shadow[1]);

    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.reflection = flat_color(0, 0, 0);
    inputs.refraction = flat_color(0.5f, 0.5f, 0.5f);
    inputs.dye = red;
    params = bare_water();
    const double *absorbed = middle_pixel(new_water(&params), &inputs, 0);
    assert_below(absorbed[1], 0.03);
    assert_above(absorbed[0], 0.8);

    params.dye_mode = TARN_DYE_ADD;
    params.dye_strength = 0.25f;
    const double *added = middle_pixel(new_water(&params), &inputs, 0);
    assert_near(added[0] - added[1], 0.25, 1e-5);
    params.dye_offset[0] = 0.6f;
    assert_near(middle_pixel(new_water(&params), &inputs, 0)[0], added[1], 1e-5);
}

static double change_between(grid a, grid b)
{
    double sum = 0;
    for (size_t i = 0; i < grid_count(a); i++)
        sum += fabs(b.values[i] - a.values[i]);
    return sum;
}

TEST(after_thirty_days_the_surface_is_as_smooth_and_lively)
{
    const double month = 30 * 86400.0;
    tarn_water_params params = small_pool();
    params.ripples = 0;
    grid early = caustics_of(params, 0, 0, false);
    grid late = caustics_of(params, month + 1, 0, false);
    assert_near(spread_of(late) / spread_of(early), 1, 0.1);
    assert_near(change_between(late, caustics_of(params, month + 1 + 1 / 60.0, 0, false)) /
                    change_between(early, caustics_of(params, 1 / 60.0, 0, false)),
                1, 0.18);
}

TEST(bumps_in_a_flow_do_not_pulse)
{
    tarn_water_params params = small_pool();
    params.ripples = 0;
    params.size[0] = params.size[1] = 3;
    params.bump_strength = 0.05f;
    tarn_water *water = new_water(&params);
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.velocity = new_texture(grid_random(3, 3, 2, 2, 2, 0));
    double spreads[8];
    for (int i = 0; i < 8; i++) {
        assert_ok(tarn_water_set_time(water, 0.2 * i));
        assert_ok(tarn_water_draw_caustics(water, &inputs));
        spreads[i] = spread_of(read_water(water, TARN_WATER_CAUSTICS));
        assert_near(spreads[i] / spreads[0], 1, 0.03);
    }
}

static float clip_depth(const tarn_water_camera *camera, const tarn_view *view, float height)
{
    vec4s clip =
        glms_mat4_mulv(glms_mat4_mul(matrix_load(camera->projection), matrix_load(camera->view)),
                       (vec4s){{1.1f, height, -0.4f, 1}});
    float depth = clip.z / clip.w;
    return view->reversed_depth ? 1 - 2 * depth : depth;
}

TEST(each_camera_clips_the_other_side_and_a_pick_finds_the_point)
{
    tarn_water_params params = bare_water();
    params.origin[1] = 0.3f;
    tarn_water *water = new_water(&params);
    for (int reversed = 0; reversed < 2; reversed++) {
        tarn_view view = view_at_incidence(new_target(SIDE, SIDE, GL_RGBA8, 0), 45);
        view.reversed_depth = view.zero_to_one = reversed;
        if (reversed)
            matrix_store(glms_mat4_mul(matrix_of_depth(-0.5f, 0.5f), matrix_load(view.projection)),
                         view.projection);
        tarn_water_camera above;
        tarn_water_camera below;
        assert_ok(tarn_water_get_cameras(water, &view, &above, &below));
        assert_between(clip_depth(&above, &view, 0.4f), -1, 1);
        assert_below(clip_depth(&above, &view, 0.2f), -1);
        assert_between(clip_depth(&below, &view, 0.2f), -1, 1);
        assert_below(clip_depth(&below, &view, 0.4f), -1);

        float point[2];
        require(tarn_water_pick(water, &view, (const float[]){0.5f, 0.5f}, point));
        assert_below(hypot(point[0] - 1.0, point[1] - 0.2), 1e-5);
    }
}

GL_TEST_MAIN(GL_TEST(fresnel_blends_the_two_views_in_every_mode),
             GL_TEST(absorption_follows_beer_and_lambert_along_the_refracted_path),
             GL_TEST(with_no_depth_the_librarys_camera_still_lines_up),
             GL_TEST(a_tilt_shifts_the_two_lookups_in_opposite_directions),
             GL_TEST(a_post_in_front_leaves_no_halo_and_hides_the_water),
             GL_TEST(caustics_conserve_light_and_flat_water_gives_even_light),
             GL_TEST(dye_filters_the_light_that_reaches_the_floor_and_the_eye),
             GL_TEST(after_thirty_days_the_surface_is_as_smooth_and_lively),
             GL_TEST(bumps_in_a_flow_do_not_pulse),
             GL_TEST(each_camera_clips_the_other_side_and_a_pick_finds_the_point))
