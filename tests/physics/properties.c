/* Seeded random obstacles, currents and settings: each effect stays bounded, and gains no energy
 * from nothing. The long form tries fifteen times as many. */
#include "support/fixture.h"
#include "support/random_params.h"

#define GRAVITY 9.81

static int count_seeds(int quick)
{
    return fixture.full ? 15 * quick : quick;
}

/* Evenly spread over the orders of magnitude. */
static double log_between(random_stream *random, double low, double high)
{
    return low * pow(high / low, random_between(random, 0, 1));
}

static void check_seed(int seed, const char *what, double value, double bound, int line)
{
    char name[64];
    snprintf(name, sizeof name, "with seed %d, the %s", seed, what);
    check_range(value, 0, bound, name, __FILE__, line);
}

#define require_within(seed, what, value, bound) check_seed(seed, what, value, bound, __LINE__)

/* Circles, walls and thin plates at any angle, in a domain of 2 by 1 m. */
static int scatter_obstacles(random_stream *random, tarn_obstacle obstacles[4])
{
    int count = 1 + (int)(random_bits(random) % 4);
    for (tarn_obstacle *each = obstacles; each < obstacles + count; each++) {
        *each = tarn_obstacle_defaults();
        each->shape = random_bits(random) % 3 ? TARN_OBSTACLE_BOX : TARN_OBSTACLE_CIRCLE;
        each->position[0] = random_between(random, 0.3f, 1.7f);
        each->position[1] = random_between(random, 0, 1);
        each->radius = random_between(random, 0.02f, 0.2f);
        each->size[0] = random_between(random, 0.1f, 0.6f);
        each->size[1] = (float)log_between(random, 0.02, 0.3);
        each->rotation_degrees = random_between(random, 0, 180);
    }
    return count;
}

/* Without what feeds it by design: confinement, buoyancy and stirring. */
static tarn_fluid_params unforced_fluid(random_stream *random)
{
    tarn_fluid_params params = plain_fluid(32, 16);
    params.width = 2;
    params.viscosity = random_bits(random) % 2 ? (float)log_between(random, 1e-6, 10) : 0;
    params.dye_diffusion = random_bits(random) % 2 ? (float)log_between(random, 1e-6, 10) : 0;
    params.advection = (int32_t)(random_bits(random) % 2);
    return params;
}

static double kinetic_energy(tarn_fluid *fluid)
{
    return pow(grid_rms(read_fluid(fluid, TARN_FLUID_U)), 2) +
           pow(grid_rms(read_fluid(fluid, TARN_FLUID_V)), 2);
}

TEST(a_closed_fluid_only_loses_energy_and_its_dye_makes_no_new_peak)
{
    for (int seed = 0; seed < count_seeds(12); seed++) {
        random_stream random = random_start(seed, 0);
        tarn_fluid_params params = unforced_fluid(&random);
        if (seed >= count_seeds(8))
            params.advection = TARN_ADVECTION_FLOW_MAP;
        params.left = params.right = params.bottom = params.top =
            seed % 2 ? TARN_EDGE_WALL : TARN_EDGE_SLIP;
        tarn_fluid *fluid = new_fluid(&params);
        tarn_obstacle obstacles[4];
        assert_ok(
            tarn_fluid_set_obstacles(fluid, obstacles, scatter_obstacles(&random, obstacles)));
        float speed = (float)log_between(&random, 0.01, 100);
        for (int i = 0; i < 3; i++) {
            tarn_splat splat = tarn_splat_defaults();
            splat.radius = random_between(&random, 0.1f, 0.4f);
            for (int axis = 0; axis < 2; axis++) {
                splat.position[axis] = random_between(&random, 0, (float)(2 - axis));
                splat.velocity[axis] = random_between(&random, -speed, speed);
            }
            assert_ok(tarn_fluid_splat(fluid, &splat));
        }
        double step = log_between(&random, 1e-3, 0.3);
        run_fluid(fluid, 1, step);
        double energy = kinetic_energy(fluid);
        double dye = grid_largest(read_fluid(fluid, TARN_FLUID_DYE));
        for (int look = 0; look < 6; look++) {
            run_fluid(fluid, 10, step);
            require_within(seed, "energy", kinetic_energy(fluid) / energy, 1.001);
            require_within(seed, "dye", grid_largest(read_fluid(fluid, TARN_FLUID_DYE)) / dye,
                           1.0001);
        }
    }
}

/* The water starts with no flux, so its heights hold all of its energy. */
TEST(ripples_gain_no_energy_from_any_current)
{
    for (int seed = 0; seed < count_seeds(8); seed++) {
        random_stream random = random_start(seed, 1);
        tarn_fluid_params params = unforced_fluid(&random);
        float speed = (float)log_between(&random, 0.1, 10);
        params.vorticity = random_between(&random, 0, 4);
        params.left = TARN_EDGE_INFLOW;
        params.right = TARN_EDGE_OUTFLOW;
        params.left_velocity[0] = speed;
        tarn_fluid *fluid = new_fluid(&params);

        tarn_water_params pool = tarn_water_defaults();
        pool.grid[0] = 16 + (int)(random_bits(&random) % 48);
        pool.grid[1] = 16 + (int)(random_bits(&random) % 16);
        pool.wave_speed = (float)log_between(&random, 0.02, 3);
        pool.caustics = false;
        pool.wave_damping = pool.dimples = 0;
        tarn_water *water = new_water(&pool);
        tarn_obstacle obstacles[4];
        int count = scatter_obstacles(&random, obstacles);
        assert_ok(tarn_fluid_set_obstacles(fluid, obstacles, count));
        assert_ok(tarn_water_set_obstacles(water, obstacles, count));
        grid start = grid_random(pool.grid[0], pool.grid[1], 1, -0.01f, 0.01f, seed);
        assert_ok(
            tarn_water_write(water, TARN_WATER_HEIGHT, grid_to_floats(start), grid_count(start)));

        double step = log_between(&random, 1 / 240.0, 1 / 10.0);
        tarn_water_inputs inputs = tarn_water_inputs_defaults();
        for (int i = 1; i <= 120; i++) {
            run_fluid(fluid, 1, step);
            inputs.velocity = tarn_fluid_texture(fluid, TARN_FLUID_VELOCITY);
            assert_ok(tarn_water_step(water, &inputs, step));
            if (i % 20 == 0)
                require_within(seed, "height",
                               grid_rms(read_water(water, TARN_WATER_HEIGHT)) / grid_rms(start), 1);
        }
        require_within(seed, "speed", sqrt(kinetic_energy(fluid)) / speed, 2.5);
    }
}

static double slope_of(tarn_bottle *bottle)
{
    const double *normal = read_bottle(bottle, TARN_BOTTLE_PLANE).values;
    return atan2(hypot(normal[0], normal[2]), normal[1]);
}

TEST(a_slosh_in_a_still_vessel_never_rises_above_its_start)
{
    for (int seed = 0; seed < count_seeds(30); seed++) {
        random_stream random = random_start(seed, 2);
        tarn_bottle_params params = tarn_bottle_defaults();
        params.shape = seed % (TARN_VESSEL_WINE + 1);
        params.radius = (float)log_between(&random, 0.003, 3);
        params.height = params.radius * random_between(&random, 2.5f, 8);
        params.fill = random_between(&random, 0.01f, 0.99f);
        params.viscosity = (float)log_between(&random, 1e-7, 0.1);
        params.gravity[1] = -(float)log_between(&random, 0.5, 100);
        tarn_bottle *bottle = new_bottle(&params);
        float plane[] = {random_between(&random, 0.1f, 1), 1, random_between(&random, -1, 1), 0};
        assert_ok(tarn_bottle_write(bottle, TARN_BOTTLE_PLANE, plane, 4));
        double start = slope_of(bottle);
        double step = log_between(&random, 1e-3, 1);
        for (int i = 0; i < 60; i++) {
            assert_ok(tarn_bottle_step(bottle, step));
            require_within(seed, "slope", slope_of(bottle) / start, 1.001);
        }
        require_within(seed, "waves",
                       grid_largest(read_bottle(bottle, TARN_BOTTLE_WAVES)) / params.radius, 0.12);
    }
}

TEST(rain_makes_no_water_of_its_own)
{
    const tarn_param_table *table = tarn_rain_table();
    for (int seed = 0; seed < count_seeds(20); seed++) {
        random_stream random = random_start(seed, 3);
        tarn_rain_params params;
        do {
            params = tarn_rain_defaults();
            for (uint32_t i = 0; i < table->row_count; i++)
                randomize_row(&table->rows[i], &params, &random);
            params.mode = TARN_RAIN_SIMULATED;
            params.soak_time = 0;
            params.max_drops = min_int(params.max_drops, 2000);
            params.glass_grid[0] = params.glass_grid[1] = 32;
            for (int axis = 0; axis < 2; axis++)
                params.size[axis] = random_between(&random, 0.05f, 0.3f);
        } while (tarn_rain_estimate_memory(&params) == 0);
        tarn_rain *rain = new_rain(&params);
        double step = log_between(&random, 1e-3, 0.3);
        for (int i = 0; i < 20; i++)
            assert_ok(tarn_rain_step(rain, step));
        tarn_rain_stats totals = tarn_rain_get_stats(rain);
        double found = totals.on_glass + totals.run_off + totals.evaporated;
        /* A radius is a float, so a drop that is far smaller than another is rounded away in it. */
        require_within(seed, "volume", fabs(found - totals.landed) / (totals.landed + 1e-30), 3e-4);
        require(isfinite(grid_largest(read_rain(rain, TARN_RAIN_DROPS))));
    }
}

/* Kinetic and potential, in J/kg. */
static double particle_energy(tarn_sph *sph)
{
    grid positions = read_sph(sph, TARN_SPH_POSITION);
    double heights = 0;
    for (int row = 0; row < positions.rows; row++)
        heights += *at(positions, 1, row);
    return 1.5 * pow(grid_rms(read_sph(sph, TARN_SPH_VELOCITY)), 2) +
           GRAVITY * heights / positions.rows;
}

TEST(particles_among_still_colliders_gain_no_energy)
{
    for (int seed = 0; seed < count_seeds(4); seed++) {
        random_stream random = random_start(seed, 4);
        tarn_sph_params params = tarn_sph_defaults();
        params.spacing = random_between(&random, 0.07f, 0.1f);
        params.max_particles = 1024;
        params.tank[0] = 1;
        params.viscosity = (float)log_between(&random, 1e-6, 0.1);
        params.sound_speed = (float)log_between(&random, 10, 40);
        params.artificial_viscosity = random_between(&random, 0, 0.2f);
        tarn_sph *sph = new_sph(&params);
        tarn_collider colliders[2];
        for (tarn_collider *each = colliders; each < colliders + 2; each++) {
            *each = tarn_collider_defaults();
            each->shape = (int32_t)(random_bits(&random) % 3);
            each->radius = random_between(&random, 0.02f, 0.15f);
            for (int axis = 0; axis < 3; axis++) {
                each->position[axis] = random_between(&random, 0, 0.6f);
                each->rotation_degrees[axis] = random_between(&random, 0, 180);
                each->size[axis] = (float)log_between(&random, 0.01, 0.4);
            }
        }
        assert_ok(tarn_sph_set_colliders(sph, colliders, 2));
        tarn_block block = tarn_block_defaults();
        block.velocity[0] = random_between(&random, -2, 2);
        assert_ok(tarn_sph_add_block(sph, &block));
        double start = particle_energy(sph);
        for (int look = 0; look < 6; look++) {
            assert_ok(tarn_sph_step(sph, 0.05));
            require_within(seed, "energy", particle_energy(sph) / start, 1.005);
        }
    }
}

GL_TEST_MAIN(GL_TEST(a_closed_fluid_only_loses_energy_and_its_dye_makes_no_new_peak),
             GL_TEST(ripples_gain_no_energy_from_any_current),
             GL_TEST(a_slosh_in_a_still_vessel_never_rises_above_its_start),
             GL_TEST(rain_makes_no_water_of_its_own),
             GL_TEST(particles_among_still_colliders_gain_no_energy))
