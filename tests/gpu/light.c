/* The environment, the lamps, a host's shadows and the view from under water, against the formulas.
 */
#include "gpu/environments.h"

#define SIDE 65 /* odd, so that one pixel looks straight ahead */

static double white(vec3s direction)
{
    return 1 + 0 * direction.x;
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
    tarn_daylight day = tarn_environment_get_daylight(environment);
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
    tarn_environment *environment = light_with(ramp_along_x);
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

/* The mean cosine between the mirror's ray and those of Beckmann's facets, weighted by that cosine.
 * A share 1 - exp(-tan² / roughness²) of the facets is tilted by less than an angle. */
static double mean_cosine(double roughness)
{
    double sums[2] = {0};
    for (int i = 0; i < 1000; i++) {
        double cosine = fmax(cos(2 * atan(roughness * sqrt(-log((i + 0.5) / 1000)))), 0);
        sums[0] += cosine * cosine;
        sums[1] += cosine;
    }
    return sums[0] / sums[1];
}

TEST(a_rough_reflection_is_blurred_by_beckmanns_lobe)
{
    tarn_environment *environment = light_with(ramp_along_x);
    grid rough = sampled(environment, "tarn_environment_radiance(first, d, 0.64 * uv.y / 0.9375)");
    for (int y = 3; y < 8; y += 4) {
        double contrast = (*at(rough, 0, y) - *at(rough, 8, y)) / (1.6 * cos(PI / 16));
        assert_near(contrast, mean_cosine(0.64 * (y + 0.5) / 7.5), 0.03);
    }
}

TEST(the_sun_is_found_in_a_picture_and_taken_out_of_its_sky)
{
    tarn_environment *environment = light_with(sunny);
    tarn_daylight day = tarn_environment_get_daylight(environment);
    assert_below(glms_vec3_distance(vector_load(day.sun_direction), SUN), 0.003);
    assert_near(day.sun[1], 3, 0.1);
    assert_near(day.sky[1] + day.sun[1] * SUN.y, 0.5 + 3 * SUN.y, 0.03);

    environment = light_with(broken);
    assert_near(tarn_environment_get_daylight(environment).sky[1], 1, 0.02);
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
        days[i] = tarn_environment_get_daylight(environment);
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

/* Water that has nothing else to reflect reflects the plain sky. */
TEST(a_hosts_daylight_takes_the_place_of_an_effects_own)
{
    tarn_water_params params = mirror_water();
    params.water_color[1] = 0.5f;
    tarn_water *plain = new_water(&params);
    params.sun_color[0] = params.sun_color[1] = params.sun_color[2] = 1;
    params.sky_color[0] = params.sky_color[1] = params.sky_color[2] = 1;
    params.sun_strength = 3;
    params.sky_strength = 2;
    memcpy(params.sun_direction, SUN.raw, sizeof params.sun_direction);
    vec3s eye = point3(0, 0.5f, 5);
    grid wanted = drawn_water(new_water(&params), eye, GLMS_VEC3_ZERO, 5);
    grid before = drawn_water(plain, eye, GLMS_VEC3_ZERO, 5);
    assert_above(*at(wanted, 32, 32), 2);

    const tarn_daylight day = {{10 * SUN.x, 10 * SUN.y, 10 * SUN.z}, {3, 3, 3}, {2, 2, 2}};
    assert_ok(tarn_context_set_daylight(fixture.context, &day));
    grid lit = drawn_water(plain, eye, GLMS_VEC3_ZERO, 5);
    assert_ok(tarn_context_set_daylight(fixture.context, NULL));
    grid after = drawn_water(plain, eye, GLMS_VEC3_ZERO, 5);
    EACH_CELL (wanted, x, y) {
        assert_near(*at(lit, x, y), *at(wanted, x, y), 1e-4);
        assert_near(*at(after, x, y), *at(before, x, y), 0);
        assert_below(*at(before, x, y), 0.5 * *at(wanted, x, y));
    }
}

TEST(bad_light_is_refused_by_name_and_changes_nothing)
{
    tarn_environment *environment = light_with(white);
    tarn_panorama panorama = tarn_panorama_defaults();
    panorama.texture = new_texture(grid_make(2, 1, 4));
    assert_refused(tarn_environment_set_panorama(environment, &panorama),
                   "panorama.texture_size is 0x0");
    tarn_environment_params params = tarn_environment_defaults();
    params.time_of_day = NAN;
    assert_refused(tarn_environment_set_params(environment, &params), "time_of_day");
    assert_refused(tarn_environment_draw(environment, 2, NULL), "the blur is 2");
    tarn_point_light lamps[TARN_MAX_POINT_LIGHTS + 1] = {0};
    assert_refused(tarn_context_set_point_lights(fixture.context, lamps, COUNT_OF(lamps)), "8");
    assert_near(tarn_environment_get_daylight(environment).sky[1], 1, 0.004);

    tarn_environment *gone = tarn_environment_create(fixture.context, NULL, NULL);
    assert_ok(tarn_context_set_environment(fixture.context, gone));
    tarn_environment_destroy(gone);
    assert_refused(tarn_context_set_daylight(fixture.context, &(tarn_daylight){.sky = {0, NAN, 0}}),
                   "daylight.sky");
    tarn_water_params dark = mirror_water();
    dark.sun_strength = dark.sky_strength = 0;
    assert_below(grid_largest(drawn_water(new_water(&dark), point3(0, 1, 5), GLMS_VEC3_ZERO, 20)),
                 1e-6);
}

GL_TEST_MAIN(GL_TEST(a_white_world_gives_back_no_more_light_than_it_gave),
             GL_TEST(irradiance_is_the_cosine_weighted_mean_and_a_turn_turns_it),
             GL_TEST(a_rough_reflection_is_blurred_by_beckmanns_lobe),
             GL_TEST(the_sun_is_found_in_a_picture_and_taken_out_of_its_sky),
             GL_TEST(the_skys_sun_keeps_time_and_reddens_as_it_sets),
             GL_TEST(snells_window_has_a_half_angle_of_48_6_degrees),
             GL_TEST(under_water_light_fades_by_beer_and_lambert_up_to_a_level_waterline),
             GL_TEST(glints_keep_their_light_as_the_view_slides_across_a_pixel),
             GL_TEST(a_lamp_falls_off_as_the_square_and_a_shadow_map_hides_the_sun),
             GL_TEST(a_hosts_daylight_takes_the_place_of_an_effects_own),
             GL_TEST(bad_light_is_refused_by_name_and_changes_nothing))
