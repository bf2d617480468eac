/* What is at rest falls asleep, any input wakes it, and sleeping changes no result. */
#include "geometry/matrix.h"
#include "support/fixture.h"

#define DT (1.0 / 60)
#define QUICKEST (2 * TARN_SLEEP_INTERVAL) /* steps: one check, and the wait for its answer */

/* The passes that a step runs. GLES cannot count them, and gives `expected`. */
static int count_passes(tarn_fluid *fluid, tarn_water *water, int expected)
{
    gpu_timing timings[64];
    bool counts = !tarn_gpu_profile_start(fixture.context);
    assert_ok(fluid ? tarn_fluid_step(fluid, DT) : tarn_water_step(water, NULL, DT));
    int passes = 0;
    for (int i = tarn_gpu_profile_stop(fixture.context, timings, COUNT_OF(timings)); i > 0; i--)
        passes += timings[i - 1].calls;
    return counts ? passes : expected;
}

static tarn_splat splat_of(float speed, float amount)
{
    tarn_splat splat = tarn_splat_defaults();
    splat.position[0] = 0.4f;
    splat.position[1] = splat.radius = 0.2f;
    splat.velocity[0] = speed;
    splat.amount = amount;
    return splat;
}

static tarn_fluid *splatted_fluid(const tarn_fluid_params *params, float speed, float amount)
{
    tarn_fluid *fluid = new_fluid(params);
    tarn_splat splat = splat_of(speed, amount);
    assert_ok(tarn_fluid_splat(fluid, &splat));
    return fluid;
}

static int steps_until_asleep(tarn_fluid *fluid, int most)
{
    int steps = 0;
    for (; steps < most && tarn_fluid_activity(fluid) == TARN_AWAKE; steps++)
        run_fluid(fluid, 1, DT);
    return steps;
}

TEST(a_fluid_sleeps_one_check_after_the_first_that_is_under_the_threshold)
{
    tarn_fluid_params params = plain_fluid(16, 8);
    params.velocity_fade = 4;
    params.sleep = 0;
    params.sleep_speed = 1e-3f;
    tarn_fluid *twin = splatted_fluid(&params, 1, 1);
    int steps = 1 + TARN_SLEEP_INTERVAL;
    run_fluid(twin, steps, DT);
    for (; fmax(grid_largest(read_fluid(twin, TARN_FLUID_U)),
                grid_largest(read_fluid(twin, TARN_FLUID_V))) > params.sleep_speed;
         steps += TARN_SLEEP_INTERVAL)
        run_fluid(twin, TARN_SLEEP_INTERVAL, DT);
    assert_int_equal(steps_until_asleep(twin, 200), 200);

    params.sleep = 1;
    tarn_fluid *fluid = splatted_fluid(&params, 1, 1);
    assert_int_equal(steps_until_asleep(fluid, 1000), steps + TARN_SLEEP_INTERVAL);
    assert_int_equal(tarn_fluid_activity(fluid), TARN_ASLEEP);
    assert_int_equal(count_passes(fluid, NULL, 0), 0);
    assert_below(grid_largest(read_fluid(fluid, TARN_FLUID_VELOCITY)), 0);
    grid dye = read_fluid(fluid, TARN_FLUID_DYE);
    assert_near(grid_sum(dye) / grid_sum(read_fluid(twin, TARN_FLUID_DYE)), 1, 1e-5);
    assert_below(grid_distance(dye, read_fluid(twin, TARN_FLUID_DYE)), 2e-4);
}

TEST(by_default_a_flow_sleeps_only_at_a_millionth_of_its_own_peak)
{
    tarn_fluid_params params = plain_fluid(16, 8);
    assert_int_equal(steps_until_asleep(splatted_fluid(&params, 1e-9f, 0), 200), 200);
    params.velocity_fade = 5;
    double decayed = log(1e6) / params.velocity_fade / DT;
    for (int slow = 0; slow < 2; slow++)
        assert_between(steps_until_asleep(splatted_fluid(&params, slow ? 1e-9f : 1, 0), 1000),
                       decayed + QUICKEST, decayed + QUICKEST + TARN_SLEEP_INTERVAL);
}

TEST(a_flow_that_grows_stays_awake_though_it_is_under_the_threshold)
{
    tarn_fluid_params params = plain_fluid(16, 8);
    params.buoyancy = 1e-5f;
    params.sleep_speed = 0.01f;
    assert_int_equal(steps_until_asleep(splatted_fluid(&params, 0, 1), 150), 150);
}

TEST(dye_fades_at_its_rate_in_few_passes_until_it_is_gone)
{
    for (int half = 0; half < 2; half++) {
        tarn_fluid_params params = plain_fluid(16, 8);
        params.dye_fade = 0.1f;
        params.half_dye = half;
        tarn_fluid *fluid = splatted_fluid(&params, 0, 1);
        assert_int_equal(steps_until_asleep(fluid, 200), 1 + QUICKEST);
        assert_int_equal(tarn_fluid_activity(fluid), TARN_ASLEEP_ANIMATED);
        double before = grid_sum(read_fluid(fluid, TARN_FLUID_DYE));
        int passes = 0;
        for (int i = 1; i <= 24; i++) {
            passes += count_passes(fluid, NULL, i % 5 == 0);
            assert_near(grid_sum(read_fluid(fluid, TARN_FLUID_DYE)) / before, exp(-0.1 * i * DT),
                        half ? 1e-3 : 1e-6);
        }
        assert_int_equal(passes, 4);

        /* Waking loses none of the fade that was saved up. */
        tarn_splat nothing = splat_of(0, 0);
        assert_ok(tarn_fluid_splat(fluid, &nothing));
        run_fluid(fluid, 1, DT);
        assert_near(grid_sum(read_fluid(fluid, TARN_FLUID_DYE)) / before, exp(-0.1 * 25 * DT),
                    half ? 1e-3 : 1e-6);
        run_fluid(fluid, 138, 1);
        assert_int_equal(tarn_fluid_activity(fluid), TARN_ASLEEP_ANIMATED);
        run_fluid(fluid, 1, 1);
        assert_int_equal(tarn_fluid_activity(fluid), TARN_ASLEEP);
        assert_below(grid_largest(read_fluid(fluid, TARN_FLUID_DYE)), 0);
    }
}

TEST(a_picture_eases_back_while_its_fluid_sleeps)
{
    tarn_fluid_params params = plain_fluid(16, 8);
    params.velocity_fade = 10;
    params.sleep_speed = 0.01f;
    params.picture_return = 0.5f;
    tarn_fluid *fluid = splatted_fluid(&params, 3, 0);
    assert_ok(tarn_fluid_set_picture(fluid, new_texture(grid_random(16, 8, 4, 0, 1, 0)), 16, 8));
    grid picture = read_fluid(fluid, TARN_FLUID_DYE);
    steps_until_asleep(fluid, 200);
    assert_int_equal(tarn_fluid_activity(fluid), TARN_ASLEEP_ANIMATED);
    assert_above(grid_distance(read_fluid(fluid, TARN_FLUID_DYE), picture), 0.1);
    run_fluid(fluid, 30, 1);
    assert_int_equal(tarn_fluid_activity(fluid), TARN_ASLEEP);
    assert_below(grid_distance(read_fluid(fluid, TARN_FLUID_DYE), picture), 1e-5);
}

enum {
    SPLAT,
    STROKE,
    WRITE,
    REPLACE,
    NEW_GRID,
    PLACED_OBSTACLE,
    EMITTER, /* from here on they last */
    FORCE,
    MOVING_OBSTACLE,
    MOVING_WALL,
    STIR,
    DIFFUSION,
    INPUT_COUNT
};

static tarn_status give_input(tarn_fluid *fluid, int input, tarn_fluid_params params)
{
    tarn_splat splat = splat_of(0.5f, 1);
    tarn_obstacle post = tarn_obstacle_defaults();
    post.position[0] = post.position[1] = 0.3f;
    post.velocity[0] = input == MOVING_OBSTACLE ? 0.01f : 0;
    params.grid[0] *= input == NEW_GRID ? 2 : 1;
    params.top_velocity[0] = input == MOVING_WALL ? 1 : 0;
    params.stir = input == STIR ? 1 : 0;
    params.dye_diffusion = input == DIFFUSION ? 0.01f : 0;
    grid flow = grid_random(17, 9, 2, -0.1f, 0.1f, 0);
    switch (input) {
    case SPLAT:
        return tarn_fluid_splat(fluid, &splat);
    case STROKE:
        return tarn_fluid_stroke(fluid, &splat, (const float[]){0.8f, 0.3f});
    case WRITE:
        return tarn_fluid_write(fluid, TARN_FLUID_U, grid_to_floats(flow), (size_t)17 * 8);
    case REPLACE:
        return tarn_fluid_replace(fluid, TARN_FLUID_VELOCITY, new_texture(flow));
    case EMITTER:
        return tarn_fluid_emit(fluid, &splat, INFINITY);
    case FORCE:
        return tarn_fluid_set_force(fluid, new_texture(flow), 1);
    case PLACED_OBSTACLE:
    case MOVING_OBSTACLE:
        return tarn_fluid_set_obstacles(fluid, &post, 1);
    default:
        return tarn_fluid_set_params(fluid, &params);
    }
}

TEST(every_input_wakes_a_fluid_and_acts_as_on_one_that_never_slept)
{
    for (int input = 0; input < INPUT_COUNT; input++) {
        tarn_fluid *fluids[2];
        for (int sleeps = 0; sleeps < 2; sleeps++) {
            tarn_fluid_params params = plain_fluid(16, 8);
            params.solver = TARN_SOLVER_JACOBI;
            params.top = TARN_EDGE_WALL;
            params.reserve_obstacles = 1;
            params.sleep = sleeps;
            params.sleep_speed = 1000;
            tarn_fluid *fluid = fluids[sleeps] = splatted_fluid(&params, 0, 1);
            run_fluid(fluid, QUICKEST + 5, DT);
            assert_int_equal(tarn_fluid_activity(fluid), sleeps ? TARN_ASLEEP : TARN_AWAKE);
            assert_ok(give_input(fluid, input, params));
            assert_int_equal(tarn_fluid_activity(fluid), TARN_AWAKE);
            run_fluid(fluid, 3, DT);
        }
        for (int field = TARN_FLUID_DYE; field <= TARN_FLUID_VELOCITY; field++)
            assert_below(grid_distance(read_fluid(fluids[0], (tarn_fluid_field)field),
                                       read_fluid(fluids[1], (tarn_fluid_field)field)),
                         1e-6);
        if (input >= EMITTER)
            assert_int_equal(steps_until_asleep(fluids[1], 2 * QUICKEST), 2 * QUICKEST);
    }
}

TEST(a_host_that_repeats_its_settings_lets_a_fluid_sleep_and_its_probes_go_on)
{
    tarn_fluid_params params = plain_fluid(16, 8);
    params.solver = TARN_SOLVER_JACOBI;
    params.top = TARN_EDGE_WALL;
    tarn_fluid *fluid = new_fluid(&params);
    float flow[2] = {1, 1};
    for (int i = 0; i < QUICKEST + 5; i++) {
        assert_ok(tarn_fluid_set_params(fluid, &params));
        assert_ok(give_input(fluid, PLACED_OBSTACLE, params));
        assert_ok(tarn_fluid_set_probes(fluid, (const float[]){0.6f, 0.2f}, i > QUICKEST));
        run_fluid(fluid, 1, DT);
    }
    assert_int_equal(tarn_fluid_activity(fluid), TARN_ASLEEP);
    assert_int_equal(tarn_fluid_read_probes(fluid, flow, 1), 1);
    assert_below(fabsf(flow[0]) + fabsf(flow[1]), 0);

    /* Between two stages, too. */
    assert_ok(tarn_fluid_step_stage(fluid, TARN_FLUID_STAGE_ADVECT, DT));
    assert_ok(give_input(fluid, SPLAT, params));
    assert_ok(tarn_fluid_step_stage(fluid, TARN_FLUID_STAGE_FORCES, DT));
    assert_above(grid_largest(read_fluid(fluid, TARN_FLUID_U)), 0.4);
}

TEST(reserved_obstacles_come_and_go_with_no_new_memory)
{
    tarn_fluid_params params = plain_fluid(16, 8);
    params.solver = TARN_SOLVER_JACOBI;
    params.top = TARN_EDGE_WALL;
    params.reserve_obstacles = 1;
    tarn_fluid *fluid = new_fluid(&params);
    uint64_t bytes = tarn_context_memory(fixture.context);
    assert_near((double)bytes / (double)tarn_fluid_estimate_memory(&params, 0, 0), 1, 0.003);
    assert_ok(give_input(fluid, PLACED_OBSTACLE, params));
    assert_above(grid_sum(read_fluid(fluid, TARN_FLUID_SOLID)), 4);
    assert_ok(tarn_fluid_set_obstacles(fluid, NULL, 0));
    assert_below(grid_sum(read_fluid(fluid, TARN_FLUID_SOLID)), 0);
    assert_int_equal(tarn_context_memory(fixture.context), bytes);
}

/* ---- Water --------------------------------------------------------------------------------- */

static tarn_water_params small_water(void)
{
    tarn_water_params params = tarn_water_defaults();
    params.mode = TARN_WATER_SIMPLE;
    params.grid[0] = 32;
    params.grid[1] = 16;
    params.caustics = 0;
    params.bump_strength = 0;
    params.wave_damping = 4;
    params.sleep_height = 1e-5f;
    return params;
}

static void add_drop(tarn_water *water)
{
    tarn_drop drop = tarn_drop_defaults();
    drop.position[0] = drop.position[1] = 0.5f;
    assert_ok(tarn_water_drop(water, &drop));
}

static int settle(tarn_water *water, uint32_t velocity, int most)
{
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.velocity = velocity;
    int steps = 0;
    do
        assert_ok(tarn_water_step(water, &inputs, DT));
    while (++steps < most && tarn_water_activity(water) == TARN_AWAKE);
    return steps;
}

TEST(ripples_sleep_once_they_are_under_the_threshold_and_the_foam_has_gone)
{
    tarn_water_params params = small_water();
    tarn_water *water = new_water(&params);
    add_drop(water);
    assert_between(settle(water, 0, 1000), 4 * TARN_SLEEP_INTERVAL, 5 * TARN_SLEEP_INTERVAL);
    assert_int_equal(tarn_water_activity(water), TARN_ASLEEP);
    grid height = read_water(water, TARN_WATER_HEIGHT);
    assert_between(grid_largest(height), 1e-9, params.sleep_height);
    assert_int_equal(count_passes(NULL, water, 0), 0);
    assert_below(grid_distance(read_water(water, TARN_WATER_HEIGHT), height), 0);

    assert_ok(tarn_water_write(water, TARN_WATER_FOAM,
                               grid_to_floats(grid_random(32, 16, 1, 0.01f, 0.01f, 0)), 512));
    double foam_steps = log(0.01 / 1e-4) * params.foam_time / DT;
    assert_between(settle(water, 0, 1000), foam_steps + TARN_SLEEP_INTERVAL, foam_steps + QUICKEST);
}

TEST(every_input_wakes_the_ripples)
{
    tarn_water_params params = small_water();
    tarn_water *water = new_water(&params);
    assert_int_equal(settle(water, 0, 1000), QUICKEST);
    assert_ok(tarn_water_set_params(water, &params));
    assert_int_equal(tarn_water_activity(water), TARN_ASLEEP);
    params.bump_strength = 0.1f;
    assert_ok(tarn_water_set_params(water, &params));
    assert_int_equal(settle(water, 0, 1000), QUICKEST);
    assert_int_equal(tarn_water_activity(water), TARN_ASLEEP_ANIMATED);

    assert_int_equal(settle(water, new_texture(grid_random(9, 5, 2, -0.3f, 0.3f, 0)), 100), 100);
    assert_above(grid_largest(read_water(water, TARN_WATER_HEIGHT)), 1e-7);
    assert_below(settle(water, 0, 1000), 999);
    add_drop(water);
    assert_int_equal(tarn_water_activity(water), TARN_AWAKE);
    settle(water, 0, 1);
    assert_above(grid_largest(read_water(water, TARN_WATER_HEIGHT)), 1e-3);
    assert_below(settle(water, 0, 1000), 999);

    tarn_obstacle post = tarn_obstacle_defaults();
    for (int i = 0; i < 2; i++) {
        post.position[0] += 0.5f;
        assert_ok(tarn_water_set_obstacles(water, &post, 1));
        assert_int_equal(tarn_water_activity(water), TARN_AWAKE);
        assert_below(settle(water, 0, 1000), 999);
    }
    params.rainfall = 1e-3f;
    assert_ok(tarn_water_set_params(water, &params));
    assert_int_equal(settle(water, 0, 100), 100);
}

TEST(a_pond_with_a_ball_comes_to_rest)
{
    struct world *pond = new_world(
        "[fluid]\ngrid = 16 8\ndye_grid = 16 8\nvelocity_fade = 6\ndye_fade = 0\nsleep_speed = "
        "1e-4\n[water]\ngrid = 32 16\ncaustics = no\nmode = simple\nbump_strength = 0\nfoam = 0\n"
        "wave_damping = 4\nsleep_height = 1e-5\n[ball]\nvelocity = 0.1 0\n[petals]\n");
    while (!world_is_still(pond) && world_time(pond) < 20)
        run_world(pond, 0.5);
    assert_between(world_time(pond), 6, 12);
}

/* ---- Bottles ------------------------------------------------------------------------------- */

static void follow(tarn_bottle *bottle, float x, int steps)
{
    float place[16];
    matrix_store(glms_rotate_z(glms_translate_make(point3(x, 0, 0)), 0.3f), place);
    for (int i = 0; i < steps; i++) {
        assert_ok(tarn_bottle_follow(bottle, place, DT));
        assert_ok(tarn_bottle_step(bottle, DT));
    }
}

TEST(a_bottle_sleeps_when_all_has_settled_and_wakes_as_if_it_had_not)
{
    static const float VISCOSITIES[] = {1e-6f, 1e-4f, 7e-3f};
    for (int i = 0; i < COUNT_OF(VISCOSITIES); i++) {
        grid planes[2];
        for (int sleeps = 0; sleeps < 2; sleeps++) {
            tarn_bottle_params params = tarn_bottle_defaults();
            params.viscosity = VISCOSITIES[i];
            params.gravity[2] = 2;
            params.sleep = sleeps;
            tarn_bottle *bottle = new_bottle(&params);
            for (int step = 0; step < 60; step++)
                follow(bottle, 0.03f * sinf(0.3f * (float)step), 1);
            follow(bottle, 0, 60);
            assert_int_equal(tarn_bottle_activity(bottle), TARN_AWAKE);
            follow(bottle, 0, 180 * 60);
            assert_int_equal(tarn_bottle_activity(bottle), sleeps ? TARN_ASLEEP : TARN_AWAKE);
            follow(bottle, 0.002f, 5);
            assert_int_equal(tarn_bottle_activity(bottle), TARN_AWAKE);
            planes[sleeps] = read_bottle(bottle, TARN_BOTTLE_PLANE);
        }
        assert_below(grid_distance(planes[0], planes[1]), 2e-5);
    }
}

TEST(a_parameter_or_a_write_wakes_a_bottle)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.sleep_degrees = 0.5f;
    tarn_bottle *bottle = new_bottle(&params);
    follow(bottle, 0, 40);
    assert_ok(tarn_bottle_set_params(bottle, &params));
    assert_int_equal(tarn_bottle_activity(bottle), TARN_ASLEEP);
    params.fizz = 1;
    assert_ok(tarn_bottle_set_params(bottle, &params));
    assert_int_equal(tarn_bottle_activity(bottle), TARN_AWAKE);
    follow(bottle, 0, 40);
    assert_int_equal(tarn_bottle_activity(bottle), TARN_ASLEEP_ANIMATED);
    assert_ok(tarn_bottle_write(bottle, TARN_BOTTLE_PLANE, (const float[]){0.4f, 1, 0, 0}, 4));
    follow(bottle, 0, 120);
    assert_int_equal(tarn_bottle_activity(bottle), TARN_AWAKE);
}

GL_TEST_MAIN(GL_TEST(a_fluid_sleeps_one_check_after_the_first_that_is_under_the_threshold),
             GL_TEST(by_default_a_flow_sleeps_only_at_a_millionth_of_its_own_peak),
             GL_TEST(a_flow_that_grows_stays_awake_though_it_is_under_the_threshold),
             GL_TEST(dye_fades_at_its_rate_in_few_passes_until_it_is_gone),
             GL_TEST(a_picture_eases_back_while_its_fluid_sleeps),
             GL_TEST(every_input_wakes_a_fluid_and_acts_as_on_one_that_never_slept),
             GL_TEST(a_host_that_repeats_its_settings_lets_a_fluid_sleep_and_its_probes_go_on),
             GL_TEST(reserved_obstacles_come_and_go_with_no_new_memory),
             GL_TEST(ripples_sleep_once_they_are_under_the_threshold_and_the_foam_has_gone),
             GL_TEST(every_input_wakes_the_ripples), GL_TEST(a_pond_with_a_ball_comes_to_rest),
             GL_TEST(a_bottle_sleeps_when_all_has_settled_and_wakes_as_if_it_had_not),
             GL_TEST(a_parameter_or_a_write_wakes_a_bottle))
