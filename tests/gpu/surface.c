/* The water's surface in a host's world: probes, wind waves, spray, and where it is drawn. */
#include "support/target.h"
#include "support/water.h"

#define SIDE 64

static tarn_water_params plain(tarn_water_model model)
{
    tarn_water_params params = ideal_water(model, 32, 32, 0.1, 1);
    params.mode = TARN_WATER_SIMPLE;
    return params;
}

/* From straight above, in parallel, over 3.2 m times `zoom`; depth runs from y = 1 to -1. */
static tarn_view view_from_above(target *frame, float zoom)
{
    tarn_view view = view_of(frame);
    float half = 1.6f * zoom;
    matrix_store(glms_lookat(point3(1.6f, 1, -1.6f), point3(1.6f, 0, -1.6f), point3(0, 0, -1)),
                 view.view);
    matrix_store(glms_ortho(-half, half, -half, half, 0, 2), view.projection);
    return view;
}

static target *draw_from_above(tarn_water *water, const tarn_water_inputs *inputs, float zoom)
{
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_from_above(frame, zoom);
    assert_ok(tarn_water_draw(water, inputs, &view));
    assert_ok(tarn_water_draw_spray(water, &view));
    return frame;
}

static grid cover_of(const target *frame)
{
    return grid_channel(read_target(frame), 3);
}

static grid heights_of(const target *frame)
{
    target *copy = new_target(SIDE, SIDE, GL_RGBA32F, 0);
    host_pass(copy, "", "void main() { color = vec4(1.0 - 2.0 * texture(first, uv).r); }",
              frame->depth, 0);
    return grid_channel(read_target(copy), 0);
}

static void probe(tarn_water *water, const float *points, int count, tarn_water_sample *samples)
{
    assert_ok(tarn_water_set_probes(water, points, count));
    run_water(water, (TARN_WATER_PROBE_LATENCY + 1) * 1e-6, 1e-6);
    require(tarn_water_read_probes(water, samples, count) == count);
}

TEST(probes_give_the_water_of_two_steps_before_in_the_worlds_frame)
{
    tarn_water_params params = plain(TARN_WATER_SHALLOW);
    params.rotation_degrees = 90;
    params.origin[1] = 5;
    tarn_water *water = new_lake(&params);
    const float points[] = {-0.95f, 0, -1.15f, -1.95f, 0, -1.25f};
    tarn_water_sample samples[2];
    assert_ok(tarn_water_set_probes(water, points, 2));
    assert_ok(tarn_water_drop(water, &(tarn_drop){sizeof(tarn_drop), {1, 0.8f}, 0.3f, 0.05f}));
    run_water(water, 0.05, 0.05);
    grid height = read_water(water, TARN_WATER_HEIGHT);
    grid velocity = read_water(water, TARN_WATER_VELOCITY);
    run_water(water, 0.05, 0.05);
    require(tarn_water_read_probes(water, samples, 2) == 0);
    run_water(water, 0.05, 0.05);
    require(tarn_water_read_probes(water, samples, 2) == 2);

    grid bed = read_water(water, TARN_WATER_BED);
    assert_near(samples[0].height - 5, *at(height, 11, 9), 2e-5);
    assert_near(samples[0].depth, *at(height, 11, 9) - *at(bed, 11, 9), 1e-3);
    assert_near(samples[0].velocity[2], -at(velocity, 11, 9)[0], 2e-4);
    assert_near(samples[0].velocity[0], -at(velocity, 11, 9)[1], 2e-4);
    assert_near(samples[0].normal[2] / samples[0].normal[1],
                (*at(height, 12, 9) - *at(height, 10, 9)) / 0.2, 2e-4);
    assert_below(samples[1].depth, 0);
    assert_near(samples[1].height - 5, *at(bed, 12, 19), 1e-4);
}

TEST(wind_waves_have_the_height_and_period_of_their_fetch_and_run_downwind)
{
    tarn_water_params params = plain(TARN_WATER_RIPPLES);
    params.ripples = 0;
    params.depth = 100;
    params.wind_speed = 10;
    params.wind_direction_degrees = 90;
    params.fetch = 5000;
    tarn_water *water = new_water(&params);
    grid points = grid_random(TARN_WATER_MAX_PROBES, 1, 3, -500, 500, 1);
    double heights = 0;
    double rises = 0;
    double transport[3] = {0};
    for (int round = 0; round < 8; round++) {
        tarn_water_sample samples[TARN_WATER_MAX_PROBES];
        assert_ok(tarn_water_set_time(water, 100 * round));
        probe(water, grid_to_floats(points), COUNT_OF(samples), samples);
        for (int i = 0; i < COUNT_OF(samples); i++) {
            heights += square(samples[i].height) / (8 * COUNT_OF(samples));
            rises += square(samples[i].velocity[1]) / (8 * COUNT_OF(samples));
            for (int axis = 0; axis < 3; axis++)
                transport[axis] += samples[i].height * samples[i].velocity[axis];
        }
    }
    assert_near(4 * sqrt(heights) / (0.0016 * 10 * sqrt(5000 / G)), 1, 0.04);
    /* JONSWAP's mean period between crossings is 0.78 of its peak's. */
    assert_near(22 * cbrt(G * G / 5e4) / sqrt(rises / heights), 0.79, 0.04);
    assert_near(atan2(-transport[2], transport[0]), PI / 2, 0.15);
}

TEST(probes_feel_the_wind_waves_that_are_drawn_and_those_calm_in_the_shallows)
{
    tarn_water_params params = plain(TARN_WATER_SHALLOW);
    params.grid[0] = params.grid[1] = 128;
    params.wind_speed = 8;
    params.wind_direction_degrees = 25;
    params.fetch = 2000;
    params.depth = 5;
    tarn_water *water = new_water(&params);
    float points[SIDE][3];
    tarn_water_sample samples[SIDE];
    for (int x = 0; x < SIDE; x++)
        memcpy(points[x], point3(0.05f * ((float)x + 0.5f), 0, -1.025f).raw, sizeof points[x]);
    assert_ok(tarn_water_set_time(water, 1e6));
    probe(water, points[0], SIDE, samples);
    grid drawn = heights_of(draw_from_above(water, NULL, 1));
    for (int x = 0; x < SIDE; x++)
        assert_near(samples[x].height, *at(drawn, x, 20), 0.004);
    assert_above(grid_rms(drawn), 0.02);

    params.depth = 0.05f;
    assert_ok(tarn_water_set_params(water, &params));
    assert_below(grid_rms(heights_of(draw_from_above(water, NULL, 1))) / grid_rms(drawn), 0.2);
}

TEST(the_surface_has_no_seam_and_stays_put_while_the_patch_follows)
{
    tarn_water_params params = plain(TARN_WATER_SHALLOW);
    params.wind_speed = 8;
    params.fetch = 20000;
    params.draw_distance = 1000;
    tarn_water *water = new_water(&params);
    target *before = draw_from_above(water, NULL, 2);
    assert_above(grid_least(cover_of(before)), 1);
    assert_ok(tarn_water_recenter(water, (const float[]){2.9f, 0, -0.7f}));
    assert_below(grid_distance(heights_of(before), heights_of(draw_from_above(water, NULL, 2))),
                 0.01);
    assert_above(grid_rms(heights_of(before)), 0.02);

    /* The far plane is 100 m away at most, and the water goes on to the horizon. */
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    look_at(&view, point3(0, 10, 0), point3(1, 10, 0), 60);
    assert_ok(tarn_water_draw(water, NULL, &view));
    assert_near(grid_sum(cover_of(frame)) / SIDE, SIDE / 2.0 - 0.5, 0.6);
}

TEST(no_water_is_drawn_on_dry_land_in_a_hull_or_under_the_mask)
{
    tarn_water_params params = plain(TARN_WATER_SHALLOW);
    tarn_water *water = new_water(&params);
    grid bed = grid_make(32, 32, 1);
    EACH_CELL (bed, x, y)
        *at(bed, x, y) = 0.2 * ((x + 0.5) * 0.1 + 0.25 * (y + 0.5) * 0.1 - 2.83);
    write_water(water, TARN_WATER_BED, bed);
    const double pixels = SIDE * SIDE / (3.2 * 3.2);
    const double wet = 3.2 * (2.83 - 0.4);
    assert_near(grid_sum(cover_of(draw_from_above(water, NULL, 1))) / pixels, wet, 0.03);

    set_tub_mesh(water, 1);
    tarn_body hulls[] = {box_at(point3(0.8f, -0.1f, -0.6f), GLMS_VEC3_ONE, 0),
                         box_at(point3(0.6f, 0, -1.5f), point3(0.5f, 0.3f, 0.4f), 0),
                         box_at(point3(1.5f, 0.3f, -1.5f), point3(0.5f, 0.3f, 0.4f), 0)};
    hulls[0].shape = TARN_BODY_MESH;
    hulls[0].mesh = 1;
    for (int i = 0; i < COUNT_OF(hulls); i++)
        assert_ok(tarn_water_set_body(water, i, &hulls[i]));
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    grid mask = grid_make(8, 8, 1);
    *at(mask, 0, 7) = *at(mask, 1, 7) = 1;
    inputs.mask = new_texture(mask);
    assert_near(grid_sum(cover_of(draw_from_above(water, &inputs, 1))) / pixels,
                wet - 0.6 - 0.2 - 0.3, 0.04);
}

static double pixels_of_spray(tarn_water *water)
{
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    look_at(&view, point3(1.6f, 0.3f, 1), point3(1.6f, 0.3f, -1.6f), 40);
    assert_ok(tarn_water_draw_spray(water, &view));
    return grid_sum(cover_of(frame));
}

TEST(a_stone_throws_spray_that_lands_and_rings_the_water)
{
    grid heights[2];
    for (int sprays = 0; sprays < 2; sprays++) {
        tarn_water_params params = plain(TARN_WATER_SHALLOW);
        params.spray = (float)sprays;
        tarn_water *water = new_water(&params);
        tarn_body stone = box_at(point3(1.6f, 0.8f, -1.6f), glms_vec3_fill(0.15f), 2600);
        assert_ok(tarn_water_set_body(water, 0, &stone));
        run_water(water, 0.3, 0.02);
        assert_below(pixels_of_spray(water), 0);
        run_water(water, 0.3, 0.02);
        assert_between(pixels_of_spray(water), sprays * 110, sprays * 190);
        run_water(water, 0.6, 0.02);
        assert_below(pixels_of_spray(water), 0);
        heights[sprays] = read_water(water, TARN_WATER_HEIGHT);
        assert_near(grid_sum(heights[sprays]), 0, 1e-4);
    }
    assert_between(grid_distance(heights[0], heights[1]), 1e-3, 0.02);
}

/* A raised pool spills over a step at x = 1.6 m. */
TEST(froth_stands_over_a_fall_and_nowhere_else)
{
    tarn_water_params params = plain(TARN_WATER_SHALLOW);
    params.spray = 2.5f;
    params.foam = 2;
    tarn_water *water = new_water(&params);
    grid bed = grid_make(32, 32, 1);
    grid level = grid_make(32, 32, 1);
    EACH_CELL (bed, x, y) {
        *at(bed, x, y) = fmin(fmax(0.25 * (16 - x), -0.3), 0.3);
        *at(level, x, y) = x < 15 ? 0.45 : 0;
    }
    write_water(water, TARN_WATER_BED, bed);
    write_water(water, TARN_WATER_HEIGHT, level);
    run_water(water, 0.6, 0.02);

    grid covers[2];
    for (int i = 0; i < 2; i++) {
        target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
        tarn_view view = view_from_above(frame, 1);
        assert_ok(tarn_water_draw_spray(water, &view));
        covers[i] = cover_of(frame);
    }
    assert_below(grid_distance(covers[0], covers[1]), 0);
    int bare_rows = 0;
    double astray = 0;
    for (int y = 0; y < SIDE; y++) {
        double sum = 0;
        for (int x = 0; x < SIDE; x++) {
            sum += *at(covers[0], x, y);
            astray += abs(x - SIDE / 2) > SIDE / 4 ? *at(covers[0], x, y) : 0;
        }
        bare_rows += sum < 3;
    }
    assert_below(bare_rows, 0); /* the droplets alone come from a few places */
    assert_above(grid_sum(covers[0]), 420);
    assert_below(astray / grid_sum(covers[0]), 0.01);
}

/* Water 8 cm deep is let go on a ledge 0.5 m high. It leaves the brink at x = 0.8 m. */
TEST(strands_leave_a_ledge_on_a_parabola)
{
    enum {
        COLUMNS = 64,
        ROWS = 16
    };
    const double depth = 0.08, ledge = 0.4, pixel = 0.01;
    tarn_water_params params = ideal_water(TARN_WATER_SHALLOW, COLUMNS, ROWS, 0.025, 0.1);
    params.spray = 1;
    params.foam = 0;
    tarn_water *water = new_water(&params);
    grid bed = grid_make(COLUMNS, ROWS, 1);
    grid level = grid_make(COLUMNS, ROWS, 1);
    EACH_CELL (bed, x, y) {
        *at(bed, x, y) = x < COLUMNS / 2 ? ledge : -0.1;
        *at(level, x, y) = x < COLUMNS / 2 ? ledge + depth : 0;
    }
    write_water(water, TARN_WATER_BED, bed);
    write_water(water, TARN_WATER_HEIGHT, level);
    run_water(water, 0.8, 0.02);

    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    matrix_store(glms_mat4_identity(), view.view);
    matrix_store(glms_ortho(0.6f, 1.24f, 0, 0.64f, -1, 1), view.projection);
    assert_ok(tarn_water_draw_spray(water, &view));
    grid cover = cover_of(frame);
    /* Ritter's solution gives the speed and the depth at the brink. */
    double speed = 2.0 / 3 * sqrt(9.81 * depth), top = ledge + 4.0 / 9 * depth;
    for (int y = 24; y <= 36; y += 4) {
        double sum = 0, moment = 0;
        for (int x = 0; x < SIDE; x++) {
            sum += *at(cover, x, y);
            moment += *at(cover, x, y) * (0.6 + (x + 0.5) * pixel);
        }
        double time = sqrt(2 * (top - (y + 0.5) * pixel) / 9.81);
        assert_above(sum, 2);
        assert_near(moment / sum, 0.8 + speed * time, 0.035);
    }
}

TEST(the_waters_own_dye_is_drawn_with_a_hosts)
{
    tarn_water_params params = plain(TARN_WATER_SHALLOW);
    params.dye_mode = TARN_DYE_ADD;
    tarn_water *water = new_water(&params);
    grid clear = read_target(draw_from_above(water, NULL, 1));
    assert_ok(tarn_water_add_dye(
        water, &(tarn_splat){sizeof(tarn_splat), {1.6f, 1.6f}, 100, {0, 0}, {1, 0, 0}, 1}));
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    for (int hosts = 0; hosts < 2; hosts++) {
        inputs.dye =
            hosts ? new_texture(grid_from_floats((const float[]){0, 1, 0, 1}, 1, 1, 4)) : 0;
        const double *pixel = at(read_target(draw_from_above(water, &inputs, 1)), 32, 32);
        assert_near(pixel[0] - at(clear, 32, 32)[0], 1, 0.02);
        assert_near(pixel[1] - at(clear, 32, 32)[1], hosts, 0.02);
    }
}

GL_TEST_MAIN(GL_TEST(probes_give_the_water_of_two_steps_before_in_the_worlds_frame),
             GL_TEST(wind_waves_have_the_height_and_period_of_their_fetch_and_run_downwind),
             GL_TEST(probes_feel_the_wind_waves_that_are_drawn_and_those_calm_in_the_shallows),
             GL_TEST(the_surface_has_no_seam_and_stays_put_while_the_patch_follows),
             GL_TEST(no_water_is_drawn_on_dry_land_in_a_hull_or_under_the_mask),
             GL_TEST(a_stone_throws_spray_that_lands_and_rings_the_water),
             GL_TEST(froth_stands_over_a_fall_and_nowhere_else),
             GL_TEST(strands_leave_a_ledge_on_a_parabola),
             GL_TEST(the_waters_own_dye_is_drawn_with_a_hosts))
