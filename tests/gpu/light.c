/* The environment, the lamps, a host's shadows and the view from under water, against the formulas.
 */
#include "support/target.h"

#include <tarn/light.h>

#define SIDE 65 /* odd, so that one pixel looks straight ahead */
#define WIDTH 128

typedef double radiance_function(vec3s direction);

static grid panorama_of(radiance_function *radiance)
{
    grid picture = grid_make(WIDTH, WIDTH / 2, 4);
    EACH_CELL (picture, x, y) {
        float heading = 2 * (float)PI * (((float)x + 0.5f) / WIDTH - 0.5f);
        float elevation = (float)PI * (2 * ((float)y + 0.5f) / WIDTH - 0.5f);
        vec3s direction = point3(cosf(elevation) * sinf(heading), sinf(elevation),
                                 -cosf(elevation) * cosf(heading));
        for (int i = 0; i < 4; i++)
            at(picture, x, y)[i] = radiance(direction);
    }
    return picture;
}

static void release(void *environment)
{
    tarn_environment_destroy(environment);
}

/* It is the context's. With no picture it is the sky. */
static tarn_environment *light_with(radiance_function *radiance)
{
    tarn_environment_params params = tarn_environment_defaults();
    params.resolution = 128;
    tarn_environment *environment =
        until_test_ends(tarn_environment_create(fixture.context, &params, NULL), release);
    require(environment);
    tarn_panorama panorama = tarn_panorama_defaults();
    panorama.texture = radiance ? new_texture(panorama_of(radiance)) : 0;
    panorama.size[0] = WIDTH;
    panorama.size[1] = WIDTH / 2;
    assert_ok(tarn_environment_set_panorama(environment, &panorama));
    assert_ok(tarn_context_set_environment(fixture.context, environment));
    return environment;
}

static double white(vec3s direction)
{
    return 1 + 0 * direction.x;
}

static double ramp(vec3s direction)
{
    return 1 + 0.8 * direction.x;
}

static const vec3s SUN = {{0.48f, 0.6f, -0.64f}};

/* A Gaussian 0.035 radians wide, which gives white 3. */
static double sunny(vec3s direction)
{
    return 0.5 + 3 / square(0.035f) * expf(-glms_vec3_distance2(direction, SUN) / square(0.035f));
}

static double broken(vec3s direction)
{
    return direction.y > 0 ? 1 : direction.x > 0 ? NAN : -5;
}

/* Of directions round the horizon. */
static grid sampled(const tarn_environment *environment, const char *call)
{
    char body[256];
    snprintf(body, sizeof body,
             "void main() { vec3 d = vec3(cos(6.2831853 * uv.x), 0.0, sin(6.2831853 * uv.x)); "
             "color = vec4(%s, 1.0); }",
             call);
    target *frame = new_target(16, 8, GL_RGBA32F, 0);
    host_pass(frame, tarn_environment_glsl(), body, tarn_environment_texture(environment), 0);
    return grid_channel(read_target(frame), 0);
}

static grid drawn_water(tarn_water *water, vec3s eye, vec3s point, float field_of_view)
{
    target *frame = new_target(SIDE, SIDE, GL_RGBA32F, 0);
    tarn_view view = view_of(frame);
    look_at(&view, eye, point, field_of_view);
    assert_ok(tarn_water_draw(water, NULL, &view));
    return grid_channel(read_target(frame), 1);
}

static tarn_water_params mirror_water(void)
{
    tarn_water_params params = bare_water();
    params.mode = TARN_WATER_REFLECTIVE;
    params.size[0] = params.size[1] = 20;
    params.origin[0] = -10;
    params.origin[2] = 10;
    params.depth = 2;
    return params;
}

TEST(a_white_world_gives_back_no_more_light_than_it_gave)
{
    tarn_environment *environment = light_with(white);
    tarn_daylight day = tarn_environment_daylight(environment);
    assert_near(day.sun[1], 0, 0);
    assert_near(day.sky[1], 1, 0.004);
    assert_below(grid_largest(sampled(environment,
                                      "tarn_environment_radiance(first, d, uv.y * uv.y) - 1.0")),
                 0.005);

    tarn_water_params params = mirror_water();
    params.water_color[0] = params.water_color[1] = params.water_color[2] = 1;
    params.bump_strength = 0.5f;
    params.highlight = 1;
    grid seen = drawn_water(new_water(&params), point3(0, 1, 3), point3(0, 0, 0), 20);
    assert_near(grid_largest(seen), 1, 0.005);
    assert_near(grid_sum(seen) / (SIDE * SIDE), 1, 0.005);
}

TEST(irradiance_is_the_cosine_weighted_mean_and_a_turn_turns_it)
{
    tarn_environment *environment = light_with(ramp);
    tarn_environment_params params = tarn_environment_defaults();
    assert_ok(tarn_environment_get_params(environment, &params));
    for (int turned = 0; turned < 2; turned++) {
        grid sharp = sampled(environment, "tarn_environment_radiance(first, d, 0.0)");
        grid diffuse = sampled(environment, "tarn_environment_irradiance(first, d)");
        for (int x = 0; x < 16; x++) {
            double angle = 2 * PI * (x + 0.5) / 16;
            double along = turned ? -sin(angle) : cos(angle);
            assert_near(*at(sharp, x, 0) / params.strength, 1 + 0.8 * along, 0.01);
            assert_near(*at(diffuse, x, 0) / params.strength, 1 + 0.8 * along * 2 / 3, 0.03);
        }
        params.rotation_degrees = 90;
        params.strength = 2;
        assert_ok(tarn_environment_set_params(environment, &params));
    }
}

TEST(the_sun_is_found_in_a_picture_and_taken_out_of_its_sky)
{
    tarn_environment *environment = light_with(sunny);
    tarn_daylight day = tarn_environment_daylight(environment);
    assert_below(glms_vec3_distance(vector_load(day.sun_direction), SUN), 0.003);
    assert_near(day.sun[1], 3, 0.1);
    assert_near(day.sky[1] + day.sun[1] * SUN.y, 0.5 + 3 * SUN.y, 0.03);

    environment = light_with(broken);
    assert_near(tarn_environment_daylight(environment).sky[1], 1, 0.02);
    assert_near(*at(sampled(environment, "tarn_environment_irradiance(first, d)"), 3, 0), 0.5,
                0.03);
}

TEST(the_skys_sun_keeps_time_and_reddens_as_it_sets)
{
    tarn_environment *environment = light_with(NULL);
    tarn_environment_params params = tarn_environment_defaults();
    assert_ok(tarn_environment_get_params(environment, &params));
    tarn_daylight days[3];
    for (int i = 0; i < 3; i++) {
        params.time_of_day = (const float[]){12, 18.6f, 24}[i];
        assert_ok(tarn_environment_set_params(environment, &params));
        days[i] = tarn_environment_daylight(environment);
    }
    assert_near(days[0].sun_direction[1], cosf(to_radians(45 - 14)), 1e-4);
    assert_near(days[0].sun_direction[2], -sinf(to_radians(45 - 14)), 1e-4);
    assert_above(days[0].sky[2], 1.2 * days[0].sky[0]);
    assert_above(days[1].sun_direction[0], 0.9);
    assert_above(days[1].sun[0], 5 * days[1].sun[2]);
    assert_near(days[2].sun[0], 0, 0);
    assert_between(days[2].sky[2], 0.03, 0.06);
}

TEST(snells_window_has_a_half_angle_of_48_6_degrees)
{
    light_with(white);
    tarn_water_params params = mirror_water();
    params.underwater = 1;
    tarn_water *water = new_water(&params);
    assert_near(
        *at(drawn_water(water, point3(0, -1, 0), point3(0, 0, -0.01f), 10), SIDE / 2, SIDE / 2),
        1 - 0.0204, 0.005);
    grid seen = drawn_water(water, point3(0, -1, 0), point3(0, 0, -tanf(to_radians(48))), 4);
    int edge = 0;
    while (edge < SIDE && *at(seen, SIDE / 2, edge) == 0)
        edge++;
    assert_near(48 + (SIDE / 2.0 - edge) * 4 / SIDE, 48.6, 0.06);
}

TEST(under_water_light_fades_by_beer_and_lambert_up_to_a_level_waterline)
{
    tarn_water_params params = mirror_water();
    params.absorption[1] = 0.3f;
    tarn_water *water = new_water(&params);
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    assert_refused(tarn_water_draw_underwater(water, NULL, &view), "water.underwater is off");
    params.underwater = 1;
    assert_ok(tarn_water_set_params(water, &params));

    look_at(&view, point3(0, 0, 0), point3(0, 0, -1), 90);
    matrix_store(glms_perspective((float)PI / 2, 1, 0.01f, 100), view.projection);
    clear_target(frame, (const float[]){1, 1, 1, 1}, 1);
    assert_ok(tarn_water_draw_underwater(water, NULL, &view));
    grid seen = grid_channel(read_target(frame), 1);
    double drop = 1 - 1.0 / SIDE;
    assert_near(*at(seen, SIDE / 2, 0), exp(-0.3 * 1.99 * hypot(1, drop) / drop), 0.003);
    for (int x = 0; x < SIDE; x++) {
        assert_near(*at(seen, x, SIDE / 2 + 4), 1, 0);
        assert_below(*at(seen, x, SIDE / 2 - 1), 0.01);
    }
}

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
    assert_above(brightest, 500);
    assert_refused(tarn_bottle_draw_caustics(ball, &view, NAN), "floor's height");
}

/* An empty shell turns a ray outward, by 2 (i - r) at its outer face less that at its inner one. */
TEST(empty_traced_glass_bends_the_world_as_a_shell_does)
{
    light_with(ramp);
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

/* Each glint is far smaller than a pixel here, so it would come and go if it were not widened. */
TEST(glints_keep_their_light_as_the_view_slides_across_a_pixel)
{
    tarn_water_params params = mirror_water();
    params.mode = TARN_WATER_SIMPLE;
    params.bump_strength = 0.15f;
    params.highlight = params.sun_strength = params.sun_color[1] = 1;
    params.sky_strength = params.horizon_color[1] = 0;
    memcpy(params.sun_direction, GLMS_YUP.raw, sizeof params.sun_direction);
    tarn_water *water = new_water(&params);
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    double least = INFINITY;
    double most = 0;
    for (int i = 0; i < 8; i++) {
        vec3s under = point3(1 + 0.9f / SIDE * (float)i / 8, 0, -0.5f);
        matrix_store(glms_lookat(glms_vec3_add(under, GLMS_YUP), under, GLMS_ZUP), view.view);
        matrix_store(glms_ortho(-0.45f, 0.45f, -0.45f, 0.45f, 0, 4), view.projection);
        assert_ok(tarn_water_draw(water, NULL, &view));
        double light = grid_sum(grid_channel(read_target(frame), 1));
        least = fmin(least, light);
        most = fmax(most, light);
    }
    assert_above(least, 500);
    assert_below(most / least, 1.025);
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
    light_with(ramp);
    tarn_bottle_params params = tarn_bottle_defaults();
    params.style = TARN_BOTTLE_TRACED;
    params.shape = TARN_VESSEL_SPHERE;
    params.radius = 0.4f;
    params.fill = params.highlight = 0;
    tarn_bottle *bottle = new_bottle(&params);
    target *halves = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    host_pass(halves, "", "void main() { color = vec4(step(0.5, uv.x)); }", 0, 0);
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
    assert_above(contrast_across(seen[0]), 0.7);
    assert_near(contrast_across(seen[1]), contrast_across(seen[0]), 0);
    assert_above(grid_distance(seen[0], seen[1]), 0.1);
    assert_below(contrast_across(seen[2]), 0.23);
    inputs.edge_rays = 0;
    assert_refused(tarn_bottle_draw(bottle, &inputs, &view), "edge_rays");
}

TEST(a_lamp_falls_off_as_the_square_and_a_shadow_map_hides_the_sun)
{
    tarn_water_params params = mirror_water();
    params.mode = TARN_WATER_SIMPLE;
    params.water_color[1] = params.sun_color[1] = params.sun_strength = 1;
    params.sky_strength = params.horizon_color[1] = 0;
    memcpy(params.sun_direction, GLMS_YUP.raw, sizeof params.sun_direction);
    tarn_water *water = new_water(&params);
    target *depths = new_target(16, 16, GL_RGBA8, 0);
    host_pass(depths, "",
              "void main() { color = vec4(0.0); gl_FragDepth = uv.x < 0.5 ? 0.25 : 0.75; }", 0, 0);
    tarn_shadow_map map = tarn_shadow_map_defaults();
    map.texture = depths->depth;
    matrix_store(glms_mat4_mul(glms_ortho(-2, 2, -2, 2, -1, 1),
                               glms_lookat(GLMS_VEC3_ZERO, point3(0, -1, 0), GLMS_ZUP)),
                 map.matrix);
    for (map.reversed_depth = 0; map.reversed_depth < 2; map.reversed_depth++) {
        assert_ok(tarn_context_set_shadow_map(fixture.context, &map));
        grid seen = drawn_water(water, point3(0, 5, 0.01f), GLMS_VEC3_ZERO, 20);
        assert_near(*at(seen, 4, 32), map.reversed_depth ? 0 : 0.98, 0.002);
        assert_near(*at(seen, 60, 32), map.reversed_depth ? 0.98 : 0, 0.002);
    }
    assert_ok(tarn_context_set_shadow_map(fixture.context, NULL));

    tarn_point_light lamps[2] = {tarn_point_light_defaults(), tarn_point_light_defaults()};
    lamps[1].position[1] = 2;
    assert_ok(tarn_context_set_point_lights(fixture.context, lamps, 2));
    assert_near(*at(drawn_water(water, point3(0, 5, 0.01f), GLMS_VEC3_ZERO, 20), 32, 32),
                0.98 * 2.25, 0.004);
    assert_ok(tarn_context_set_point_lights(fixture.context, NULL, 0));
}

TEST(bad_light_is_refused_by_name_and_changes_nothing)
{
    tarn_environment *environment = light_with(white);
    tarn_panorama panorama = tarn_panorama_defaults();
    panorama.texture = new_texture(grid_make(2, 1, 4));
    assert_refused(tarn_environment_set_panorama(environment, &panorama), "panorama.size is 0x0");
    tarn_environment_params params = tarn_environment_defaults();
    params.time_of_day = NAN;
    assert_refused(tarn_environment_set_params(environment, &params), "time_of_day");
    assert_refused(tarn_environment_draw(environment, 2, NULL), "the blur is 2");
    tarn_point_light lamps[TARN_MAX_POINT_LIGHTS + 1] = {0};
    assert_refused(tarn_context_set_point_lights(fixture.context, lamps, COUNT_OF(lamps)), "8");
    assert_near(tarn_environment_daylight(environment).sky[1], 1, 0.004);

    tarn_environment *gone = tarn_environment_create(fixture.context, NULL, NULL);
    assert_ok(tarn_context_set_environment(fixture.context, gone));
    tarn_environment_destroy(gone);
    tarn_water_params mirror = mirror_water();
    tarn_view view = view_of(new_target(SIDE, SIDE, GL_RGBA8, 0));
    assert_refused(tarn_water_draw(new_water(&mirror), NULL, &view),
                   "no reflection or environment");
}

GL_TEST_MAIN(GL_TEST(a_white_world_gives_back_no_more_light_than_it_gave),
             GL_TEST(irradiance_is_the_cosine_weighted_mean_and_a_turn_turns_it),
             GL_TEST(the_sun_is_found_in_a_picture_and_taken_out_of_its_sky),
             GL_TEST(the_skys_sun_keeps_time_and_reddens_as_it_sets),
             GL_TEST(snells_window_has_a_half_angle_of_48_6_degrees),
             GL_TEST(under_water_light_fades_by_beer_and_lambert_up_to_a_level_waterline),
             GL_TEST(a_round_flask_is_a_ball_lens_and_inverts_the_world),
             GL_TEST(a_traced_ball_focuses_the_sun_where_a_lens_should_and_keeps_its_light),
             GL_TEST(empty_traced_glass_bends_the_world_as_a_shell_does),
             GL_TEST(glints_keep_their_light_as_the_view_slides_across_a_pixel),
             GL_TEST(defocus_blurs_what_is_behind_glass_and_edge_rays_change_only_its_outline),
             GL_TEST(a_lamp_falls_off_as_the_square_and_a_shadow_map_hides_the_sun),
             GL_TEST(bad_light_is_refused_by_name_and_changes_nothing))
