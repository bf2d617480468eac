/* The ripples, and what the flow does to them. */
#include "runtime/effects/floats/floats.h"
#include "runtime/effects/obstacle.h"
#include "support/fixture.h"

#define SQUARE_POOL "[water]\nsize = 2 2\ncaustics = no\nwave_damping = 0\n"

static grid heights(struct world *running)
{
    return read_water(world_water(running), TARN_WATER_HEIGHT);
}

/* The mean distance of the ring's energy from the centre of a square of 2 m, along one heading. */
static double ring_radius(grid height, double heading)
{
    double moment = 0;
    double energy = 0;
    for (int i = 0; i < 990; i++) {
        double radius = i / 1000.0;
        double value = grid_bilinear(height, (1 + radius * cos(heading)) * height.columns / 2 - 0.5,
                                     (1 + radius * sin(heading)) * height.rows / 2 - 0.5);
        energy += radius * value * value;
        moment += radius * radius * value * value;
    }
    return moment / energy;
}

TEST(a_ring_is_round_and_travels_at_the_set_speed)
{
    for (int i = 0; i < 4; i++) {
        int cells = i / 2 ? 320 : 161;
        int rate = i % 2 ? 144 : 30;
        struct world *running =
            new_world("[scene]\nstep = 1/%d\n" SQUARE_POOL
                      "grid = %d %d\nwave_speed = 0.5\n[drop one]\nradius = 0.05\n",
                      rate, cells, cells);
        run_world(running, 0.5);
        grid early = heights(running);
        run_world(running, 1);
        grid late = heights(running);
        double speeds[] = {INFINITY, 0};
        for (int degrees = 0; degrees < 360; degrees += 15) {
            double speed =
                ring_radius(late, degrees * PI / 180) - ring_radius(early, degrees * PI / 180);
            assert_near(speed, 0.5, 0.005);
            speeds[0] = fmin(speeds[0], speed);
            speeds[1] = fmax(speeds[1], speed);
        }
        print_message("ring, %d cells, step 1/%d: speed off by %.2f%% to %.2f%%\n", cells, rate,
                      200 * speeds[0] - 100, 200 * speeds[1] - 100);
        assert_below(speeds[1] / speeds[0], 1.01);
    }
}

/* cos(k x) cos(c k t) solves the wave equation, and meets the walls flat. */
TEST(a_standing_wave_matches_the_exact_solution_on_uneven_cells)
{
    struct world *running =
        new_world("[scene]\nstep = 1/200\n[water]\nsize = 2 1\ngrid = 75 53\ncaustics = "
                  "no\nwave_speed = 1\nwave_damping = 0.3\n");
    grid wave = grid_make(75, 53, 1);
    EACH_CELL (wave, x, y)
        *at(wave, x, y) = cos(3 * PI * (x + 0.5) / 75) * cos(2 * PI * (y + 0.5) / 53);
    assert_ok(tarn_water_write(world_water(running), TARN_WATER_HEIGHT, grid_to_floats(wave),
                               grid_count(wave)));
    run_world(running, 1.1);
    EACH_CELL (wave, x, y)
        *at(wave, x, y) *=
            cos(hypot(1.5 * PI, 2 * PI) * (1.1 + running->step / 2)) * exp(-0.3 * 1.1);
    assert_below(grid_distance(heights(running), wave), 0.006);
}

TEST(still_water_stays_flat)
{
    struct world *running =
        new_world("[fluid]\ngrid = 32 16\n[water]\ngrid = 64 32\ncaustics = no\n[obstacle "
                  "rock]\n[petals]\n[ball]\nposition = 0.4 0.4\n");
    run_world(running, 1);
    assert_below(grid_largest(heights(running)), 0);
    assert_below(grid_largest(read_water(world_water(running), TARN_WATER_FOAM)), 0);
}

TEST(the_mean_level_holds_under_long_rain_with_no_damping)
{
    for (int flows = 0; flows < 2; flows++) {
        struct world *running =
            new_world("[scene]\nstep = 1/30\n%s[water]\ngrid = %s\ncaustics = "
                      "no\nwave_damping = 0\nrainfall = 20\n[obstacle rock]\n",
                      flows ? "[fluid]\ngrid = 32 16\ndye_grid = 2 2\nstir = 0.5\n" : "",
                      fixture.full ? "512 256" : "64 32");
        run_world(running, fixture.full ? 600 : 15);
        grid height = heights(running);
        double mean = grid_sum(height) / (double)grid_count(height);
        print_message("rain%s: mean level %.2g m, rms %.2g m\n", flows ? " and stirring" : "", mean,
                      grid_rms(height));
        assert_between(grid_rms(height), 1e-4, 0.05);
        assert_near(mean, 0, fixture.full ? 3e-6 : 1e-6);
    }
}

TEST(the_fastest_and_the_slowest_settings_are_stable)
{
    static const char *const SETTINGS[] = {"step = 1\n[water]\nwave_speed = 100\nsize = 0.01 2",
                                           "step = 1e-9\n[water]\nwave_speed = 100",
                                           "step = 1\n[water]\nwave_speed = 0",
                                           "step = 1/7\n[water]\nwave_speed = 3.08\nsize = 2 2"};
    for (int i = 0; i < COUNT_OF(SETTINGS); i++) {
        struct world *running = new_world(
            "[scene]\n%s\ngrid = 20 20\ncaustics = no\nwave_damping = 0\n[drop one]\ndepth = 1\n",
            SETTINGS[i]);
        grid noise = grid_random(20, 20, 1, -1, 1, 0);
        assert_ok(tarn_water_write(world_water(running), TARN_WATER_HEIGHT, grid_to_floats(noise),
                                   grid_count(noise)));
        run_world(running, running->step * (i == 3 ? 60 : 2));
        assert_below(grid_largest(heights(running)), 2);
    }
}

TEST(an_obstacle_reflects_a_ring_as_the_pools_own_wall_does)
{
    const char *drop =
        "caustics = no\nwave_damping = 0\n[drop one]\nposition = 0.7 0.5\nradius = 0.06\n";
    struct world *walled =
        new_world("[water]\nsize = 2 1\ngrid = 100 50\n%s[obstacle wall]\nposition = "
                  "1.01 0.5\nsize = 0.001 2\n",
                  drop);
    struct world *half = new_world("[water]\nsize = 1 1\ngrid = 50 50\n%s", drop);
    run_world(walled, 1.5);
    run_world(half, 1.5);
    grid with_wall = heights(walled);
    grid expected = heights(half);
    assert_above(grid_largest(expected), 1e-3);
    EACH_CELL (with_wall, x, y)
        assert_near(*at(with_wall, x, y), x < 50 ? *at(expected, x, y) : 0, 1e-7);
}

TEST(the_flow_carries_ripples_unless_that_is_off)
{
    for (int flow = 0; flow < 2; flow++) {
        struct world *running =
            new_world("[fluid]\ngrid = 16 16\nleft = inflow\nleft_velocity = 0.3 0\nright "
                      "= outflow\nvelocity_fade = 0\n"
                      "[water]\ngrid = 128 128\ncaustics = no\nflow = %d\n[drop one]\nat = "
                      "0.1\nradius = 0.08\n",
                      flow);
        run_world(running, 1.1);
        grid height = heights(running);
        double moment = 0;
        EACH_CELL (height, x, y)
            moment += ((x + 0.5) / 64 - 1) * pow(*at(height, x, y), 2);
        assert_near(moment / (pow(grid_rms(height), 2) * (double)grid_count(height)), 0.3 * flow,
                    0.012);
    }
}

/* The vortex turns at 3.6/s in the middle, and is far wider than the dimple's nominal radius. */
TEST(a_vortex_dimples_the_surface_and_leaves_the_rest_level)
{
    tarn_water_params params = tarn_water_defaults();
    params.size[0] = params.size[1] = 1;
    params.grid[0] = params.grid[1] = 96;
    params.wave_speed = 2;
    params.wave_damping = 2;
    params.caustics = 0;
    tarn_water *water = new_water(&params);
    grid vortex = grid_make(97, 97, 2);
    EACH_CELL (vortex, x, y) {
        at(vortex, x, y)[0] = -0.3 * (y - 47.5) / 8 * exp(-pow(hypot(x - 48, y - 47.5) / 8, 2) / 2);
        at(vortex, x, y)[1] = 0.3 * (x - 47.5) / 8 * exp(-pow(hypot(x - 47.5, y - 48) / 8, 2) / 2);
    }
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.velocity = new_texture(vortex);
    for (int i = 0; i < 240; i++)
        assert_ok(tarn_water_step(water, &inputs, 1 / 120.0));
    grid height = read_water(water, TARN_WATER_HEIGHT);
    double depth = pow(3.6 * 0.02, 2) / (2 * 9.81);
    assert_near((*at(height, 15, 48) - *at(height, 48, 48)) / depth, 1, 0.16);
    assert_near(*at(height, 15, 48), *at(height, 2, 2), 0.01 * depth);
    assert_below(grid_largest(read_water(water, TARN_WATER_FOAM)), 0);
}

TEST(churning_leaves_foam_that_fades)
{
    struct world *running =
        new_world("[fluid]\ngrid = 64 32\nvelocity_fade = 3\n[water]\ngrid = 128 64\ncaustics = "
                  "no\n[splat hard]\nvelocity = 5 0\nradius = 0.12\namount = 0\n");
    run_world(running, 0.5);
    double most = grid_largest(read_water(world_water(running), TARN_WATER_FOAM));
    assert_between(most, 0.2, 0.3);
    run_world(running, 3);
    assert_below(grid_largest(read_water(world_water(running), TARN_WATER_FOAM)),
                 most * exp(-0.7 * 2.5));
}

TEST(a_dragged_ball_and_a_moving_obstacle_make_waves_and_stir)
{
    static const char *const MOVERS[] = {
        "[ball]\nposition = 0.5 0.5\n[grab hand]\nuntil = 1\nposition = 0.5 0.5\nto = 1.2 0.5\n",
        "[obstacle paddle]\nposition = 0.5 0.5\nvelocity = 0.7 0\n"};
    for (int i = 0; i < COUNT_OF(MOVERS); i++) {
        struct world *running = new_world(
            "[fluid]\ngrid = 64 32\n[water]\ngrid = 128 64\ncaustics = no\ndimples = 0\n%s",
            MOVERS[i]);
        run_world(running, 1);
        assert_near(i ? world_obstacles(running)->items[0].position[0]
                      : float_body(running, 0).transform[12],
                    1.2, 0.06);
        assert_above(grid_largest(heights(running)), 5e-3);
        assert_above(*at(read_fluid(world_fluid(running), TARN_FLUID_VELOCITY), 33, 16), 0.15);
    }
}

/* A cap of height h is h² (3 r - h) / (4 r³) of a ball. */
TEST(a_light_ball_floats_as_high_as_archimedes_says)
{
    struct world *running =
        new_world("[water]\ngrid = 64 32\ncaustics = no\nwave_damping = 4\n[ball]\ndensity = 60\n");
    run_world(running, 3);
    double cap = 1 - float_body(running, 0).transform[13] / 0.1;
    assert_near(1000 * cap * cap * (3 - cap) / 4, 60, 6);
}

TEST(petals_ride_the_flow)
{
    struct world *running = new_world(
        "[fluid]\ngrid = 32 8\nwidth = 8\nleft = inflow\nleft_velocity = 0.2 0\nright = outflow\n"
        "[water]\nripples = no\ncaustics = no\n[petals]\ncount = 3\n");
    run_world(running, 0.6);
    for (int i = 0; i < 3; i++) {
        assert_near(float_body(running, i).velocity[0], 0.2, 0.001);
        assert_near(float_body(running, i).velocity[2], 0, 0.001);
    }
}

/* The current is three times as fast as the waves, and shears along the banks' steps. */
TEST(ripples_stay_small_in_a_fast_river_between_slanted_banks)
{
    struct world *running = new_world(
        "[scene]\nstep = 1/30\n[fluid]\ngrid = 48 24\nwidth = 6\ndye_grid = 2 2\nleft = inflow\n"
        "right = outflow\nleft_velocity = 1.2 0\n[water]\ngrid = 48 24\ncaustics = "
        "no\nwave_damping = 0\n"
        "[obstacle near]\nposition = 3 -0.3\nsize = 8 2\nrotation_degrees = 12\n"
        "[obstacle far]\nposition = 3 3.3\nsize = 8 2\nrotation_degrees = 12\n"
        "[drop one]\nposition = 1 1.2\n");
    run_world(running, fixture.full ? 60 : 8);
    assert_below(grid_largest(heights(running)), 0.002);
}

GL_TEST_MAIN(GL_TEST(a_ring_is_round_and_travels_at_the_set_speed),
             GL_TEST(a_standing_wave_matches_the_exact_solution_on_uneven_cells),
             GL_TEST(still_water_stays_flat),
             GL_TEST(the_mean_level_holds_under_long_rain_with_no_damping),
             GL_TEST(the_fastest_and_the_slowest_settings_are_stable),
             GL_TEST(an_obstacle_reflects_a_ring_as_the_pools_own_wall_does),
             GL_TEST(the_flow_carries_ripples_unless_that_is_off),
             GL_TEST(a_vortex_dimples_the_surface_and_leaves_the_rest_level),
             GL_TEST(churning_leaves_foam_that_fades),
             GL_TEST(a_dragged_ball_and_a_moving_obstacle_make_waves_and_stir),
             GL_TEST(a_light_ball_floats_as_high_as_archimedes_says), GL_TEST(petals_ride_the_flow),
             GL_TEST(ripples_stay_small_in_a_fast_river_between_slanted_banks))
