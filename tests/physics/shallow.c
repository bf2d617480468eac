/* Water that flows over a bed: exact solutions, and what must be conserved. */
#include "core/color.h"
#include "core/random.h"
#include "support/water.h"

/* Ritter's solution, and Stoker's as SWASHES gives it (Delestre et al. 2013), after 6 s. */
static double dam_break_depth(double x, bool is_wet)
{
    double c = sqrt(G * 0.005);
    double fan = pow(fmin(fmax(2 * c - (x - 5) / 6, 0), 3 * c), 2) / (9 * G);
    return !is_wet ? fan : x < 6.260 ? fmax(fan, 0.0025394) : 0.001;
}

TEST(a_dam_breaks_as_ritter_and_stoker_say)
{
    for (int i = 0; i < 4; i++) {
        bool is_wet = i % 2;
        tarn_water_params params =
            ideal_water(i / 2 ? TARN_WATER_DISPERSIVE : TARN_WATER_SHALLOW, 400, 4, 0.025, 0.005);
        tarn_water *water = new_water(&params);
        grid height = grid_make(400, 4, 1);
        EACH_CELL (height, x, y)
            *at(height, x, y) = x < 200 ? 0 : is_wet ? -0.004 : -0.005;
        write_water(water, TARN_WATER_HEIGHT, height);
        run_water(water, 6, 1.0 / 60);
        grid depth = read_depth(water);
        double error = 0;
        double total = 0;
        for (int x = 140; x < 310; x++) {
            error += fabs(*at(depth, x, 1) - dam_break_depth((x + 0.5) * 0.025, is_wet));
            total += dam_break_depth((x + 0.5) * 0.025, is_wet);
        }
        print_message("%s: a mean error of %.2f%% in the part that moves\n",
                      is_wet ? "Stoker" : "Ritter", 100 * error / total);
        assert_below(error / total, is_wet ? 0.006 : 0.015);
        assert_above(grid_least(depth), 0);
    }
}

TEST(water_swings_round_thackers_bowl_in_its_period)
{
    const int cells = fixture.full ? 200 : 50;
    const double omega = sqrt(0.2 * G);
    tarn_water_params params = ideal_water(TARN_WATER_SHALLOW, cells, cells, 4.0 / cells, 1);
    tarn_water *water = new_water(&params);
    grid bed = grid_make(cells, cells, 1);
    grid height = grid_make(cells, cells, 1);
    grid tilt = grid_make(cells, cells, 1);
    grid velocity = grid_make(cells, cells, 2);
    EACH_CELL (bed, x, y) {
        *at(tilt, x, y) = 4 * (x + 0.5) / cells - 2;
        *at(bed, x, y) = -0.1 * (1 - pow(*at(tilt, x, y), 2) - pow(4 * (y + 0.5) / cells - 2, 2));
        *at(height, x, y) = 0.05 * (2 * *at(tilt, x, y) - 0.5);
        at(velocity, x, y)[1] = 0.5 * omega;
    }
    write_water(water, TARN_WATER_BED, bed);
    write_water(water, TARN_WATER_HEIGHT, height);
    write_water(water, TARN_WATER_VELOCITY, velocity);
    double volume = grid_sum(read_depth(water));
    double ratio = water_period(water, tilt, 1.0 / 30, 5) * omega / (2 * PI);
    print_message("Thacker: %.4f of the period\n", ratio);
    assert_near(ratio, 1, 0.006);
    assert_near(grid_sum(read_depth(water)) / volume, 1, 1e-6);
}

TEST(a_lake_over_a_rough_bed_stays_exactly_still_at_any_level)
{
    for (int i = 0; i < 4; i++) {
        tarn_water_params params =
            ideal_water(i / 2 ? TARN_WATER_DISPERSIVE : TARN_WATER_SHALLOW, 47, 33, 0.06, 1);
        params.surface_tension = 0.073f;
        tarn_water *water = new_lake(&params);
        write_water(water, TARN_WATER_HEIGHT,
                    grid_random(47, 33, 1, i % 2 ? -0.13f : 0, i % 2 ? -0.13f : 0, 0));
        grid before = read_water(water, TARN_WATER_HEIGHT);
        run_water(water, 0.5, 1.0 / 60);
        assert_below(grid_largest(read_water(water, TARN_WATER_VELOCITY)), 0);
        assert_below(grid_distance(read_water(water, TARN_WATER_HEIGHT), before), 0);
    }
}

TEST(a_stirred_lake_keeps_its_volume_and_gains_no_energy)
{
    for (int model = TARN_WATER_SHALLOW; model <= TARN_WATER_DISPERSIVE; model++) {
        int cells = fixture.full ? 128 : 41;
        tarn_water_params params =
            ideal_water((tarn_water_model)model, cells, cells, 3.0 / cells, 1);
        tarn_water *water = new_lake(&params);
        double volume = grid_sum(read_depth(water));
        tarn_drop stone = {sizeof stone, {1.2f, 0.7f}, 0.2f, 0.12f};
        assert_ok(tarn_water_drop(water, &stone));
        run_water(water, 1.0 / 60, 1.0 / 60);
        double start = water_energy(water);
        for (int look = 0; look < 10; look++) {
            run_water(water, fixture.full ? 60 : 1, 1.0 / 30);
            print_message("%.3g ", water_energy(water) / start);
            assert_below(water_energy(water) / start, 1);
            assert_above(grid_least(read_depth(water)), 0);
        }
        print_message("of the energy; the volume is off by %.2g\n",
                      grid_sum(read_depth(water)) / volume - 1);
        assert_near(grid_sum(read_depth(water)) / volume, 1, 1e-6);
    }
}

/* A rocky channel with a fall, 4 m long and dry, with a spring at its head and an open foot. */
static tarn_water *new_stream(tarn_water_model model, const tarn_spring *spring)
{
    int rows = fixture.full ? 48 : 12;
    tarn_water_params params = ideal_water(model, 4 * rows, rows, 1.0 / rows, 1);
    params.friction = 0.02f;
    params.right = TARN_WATER_EDGE_OPEN;
    tarn_water *water = new_water(&params);
    grid bed = grid_random(4 * rows, rows, 1, 0, 0.01f, 2);
    EACH_CELL (bed, x, y) {
        double along = (x + 0.5) / rows;
        *at(bed, x, y) +=
            0.3 - 0.04 * along + 0.6 * pow((y + 0.5) / rows - 0.5, 2) - 0.12 * (along > 2.5);
    }
    write_water(water, TARN_WATER_BED, bed);
    assert_ok(tarn_water_set_springs(water, spring, 1));
    return water;
}

TEST(a_stream_fills_a_dry_bed_and_then_runs_steadily)
{
    for (int model = TARN_WATER_SHALLOW; model <= TARN_WATER_DISPERSIVE; model++) {
        tarn_spring spring = {sizeof spring, {0.3f, 0.5f}, 0.13f, 0.01f, {1, 1, 1}, 2};
        tarn_water *water = new_stream((tarn_water_model)model, &spring);
        run_water(water, 1, 1.0 / 30);
        grid depth = read_depth(water);
        assert_near(grid_sum(depth) / pow(depth.rows, 2) / spring.flow, 1, 1e-4);

        run_water(water, 14, 1.0 / 30);
        double energy = water_energy(water);
        run_water(water, fixture.full ? 585 : 5, 1.0 / 30);
        print_message("stream: %.4f of the energy that it had at 15 s\n",
                      water_energy(water) / energy);
        assert_near(water_energy(water) / energy, 1, 0.01);
        depth = read_depth(water);
        assert_above(grid_least(depth), 0);
        assert_near(grid_sum(grid_channel(read_water(water, TARN_WATER_DYE), 3)) / grid_sum(depth),
                    spring.dye, 0.01);
        assert_above(grid_largest(read_water(water, TARN_WATER_FOAM)), 0.1);
    }
}

TEST(after_a_spring_too_strong_for_the_speed_limit_the_water_settles)
{
    for (int is_limited = 0; is_limited < 2; is_limited++) {
        tarn_water_params params = ideal_water(TARN_WATER_DISPERSIVE, 64, 32, 1.0 / 64, 0.35);
        params.max_speed = 0.5f * (float)is_limited;
        params.wave_damping = tarn_water_defaults().wave_damping;
        tarn_water *water = new_water(&params);
        tarn_spring spring = {sizeof spring, {0.5f, 0.25f}, 0.05f, 0.3f, {1, 1, 1}, 0};
        assert_ok(tarn_water_set_springs(water, &spring, 1));
        run_water(water, 0.5, 1.0 / 60);
        assert_ok(tarn_water_set_springs(water, NULL, 0));
        run_water(water, 6, 1.0 / 60);
        assert_between(grid_largest(read_water(water, TARN_WATER_HEIGHT)), 0.3, 0.45);
    }
}

TEST(rain_and_a_drain_change_the_volume_by_what_they_say)
{
    tarn_water_params params = ideal_water(TARN_WATER_SHALLOW, 30, 30, 0.1, 1);
    params.precipitation = 3600;
    tarn_water *water = new_lake(&params);
    double before = grid_sum(read_depth(water));
    tarn_spring drain = {sizeof drain, {0, 2.9f}, 0.2f, -0.004f, {1, 1, 1}, 0};
    assert_ok(tarn_water_set_springs(water, &drain, 1));
    run_water(water, 2, 1 / 59.0);
    assert_near(0.01 * (grid_sum(read_depth(water)) - before) / (2 * (0.009 - 0.004)), 1, 1e-3);
}

/* du/dt = -g n² u² / h^(4/3), so 1 / u grows at a steady rate. */
TEST(a_current_slows_as_manning_says)
{
    for (int i = 0; i < 2; i++) {
        double depth = i ? 0.01 : 0.1;
        tarn_water_params params = ideal_water(TARN_WATER_DISPERSIVE, 8, 8, 0.1, depth);
        params.left = params.right = params.bottom = params.top = TARN_WATER_EDGE_PERIODIC;
        params.friction = 0.03f;
        tarn_water *water = new_water(&params);
        write_water(water, TARN_WATER_VELOCITY, grid_random(8, 8, 2, 0.2f, 0.2f, 0));
        run_water(water, 1, 1.0 / 30);
        double speed = sqrt(2) * *at(read_water(water, TARN_WATER_VELOCITY), 4, 4);
        double rate = G * 0.03 * 0.03 / pow(depth, 4.0 / 3);
        assert_near((1 / speed - 1 / hypot(0.2, 0.2)) / rate, 1, 0.001);
    }
}

/* A cell that gave more than it holds would be filled up to its bed again. */
TEST(a_film_that_is_torn_apart_keeps_its_volume)
{
    tarn_water_params params = ideal_water(TARN_WATER_SHALLOW, 24, 24, 0.05, 0.002);
    params.max_speed = 0.7f; /* nearly half a cell in each step */
    tarn_water *water = new_water(&params);
    write_water(water, TARN_WATER_HEIGHT, grid_random(24, 24, 1, -0.003f, 0.003f, 1));
    write_water(water, TARN_WATER_VELOCITY, grid_random(24, 24, 2, -20, 20, 2));
    double volume = grid_sum(read_depth(water));
    run_water(water, 0.1, 1.0 / 30);
    assert_near(grid_sum(read_depth(water)) / volume, 1, 1e-6);
}

TEST(dye_rides_a_current_round_a_periodic_domain_and_stays_sharp)
{
    tarn_water_params params = ideal_water(TARN_WATER_DISPERSIVE, 49, 25, 0.04, 0.1);
    params.left = params.right = params.bottom = params.top = TARN_WATER_EDGE_PERIODIC;
    tarn_water *water = new_water(&params);
    grid velocity = grid_make(49, 25, 2);
    EACH_CELL (velocity, x, y) {
        at(velocity, x, y)[0] = params.size[0] / 4;
        at(velocity, x, y)[1] = -params.size[1] / 4;
    }
    write_water(water, TARN_WATER_VELOCITY, velocity);
    tarn_splat splat = {sizeof splat, {1, 0.5f}, 0.2f, {0, 0}, {1, 0, 0}, 1};
    assert_ok(tarn_water_add_dye(water, &splat));
    grid before = read_water(water, TARN_WATER_DYE);
    run_water(water, 4, 1.0 / 60);
    grid after = read_water(water, TARN_WATER_DYE);
    assert_near(grid_sum(after) / grid_sum(before), 1, 1e-5);
    assert_below(grid_distance(after, before), 0.21);
    assert_above(grid_least(after), 0);
}

/* Grey, and as dark as 5 of dye in each metre: dye absorbs 2.4 a metre of what its colour lacks. */
static tarn_parcel falling_parcel(vec3s position, vec3s velocity, float volume)
{
    tarn_parcel parcel = tarn_parcel_defaults();
    memcpy(parcel.position, position.raw, sizeof parcel.position);
    memcpy(parcel.velocity, velocity.raw, sizeof parcel.velocity);
    parcel.volume = volume;
    parcel.color[0] = parcel.color[1] = parcel.color[2] = tarn_srgb_encode(expf(-1));
    parcel.color_depth = 1 / (5 * 2.4f);
    return parcel;
}

/* They land on wet and dry cells, and in a corner. */
TEST(falling_liquid_adds_its_volume_and_dye_and_starts_rings)
{
    enum {
        COUNT = 40,
        STEPS = 10
    };
    for (int model = TARN_WATER_SHALLOW; model <= TARN_WATER_DISPERSIVE; model++) {
        tarn_water_params params = ideal_water((tarn_water_model)model, 48, 48, 0.06, 0.3);
        tarn_water *water = new_lake(&params);
        double before = grid_sum(read_depth(water));
        tarn_parcel inflows[COUNT];
        for (int i = 0; i < COUNT; i++) {
            float x = 0.07f * (float)i;
            float z = -0.4f * (float)(i % 7);
            inflows[i] = falling_parcel(point3(x, 0, z), point3(1, -3 - 20 * x, 0), 1e-4f);
        }
        for (int i = 0; i < STEPS; i++) {
            assert_ok(tarn_water_pour(water, inflows, COUNT));
            run_water(water, 1.0 / 60, 1.0 / 60);
        }
        double poured = COUNT * STEPS * 1e-4 / (0.06 * 0.06);
        assert_near((grid_sum(read_depth(water)) - before) / poured, 1, 1e-4);
        assert_near(grid_sum(read_water(water, TARN_WATER_DYE)) / (5 * poured), 1, 1e-4);
    }

    tarn_water_params params = ideal_water(TARN_WATER_RIPPLES, 48, 48, 0.01, 0.3);
    tarn_water *pool = new_water(&params);
    tarn_parcel drop = falling_parcel(point3(0.24f, 0, -0.24f), point3(0, -3, 0), 1e-6f);
    assert_ok(tarn_water_pour(pool, &drop, 1));
    assert_int_equal(tarn_water_pour(pool, &drop, TARN_WATER_MAX_PARCELS), TARN_ERROR_INVALID);
    run_water(pool, 1.0 / 120, 1.0 / 120);
    assert_between(at(read_water(pool, TARN_WATER_HEIGHT), 24, 24)[0], -3e-3, -1e-4);

    tarn_splat splat = tarn_splat_defaults();
    assert_ok(tarn_water_get_splat(pool, &drop, 0.05f, &splat));
    assert_near(splat.position[1], 0.24, 1e-6);
    assert_near(splat.amount * PI * 0.05 * 0.05 / (5 * drop.volume), 1, 1e-4);
}

/* They are too low for the limiters to damp, so any asymmetry in the operator feeds them. */
TEST(small_waves_over_a_rough_bed_do_not_grow)
{
    tarn_water_params params = ideal_water(TARN_WATER_DISPERSIVE, 12, 12, 0.1, 3);
    tarn_water *water = new_water(&params);
    write_water(water, TARN_WATER_BED, grid_random(12, 12, 1, -3, -0.15f, 1));
    write_water(water, TARN_WATER_HEIGHT, grid_random(12, 12, 1, -1e-4f, 1e-4f, 2));
    double start = grid_rms(read_water(water, TARN_WATER_HEIGHT));
    run_water(water, 150, 1.0 / 30);
    assert_below(grid_rms(read_water(water, TARN_WATER_HEIGHT)) / start, 0.35);
}

/* Undamped and frictionless, so that nothing hides a gain. */
TEST(random_beds_cells_and_steps_gain_no_energy)
{
    for (int seed = 0; seed < (fixture.full ? 200 : 12); seed++) {
        random_stream random = random_start(seed, 1);
        int columns = 5 + (int)(random_bits(&random) % 30);
        int rows = 4 + (int)(random_bits(&random) % 20);
        double cell = pow(10, random_between(&random, -2, 0));
        float depth = (float)(cell * pow(10, random_between(&random, -0.5f, 2)));
        tarn_water_params params = ideal_water(
            seed % 4 ? TARN_WATER_DISPERSIVE : TARN_WATER_SHALLOW, columns, rows, cell, depth);
        params.size[1] *= powf(3, random_between(&random, -1, 1));
        tarn_water *water = new_water(&params);
        float roughness = depth * random_between(&random, 0, 1.2f) * (float)(seed % 3 > 0);
        write_water(water, TARN_WATER_BED,
                    grid_random(columns, rows, 1, -depth, roughness - depth, seed));
        float height = fminf(depth, (float)cell) * random_between(&random, 0.01f, 0.3f);
        write_water(water, TARN_WATER_HEIGHT,
                    grid_random(columns, rows, 1, -height, height, seed + 1));
        double volume = grid_sum(read_depth(water));
        double energy = water_energy(water);
        double dt = sqrt(cell) * random_between(&random, 0.02f, 0.25f);
        run_water(water, (fixture.full ? 300 : 60) * dt, dt);
        if (!(water_energy(water) < energy))
            fail_msg("seed %d has %g times its energy", seed, water_energy(water) / energy);
        assert_near(grid_sum(read_depth(water)) / volume, 1, 1e-5);
        assert_above(grid_least(read_depth(water)), 0);
    }
}

GL_TEST_MAIN(GL_TEST(a_dam_breaks_as_ritter_and_stoker_say),
             GL_TEST(water_swings_round_thackers_bowl_in_its_period),
             GL_TEST(a_lake_over_a_rough_bed_stays_exactly_still_at_any_level),
             GL_TEST(a_stirred_lake_keeps_its_volume_and_gains_no_energy),
             GL_TEST(a_stream_fills_a_dry_bed_and_then_runs_steadily),
             GL_TEST(after_a_spring_too_strong_for_the_speed_limit_the_water_settles),
             GL_TEST(rain_and_a_drain_change_the_volume_by_what_they_say),
             GL_TEST(a_current_slows_as_manning_says),
             GL_TEST(a_film_that_is_torn_apart_keeps_its_volume),
             GL_TEST(dye_rides_a_current_round_a_periodic_domain_and_stays_sharp),
             GL_TEST(falling_liquid_adds_its_volume_and_dye_and_starts_rings),
             GL_TEST(small_waves_over_a_rough_bed_do_not_grow),
             GL_TEST(random_beds_cells_and_steps_gain_no_energy))
