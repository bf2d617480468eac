/* Simulated rain: where the water goes, and how drops run. */
#include "support/fixture.h"

enum {
    ID,
    X,
    Y,
    RADIUS
};

/* A tall pane on which nothing lands or dries. */
static tarn_rain_params dry_weather(void)
{
    tarn_rain_params params = tarn_rain_defaults();
    params.size[0] = 0.4f;
    params.size[1] = 0.6f;
    params.intensity = params.evaporation = params.beads = 0;
    return params;
}

static void run_rain(tarn_rain *rain, double seconds)
{
    for (long left = lround(60 * seconds); left > 0; left--)
        assert_ok(tarn_rain_step(rain, 1.0 / 60));
}

/* The mean displacement of a row of drops of one size after three seconds. */
static void run_row(const tarn_rain_params *params, float radius, double moved[2])
{
    enum {
        COUNT = 6
    };
    float start[COUNT][4];
    for (int i = 0; i < COUNT; i++)
        memcpy(start[i], (const float[]){(float)i, 0.1f + 0.04f * (float)i, 0.58f, radius},
               sizeof start[i]);
    tarn_rain *rain = new_rain(params);
    assert_ok(tarn_rain_write(rain, TARN_RAIN_DROPS, start[0], sizeof start / sizeof(float)));
    run_rain(rain, 3);
    grid drops = read_rain(rain, TARN_RAIN_DROPS);
    assert_int_equal(drops.rows, COUNT);
    moved[0] = moved[1] = 0;
    for (int i = 0; i < COUNT; i++) {
        for (int axis = 0; axis < 2; axis++)
            moved[axis] +=
                (*at(drops, X + axis, i) - start[(int)*at(drops, ID, i)][X + axis]) / COUNT;
    }
}

TEST(all_that_lands_is_on_the_glass_or_has_run_off_or_dried)
{
    static const int LIMITS[] = {65536, 300};
    for (int i = 0; i < COUNT_OF(LIMITS); i++) {
        tarn_rain_params params = tarn_rain_defaults();
        params.intensity = 4;
        params.evaporation = 2e-8f;
        params.wind = 3;
        params.max_drops = LIMITS[i];
        tarn_rain *rain = new_rain(&params);
        run_rain(rain, 20);
        params.size[0] /= 2;
        assert_ok(tarn_rain_set_params(rain, &params));
        run_rain(rain, 10);

        grid drops = read_rain(rain, TARN_RAIN_DROPS);
        double on_glass = 0;
        for (int row = 0; row < drops.rows; row++)
            on_glass += 2 * PI / 3 * pow(*at(drops, RADIUS, row), 3);
        tarn_rain_stats totals = tarn_rain_get_stats(rain);
        assert_above(fmin(on_glass, fmin(totals.run_off, totals.evaporated)), 0.02 * totals.landed);
        assert_near((on_glass + totals.run_off + totals.evaporated) / totals.landed, 1, 1e-6);
    }
}

TEST(no_two_drops_overlap_in_a_storm)
{
    static const int LIMITS[] = {65536, 300};
    for (int i = 0; i < COUNT_OF(LIMITS); i++) {
        tarn_rain_params params = tarn_rain_defaults();
        params.size[0] = params.size[1] = 0.07f;
        params.intensity = 20;
        params.wind = 12;
        params.evaporation = 1e-7f;
        params.max_drops = LIMITS[i];
        tarn_rain *rain = new_rain(&params);
        for (int moment = 0; moment < 20; moment++) {
            run_rain(rain, 0.35);
            grid drops = read_rain(rain, TARN_RAIN_DROPS);
            assert_above(drops.rows, 200);
            for (int row = 0; row < drops.rows; row++) {
                const double *a = at(drops, ID, row);
                for (const double *b = drops.values; b < a; b += drops.columns)
                    assert_above(hypot(a[X] - b[X], a[Y] - b[Y]), a[RADIUS] + b[RADIUS]);
            }
        }
    }
}

TEST(a_drop_at_rest_runs_when_the_glass_is_raised)
{
    tarn_rain_params params = dry_weather();
    params.tilt_degrees = 10;
    tarn_rain *rain = new_rain(&params);
    assert_ok(tarn_rain_write(rain, TARN_RAIN_DROPS, (const float[]){0, 0.2f, 0.5f, 0.003f}, 4));
    run_rain(rain, 1);
    assert_near(*at(read_rain(rain, TARN_RAIN_DROPS), Y, 0), 0.5, 0);
    params.tilt_degrees = 90;
    assert_ok(tarn_rain_set_params(rain, &params));
    run_rain(rain, 1);
    assert_below(*at(read_rain(rain, TARN_RAIN_DROPS), Y, 0), 0.49);
}

TEST(a_drop_under_the_threshold_stays_and_bigger_ones_run_faster)
{
    tarn_rain_params params = dry_weather();
    double moved[2];
    run_row(&params, 0.99f * params.threshold_radius, moved);
    assert_below(hypot(moved[0], moved[1]), 0);
    for (int i = 0; i < 3; i++) {
        double before = moved[1];
        run_row(&params, (1.05f + 0.25f * (float)i) * params.threshold_radius, moved);
        assert_below(moved[1], 1.3 * before - 0.005);
    }
    params.tilt_degrees = 20;
    run_row(&params, 1.5f * params.threshold_radius, moved);
    assert_below(hypot(moved[0], moved[1]), 0);
}

TEST(wind_bends_the_tracks_its_own_way)
{
    tarn_rain_params params = dry_weather();
    for (int way = -1; way <= 1; way++) {
        double moved[2];
        params.wind = 9 * (float)way;
        run_row(&params, 0.0028f, moved);
        assert_near(moved[0] / -moved[1], 0.43 * way, 0.08);
    }
}

TEST(a_running_drop_sticks_and_slips_sweeps_up_others_and_sheds_beads)
{
    tarn_rain_params params = dry_weather();
    params.wander = 0;
    tarn_rain *rain = new_rain(&params);
    const float start[] = {7, 0.2f, 0.5f, 0.0027f, 8, 0.2f, 0.49f, 0.001f};
    assert_ok(tarn_rain_write(rain, TARN_RAIN_DROPS, start, COUNT_OF(start)));
    int starts = 0;
    double height = start[Y];
    bool was_moving = false;
    for (int i = 0; i < 300; i++) {
        run_rain(rain, 1.0 / 60);
        double now = *at(read_rain(rain, TARN_RAIN_DROPS), Y, 0);
        bool is_moving = height - now > 1e-4;
        starts += is_moving && !was_moving;
        was_moving = is_moving;
        height = now;
    }
    grid merged = read_rain(rain, TARN_RAIN_DROPS);
    assert_above(starts, 3);
    assert_true(merged.rows == 1 && *at(merged, ID, 0) == 7);
    assert_near(*at(merged, RADIUS, 0), cbrt(pow(0.0027, 3) + pow(0.001, 3)), 1e-8);

    params.beads = 1;
    assert_ok(tarn_rain_set_params(rain, &params));
    run_rain(rain, 3);
    assert_above(tarn_rain_shape(rain, TARN_RAIN_DROPS).rows, 3);
}

TEST(a_drop_dries_by_the_square_law)
{
    tarn_rain_params params = dry_weather();
    params.evaporation = 1e-7f;
    tarn_rain *rain = new_rain(&params);
    assert_ok(tarn_rain_write(rain, TARN_RAIN_DROPS, (const float[]){0, 0.1f, 0.1f, 0.001f}, 4));
    run_rain(rain, 5);
    assert_near(*at(read_rain(rain, TARN_RAIN_DROPS), RADIUS, 0), sqrt(5e-7), 1e-7);
    run_rain(rain, 5.1);
    assert_int_equal(tarn_rain_shape(rain, TARN_RAIN_DROPS).rows, 0);
}

TEST(the_count_of_drops_follows_the_area_and_not_the_shape_of_the_pane)
{
    static const float SIZES[][2] = {{0.225f, 0.4f}, {0.566f, 0.159f}};
    double counts[2] = {0};
    for (int i = 0; i < 32; i++) {
        tarn_rain_params params = tarn_rain_defaults();
        memcpy(params.size, SIZES[i % 2], sizeof params.size);
        params.seed = i;
        params.soak_time = 3;
        tarn_rain *rain = tarn_rain_create(fixture.context, &params, NULL);
        require(rain);
        counts[i % 2] += tarn_rain_shape(rain, TARN_RAIN_DROPS).rows / 16.0;
        tarn_rain_destroy(rain);
    }
    assert_above(counts[0], 3500);
    assert_near(counts[0] / counts[1], 1, 0.03);
}

TEST(bad_drops_are_refused_and_the_old_ones_stay)
{
    tarn_rain_params params = tarn_rain_defaults();
    params.soak_time = 1;
    tarn_rain *rain = new_rain(&params);
    grid before = read_rain(rain, TARN_RAIN_DROPS);
    assert_refused(tarn_rain_write(rain, TARN_RAIN_DROPS, (const float[]){0, NAN, 0, 0.001f}, 4),
                   "at row 0");
    assert_refused(tarn_rain_write(rain, TARN_RAIN_DROPS, (const float[]){0, 0, 0}, 3), "4 values");
    assert_refused(tarn_rain_step(rain, NAN), "nan");
    assert_below(grid_distance(read_rain(rain, TARN_RAIN_DROPS), before), 0);
}

GL_TEST_MAIN(GL_TEST(all_that_lands_is_on_the_glass_or_has_run_off_or_dried),
             GL_TEST(no_two_drops_overlap_in_a_storm),
             GL_TEST(a_drop_at_rest_runs_when_the_glass_is_raised),
             GL_TEST(a_drop_under_the_threshold_stays_and_bigger_ones_run_faster),
             GL_TEST(wind_bends_the_tracks_its_own_way),
             GL_TEST(a_running_drop_sticks_and_slips_sweeps_up_others_and_sheds_beads),
             GL_TEST(a_drop_dries_by_the_square_law),
             GL_TEST(the_count_of_drops_follows_the_area_and_not_the_shape_of_the_pane),
             GL_TEST(bad_drops_are_refused_and_the_old_ones_stay))
