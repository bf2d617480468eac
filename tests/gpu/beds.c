/* The water's bed, and its place in the world. */
#include "support/target.h"
#include "support/water.h"

static tarn_water_bed bed_of(grid heights, float low, float high)
{
    tarn_water_bed bed = tarn_water_bed_defaults();
    bed.texture = new_texture(heights);
    bed.texture_size[0] = heights.columns;
    bed.texture_size[1] = heights.rows;
    bed.range[0] = low;
    bed.range[1] = high;
    return bed;
}

static tarn_water *splashed_lake(const tarn_water_params *params)
{
    tarn_water *water = new_lake(params);
    assert_ok(tarn_water_drop(water, &(tarn_drop){sizeof(tarn_drop), {1.2f, 0.9f}, 0.3f, 0.05f}));
    run_water(water, 0.2, 0.05);
    return water;
}

TEST(a_bad_bed_is_refused_by_name_and_changes_nothing)
{
    tarn_water_params params = ideal_water(TARN_WATER_SHALLOW, 24, 20, 0.125, 1);
    tarn_water *water = splashed_lake(&params);
    tarn_water *twin = splashed_lake(&params);
    grid heights = grid_random(9, 7, 1, 0, 1, 0);
    tarn_water_bed bed = bed_of(heights, -1, 0);
    bed.texture_size[0] = 10;
    assert_refused(tarn_water_set_bed(water, &bed), "bed");
    *at(heights, 5, 3) = NAN;
    bed = bed_of(heights, -1, 0);
    assert_refused(tarn_water_set_bed(water, &bed),
                   "bed is NaN or out of range at row 3, column 5");
    assert_refused(tarn_water_write(water, TARN_WATER_BED, grid_to_floats(heights), 63),
                   "water.bed");
    run_water(water, 0.1, 0.05);
    run_water(twin, 0.1, 0.05);
    assert_below(grid_distance(read_depth(water), read_depth(twin)), 0);

    params.model = TARN_WATER_RIPPLES;
    assert_refused(tarn_water_set_bed(new_water(&params), &bed), "needs water.model");
}

TEST(a_new_bed_and_digging_keep_the_volume_and_a_reset_undoes_the_digging)
{
    tarn_water_params params = ideal_water(TARN_WATER_SHALLOW, 24, 20, 0.125, 1);
    tarn_water *water = splashed_lake(&params);
    double volume = grid_sum(read_depth(water));
    tarn_water_bed bed = bed_of(grid_random(5, 3, 1, 0.25f, 0.25f, 0), -0.4f, 0);
    assert_ok(tarn_water_set_bed(water, &bed));
    assert_ok(tarn_water_dig(water, &(tarn_drop){sizeof(tarn_drop), {1.0625f, 1.0625f}, 0.3f, -1}));
    assert_near(*at(read_water(water, TARN_WATER_BED), 8, 8), 0.7, 1e-5);
    run_water(water, 2, 0.05);
    assert_near(grid_sum(read_depth(water)) / volume, 1, 1e-6);
    assert_below(*at(read_depth(water), 8, 8), 0.005);
    tarn_water_reset(water);
    assert_near(*at(read_depth(water), 8, 8), 0.3, 1e-6);
}

TEST(the_waves_and_the_bed_stay_in_the_world_when_a_turned_domain_follows)
{
    tarn_water_params params = ideal_water(TARN_WATER_SHALLOW, 24, 20, 0.125, 1);
    params.rotation_degrees = 90;
    tarn_water *water = splashed_lake(&params);
    grid before[] = {read_water(water, TARN_WATER_HEIGHT), read_water(water, TARN_WATER_BED)};
    /* The domain's x is the world's -z, and its y the world's -x. */
    assert_ok(tarn_water_recenter(water, (const float[]){-1.25f + 0.26f, 7, -1.5f - 0.36f}));
    assert_ok(tarn_water_get_params(water, &params));
    assert_near(params.origin[0], 0.25, 1e-6);
    assert_near(params.origin[2], -0.375, 1e-6);
    grid after[] = {read_water(water, TARN_WATER_HEIGHT), read_water(water, TARN_WATER_BED)};
    EACH_CELL (after[0], x, y) {
        for (int i = 0; i < 2 && x < 21 && y >= 2; i++)
            assert_near(*at(after[i], x, y), *at(before[i], x + 3, y - 2), 1e-6);
    }
    assert_refused(tarn_water_recenter(water, (const float[]){NAN, 0, 0}), "position");
}

/* From a camera and under a sun that are turned as the domain is. */
static grid turned_picture(float degrees, bool follows, float picked[2])
{
    tarn_water_params params = tarn_water_defaults();
    params.ripples = params.caustics = 0;
    params.mode = TARN_WATER_SIMPLE;
    params.roughness = 0.1f;
    params.rotation_degrees = degrees;
    float angle = to_radians(degrees);
    memcpy(params.sun_direction, glms_vec3_rotate(point3(0.2f, 1, -1), angle, GLMS_YUP).raw,
           sizeof params.sun_direction);
    tarn_water *water = new_water(&params);
    vec3s seen = glms_vec3_rotate(point3(1.2f, 0, -0.6f), angle, GLMS_YUP);
    assert_ok(follows ? tarn_water_recenter(water, seen.raw) : TARN_OK);

    target *frame = new_target(32, 32, GL_RGBA32F, 0);
    tarn_view view = view_of(frame);
    vec3s eye = glms_vec3_rotate(point3(1.2f, 1, 0.4f), angle, GLMS_YUP);
    look_at(&view, eye, seen, 15);
    matrix_store(glms_lookat(eye, seen, GLMS_YUP), view.view);
    assert_ok(tarn_water_draw(water, NULL, &view));
    require(tarn_water_pick(water, &view, (const float[]){0.5f, 0.5f}, picked));
    return read_target(frame);
}

TEST(a_domain_looks_the_same_turned_and_after_following)
{
    float picked[2];
    grid plain = turned_picture(0, false, picked);
    assert_above(grid_largest(grid_channel(plain, 0)) - grid_least(grid_channel(plain, 0)), 0.1);
    assert_below(grid_distance(turned_picture(127, false, picked), plain), 0.02);
    assert_below(hypot(picked[0] - 1.2, picked[1] - 0.6), 1e-4);
    assert_below(grid_distance(turned_picture(127, true, picked), plain), 0.02);
    assert_below(hypot(picked[0] - 1, picked[1] - 0.5), 0.003);
}

TEST(the_fluids_current_round_a_slanted_plate_keeps_the_volume_and_feeds_no_waves)
{
    tarn_fluid_params flow = plain_fluid(32, 16);
    flow.width = 2;
    flow.left = TARN_EDGE_INFLOW;
    flow.right = TARN_EDGE_OUTFLOW;
    flow.left_velocity[0] = 1.5f;
    tarn_fluid *fluid = new_fluid(&flow);
    tarn_water_params params = ideal_water(TARN_WATER_DISPERSIVE, 40, 20, 0.05, 0.3);
    params.dimples = 0;
    tarn_water *water = new_water(&params);
    tarn_obstacle plate = tarn_obstacle_defaults();
    plate.shape = TARN_OBSTACLE_BOX;
    plate.size[0] = 0.6f;
    plate.size[1] = 0.1f;
    plate.position[0] = plate.position[1] = 0.6f;
    plate.rotation_degrees = 35;
    assert_ok(tarn_fluid_set_obstacles(fluid, &plate, 1));
    assert_ok(tarn_water_set_obstacles(water, &plate, 1));
    write_water(water, TARN_WATER_HEIGHT, grid_random(40, 20, 1, -0.005f, 0.005f, 0));
    double volume = grid_sum(read_depth(water));
    double start = grid_rms(read_water(water, TARN_WATER_HEIGHT));
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    for (int step = 0; step < 240; step++) {
        run_fluid(fluid, 1, 1.0 / 60);
        inputs.velocity = tarn_fluid_texture(fluid, TARN_FLUID_VELOCITY);
        assert_ok(tarn_water_step(water, &inputs, 1.0 / 60));
    }
    assert_near(grid_sum(read_depth(water)) / volume, 1, 1e-5);
    assert_below(grid_rms(read_water(water, TARN_WATER_HEIGHT)) / start, 0.6);
}

TEST(the_high_water_keeps_a_crest_and_sinks_at_the_drying_speed)
{
    tarn_water_params params = ideal_water(TARN_WATER_SHALLOW, 24, 20, 0.125, 1);
    tarn_water *water = new_water(&params);
    assert_int_equal(tarn_water_texture(water, TARN_WATER_HIGH_WATER), 0);
    assert_refused(tarn_water_read(water, TARN_WATER_HIGH_WATER, (float[1]){0}, 1), "drying_speed");
    params.drying_speed = 0.02f;
    assert_ok(tarn_water_set_params(water, &params));
    grid mound = grid_make(24, 20, 1);
    EACH_CELL (mound, x, y)
        *at(mound, x, y) = 0.2 * exp(-((x - 12) * (x - 12) + (y - 10) * (y - 10)) / 6.0);
    write_water(water, TARN_WATER_HEIGHT, mound);
    run_water(water, 0.5, 0.05);
    grid high = read_water(water, TARN_WATER_HIGH_WATER);
    grid surface = read_water(water, TARN_WATER_HEIGHT);
    assert_near(*at(high, 12, 10), 0.19, 2e-4);
    assert_below(*at(surface, 12, 10), 0.05);
    EACH_CELL (high, x, y)
        assert_above(*at(high, x, y), *at(surface, x, y) - 1e-4);

    assert_ok(tarn_water_recenter(water, (const float[]){1.5f + 3 * 0.125f, 0, -1.25f}));
    assert_near(*at(read_water(water, TARN_WATER_HIGH_WATER), 9, 10), 0.19, 2e-4);
    tarn_water_reset(water);
    assert_below(grid_largest(read_water(water, TARN_WATER_HIGH_WATER)), 0);
}

GL_TEST_MAIN(GL_TEST(the_high_water_keeps_a_crest_and_sinks_at_the_drying_speed),
             GL_TEST(a_bad_bed_is_refused_by_name_and_changes_nothing),
             GL_TEST(a_new_bed_and_digging_keep_the_volume_and_a_reset_undoes_the_digging),
             GL_TEST(the_waves_and_the_bed_stay_in_the_world_when_a_turned_domain_follows),
             GL_TEST(a_domain_looks_the_same_turned_and_after_following),
             GL_TEST(the_fluids_current_round_a_slanted_plate_keeps_the_volume_and_feeds_no_waves))
