/* What the library says of parameters before there is a GL context. */
#include "support/fixture.h"
#include "support/random_params.h"

#define ROUNDS 6

static int32_t random_int(random_stream *random, int low, int high)
{
    return low + (int32_t)(random_bits(random) % (uint32_t)(high - low + 1));
}

static uint64_t memory(void)
{
    return tarn_context_memory(fixture.context);
}

TEST(a_fluid_takes_what_was_estimated)
{
    const tarn_obstacle obstacle = tarn_obstacle_defaults();
    GLuint pixel = new_texture(grid_make(1, 1, 4));
    for (int seed = 0; seed < ROUNDS; seed++) {
        random_stream random = random_start(seed, 0);
        tarn_fluid_params params = tarn_fluid_defaults();
        for (int axis = 0; axis < 2; axis++) {
            params.grid[axis] = random_int(&random, 2, 90);
            params.dye_grid[axis] = random_int(&random, 2, 200);
        }
        params.viscosity = (float)(seed % 3 == 1);
        params.dye_diffusion = (float)(seed % 3 == 2);
        params.vorticity = (float)random_int(&random, 0, 1);
        params.conserve_dye = random_int(&random, 0, 1);
        params.half_dye = random_int(&random, 0, 1);
        params.solver = seed == 4 ? TARN_SOLVER_JACOBI : TARN_SOLVER_MULTIGRID;
        bool with_obstacle = seed % 2;
        bool with_picture = seed >= 3;

        uint64_t before = memory();
        tarn_fluid *fluid = new_fluid(&params);
        assert_ok(tarn_fluid_set_obstacles(fluid, &obstacle, with_obstacle));
        assert_ok(tarn_fluid_set_picture(fluid, with_picture ? pixel : 0, 1, 1));
        uint64_t copy = with_picture ? 4 * sizeof(uint16_t) : 0;
        assert_int_equal(tarn_fluid_estimate_memory(&params, with_obstacle, with_picture),
                         memory() - before - copy);
    }
}

TEST(a_water_takes_what_was_estimated)
{
    const tarn_obstacle obstacle = tarn_obstacle_defaults();
    for (int seed = 0; seed < ROUNDS; seed++) {
        random_stream random = random_start(seed, 0);
        tarn_water_params params = tarn_water_defaults();
        for (int axis = 0; axis < 2; axis++) {
            params.grid[axis] = random_int(&random, 4, 400);
            params.caustics_grid[axis] = random_int(&random, 8, 100);
        }
        params.ripples = seed % 3 != 1;
        params.caustics = seed % 3 != 2;
        uint64_t before = memory();
        assert_ok(tarn_water_set_obstacles(new_water(&params), &obstacle, seed % 2));
        assert_int_equal(tarn_water_estimate_memory(&params, seed % 2), memory() - before);
    }
}

TEST(a_particle_liquid_takes_what_was_estimated)
{
    for (int seed = 0; seed < ROUNDS; seed++) {
        random_stream random = random_start(seed, 0);
        tarn_sph_params params = tarn_sph_defaults();
        params.max_particles = random_int(&random, 1, 5000);
        params.spacing = random_between(&random, 0.02f, 0.2f);
        params.backend = seed % 2 ? TARN_BACKEND_FRAGMENT : TARN_BACKEND_AUTO;
        params.walls = seed % 3;
        params.viscosity = seed % 4 ? 1e-6f : 10;
        params.tank[seed % 3] = random_between(&random, 0.1f, 3);
        uint64_t before = memory();
        tarn_sph *sph = tarn_sph_create(fixture.context, &params, NULL);
        uint64_t taken = memory() - before;
        tarn_sph_destroy(sph);
        assert_int_equal(tarn_sph_estimate_memory(&params), taken);
    }
}

TEST(the_largest_sizes_are_estimated_and_invalid_ones_are_not)
{
    tarn_water_params water = tarn_water_defaults();
    water.grid[0] = water.grid[1] = 8192;
    water.caustics_grid[0] = water.caustics_grid[1] = 4096;
    assert_between((double)tarn_water_estimate_memory(&water, 1), 5.5e9, 6.5e9);
    water.grid[0]++;
    assert_int_equal(tarn_water_estimate_memory(&water, 1), 0);

    tarn_sph_params sph = tarn_sph_defaults();
    sph.max_particles = TARN_SPH_MAX_PARTICLES;
    assert_near((double)tarn_sph_estimate_memory(&sph) / TARN_SPH_MAX_PARTICLES, 152, 1);
}

static void assert_blames(tarn_fluid_params params, const char *key)
{
    tarn_error checked;
    tarn_error blamed;
    const tarn_param *row = tarn_fluid_invalid_param(&params, &blamed);
    require(row && tarn_fluid_check(&params, &checked));
    assert_string_equal(row->key, key);
    assert_string_equal(blamed.text, checked.text);
    assert_mentions(blamed.text, key);
}

TEST(a_refused_fluid_names_the_row_at_fault)
{
    const tarn_fluid_params valid = tarn_fluid_defaults();
    assert_null(tarn_fluid_invalid_param(&valid, NULL));
    tarn_fluid_params params = valid;
    params.viscosity = -1;
    assert_blames(params, "viscosity");
    params = valid;
    params.top = TARN_EDGE_PERIODIC;
    assert_blames(params, "top");
    params.top = TARN_EDGE_WALL;
    params.top_velocity[1] = 1;
    assert_blames(params, "top_velocity");
    params.top = TARN_EDGE_INFLOW;
    assert_blames(params, "top");
}

GL_TEST_MAIN(GL_TEST(a_fluid_takes_what_was_estimated), GL_TEST(a_water_takes_what_was_estimated),
             GL_TEST(a_particle_liquid_takes_what_was_estimated),
             GL_TEST(the_largest_sizes_are_estimated_and_invalid_ones_are_not),
             GL_TEST(a_refused_fluid_names_the_row_at_fault))
