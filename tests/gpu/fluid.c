/* The fluid, through its public calls. */
#include "support/fixture.h"

static grid amounts(tarn_fluid *fluid)
{
    return grid_channel(read_fluid(fluid, TARN_FLUID_DYE), 3);
}

static tarn_splat splat_at(float x, float y)
{
    tarn_splat splat = tarn_splat_defaults();
    splat.position[0] = x;
    splat.position[1] = y;
    return splat;
}

TEST(a_stroke_has_no_gaps_and_is_the_same_however_it_is_cut)
{
    tarn_fluid_params params = plain_fluid(100, 21);
    tarn_fluid *whole = new_fluid(&params);
    tarn_fluid *pieces = new_fluid(&params);
    tarn_splat splat = splat_at(0.1f, 0.105f);
    splat.radius = 0.02f;
    assert_ok(tarn_fluid_stroke(whole, &splat, (const float[]){0.9f, 0.105f}));
    run_fluid(whole, 1, 0.01);
    for (int i = 1; i <= 37; i++) {
        const float to[] = {0.1f + 0.8f * (float)i / 37, 0.105f};
        assert_ok(tarn_fluid_stroke(pieces, &splat, to));
        splat.position[0] = to[0];
        run_fluid(pieces, i % 5 == 2, 0.01);
    }
    grid line = amounts(whole);
    for (int x = 20; x < 80; x++)
        assert_near(*at(line, x, 10), 1, 1e-5);
    assert_below(grid_distance(amounts(pieces), line), 1e-5);
}

TEST(an_emitter_pours_its_rate_for_its_span_at_any_step)
{
    for (int rate = 7; rate < 100; rate *= 7) {
        struct world *running =
            new_world("[scene]\nstep = 1/%d\n[fluid]\ngrid = 40 20\ndye_fade = 0\n[emitter "
                      "tap]\nat = 0.2\nuntil = 0.65\nradius = 0.1\namount = 2\n",
                      rate);
        run_world(running, 1);
        assert_near(grid_sum(amounts(world_fluid(running))) * 2 / (160 * 80), 2 * 0.45 * PI * 0.01,
                    1e-6);
    }
}

TEST(a_new_grid_keeps_the_flow_and_the_dye_and_a_new_mode_keeps_them_exactly)
{
    struct world *running =
        new_world("[fluid]\ngrid = 40 20\n[splat one]\nradius = 0.25\nvelocity = 1 0.5\n");
    run_world(running, 0.1);
    grid u = read_fluid(world_fluid(running), TARN_FLUID_U);
    grid dye = read_fluid(world_fluid(running), TARN_FLUID_DYE);
    tarn_fluid_params params = tarn_fluid_defaults();
    assert_ok(tarn_fluid_get_params(world_fluid(running), &params));
    params.viscosity = 0.01f;
    assert_ok(tarn_fluid_set_params(world_fluid(running), &params));
    assert_below(grid_distance(read_fluid(world_fluid(running), TARN_FLUID_U), u) +
                     grid_distance(read_fluid(world_fluid(running), TARN_FLUID_DYE), dye),
                 0);

    params.grid[0] = params.dye_grid[0] = 74;
    params.grid[1] = params.dye_grid[1] = 37;
    assert_ok(tarn_fluid_set_params(world_fluid(running), &params));
    grid finer = read_fluid(world_fluid(running), TARN_FLUID_U);
    EACH_CELL (finer, x, y)
        assert_near(*at(finer, x, y), grid_bilinear(u, x * 40.0 / 74, (y + 0.5) * 20 / 37 - 0.5),
                    1e-5);
    assert_near(grid_sum(read_fluid(world_fluid(running), TARN_FLUID_DYE)) / (74 * 37),
                grid_sum(dye) / (160 * 80), 1e-4);
}

TEST(probes_give_the_velocity_of_two_steps_before)
{
    struct world *running =
        new_world("[fluid]\ngrid = 40 20\n[emitter jet]\nradius = 0.2\nvelocity = 9 4\n");
    float found[2];
    assert_ok(tarn_fluid_set_probes(world_fluid(running), (const float[]){1.025f, 0.525f}, 1));
    run_world(running, running->step);
    grid then = read_fluid(world_fluid(running), TARN_FLUID_VELOCITY);
    run_world(running, running->step);
    assert_int_equal(tarn_fluid_read_probes(world_fluid(running), found, 1), 0);
    run_world(running, running->step);
    assert_int_equal(tarn_fluid_read_probes(world_fluid(running), found, 1), 1);
    assert_near(found[0], at(then, 20, 10)[0], 1e-5);
    assert_near(found[1], at(then, 20, 10)[1], 1e-5);
}

TEST(a_piston_pushes_the_fluid_at_its_own_speed)
{
    struct world *running = new_world(
        "[fluid]\ngrid = 41 11\nleft = outflow\nright = outflow\niterations = 6\nviscosity = "
        "0.01\ndye_diffusion = 1e-4\n"
        "[obstacle piston]\nposition = 0.5 0.3\nsize = 0.1 2\nvelocity = 0.5 0\n[splat dab]\n");
    run_world(running, 0.3);
    grid u = read_fluid(world_fluid(running), TARN_FLUID_U);
    EACH_CELL (u, x, y)
        assert_near(*at(u, x, y), 0.5, 1e-4);
    assert_near(*at(read_fluid(world_fluid(running), TARN_FLUID_SOLID), 13, 5), 1, 0);
}

TEST(a_line_in_a_mask_that_is_finer_than_a_cell_makes_a_wall)
{
    tarn_fluid_params params = plain_fluid(16, 16);
    tarn_fluid *fluid = new_fluid(&params);
    grid mask = grid_make(128, 128, 1);
    for (int y = 0; y < 64; y++)
        *at(mask, 41, y) = 1;
    tarn_obstacle wall = tarn_obstacle_defaults();
    wall.shape = TARN_OBSTACLE_MASK;
    assert_refused(tarn_fluid_set_obstacles(fluid, &wall, 1), "has no mask");
    wall.mask = new_texture(mask);
    wall.position[0] = wall.position[1] = 0.5f;
    wall.size[0] = wall.size[1] = 1;
    assert_ok(tarn_fluid_set_obstacles(fluid, &wall, 1));
    grid solid = read_fluid(fluid, TARN_FLUID_SOLID);
    EACH_CELL (solid, x, y)
        assert_near(*at(solid, x, y), x == 5 && y < 8, 0);
}

TEST(a_picture_moves_with_the_flow_stays_sharp_and_eases_back)
{
    tarn_fluid_params params = plain_fluid(32, 8);
    params.left = params.right = TARN_EDGE_PERIODIC;
    tarn_fluid *fluid = new_fluid(&params);
    grid picture = grid_make(32, 8, 4);
    grid shifted = grid_make(32, 8, 4);
    grid u = grid_random(33, 8, 1, 1, 1, 0);
    EACH_CELL (picture, x, y) {
        at(picture, x, y)[0] = at(shifted, (x + 11) % 32, y)[0] = (x * x + y) % 2;
        at(picture, x, y)[3] = at(shifted, x, y)[3] = 1;
    }
    assert_ok(tarn_fluid_set_picture(fluid, new_texture(picture), 32, 8));
    assert_below(grid_distance(read_fluid(fluid, TARN_FLUID_DYE), picture), 1e-6);

    /* A hundred fractions of a cell would wipe out a pattern that was carried as colour. */
    write_fluid(fluid, TARN_FLUID_U, u);
    run_fluid(fluid, 100, 0.11 / 32);
    assert_below(grid_distance(read_fluid(fluid, TARN_FLUID_DYE), shifted), 0.01);

    params.picture_return = params.velocity_fade = 20;
    assert_ok(tarn_fluid_set_params(fluid, &params));
    run_fluid(fluid, 10, 0.1);
    assert_below(grid_distance(read_fluid(fluid, TARN_FLUID_DYE), picture), 1e-3);
}

TEST(bad_input_is_refused_and_changes_nothing)
{
    tarn_fluid_params params = plain_fluid(8, 8);
    tarn_fluid *fluid = new_fluid(&params);
    tarn_splat splat = splat_at(NAN, 0);
    grid bad = grid_make(9, 8, 1);
    *at(bad, 2, 3) = INFINITY;
    assert_refused(tarn_fluid_splat(fluid, &splat), "splat.position");
    splat.position[0] = 0;
    assert_refused(tarn_fluid_stroke(fluid, &splat, (const float[]){NAN, 0}), "stroke");
    assert_refused(tarn_fluid_emit(fluid, &splat, NAN), "duration");
    assert_refused(tarn_fluid_step(fluid, 0), "the step is 0");
    assert_refused(tarn_fluid_step_stage(fluid, TARN_FLUID_STAGE_DYE, 0.1), "advect is next");
    assert_refused(tarn_fluid_write(fluid, TARN_FLUID_U, grid_to_floats(bad), 72),
                   "row 3, column 2");
    assert_refused(tarn_fluid_write(fluid, TARN_FLUID_V, grid_to_floats(bad), 5), "has 72 values");
    params.grid[0] = 1 << 20;
    assert_refused(tarn_fluid_set_params(fluid, &params), "fluid.grid");
    run_fluid(fluid, 1, 0.1);
    assert_below(grid_largest(read_fluid(fluid, TARN_FLUID_U)) + grid_largest(amounts(fluid)), 0);
}

static int count_passes(tarn_fluid *fluid)
{
    gpu_timing timings[32];
    assert_ok(tarn_gpu_profile_start(fixture.context));
    run_fluid(fluid, 1, 0.01);
    return tarn_gpu_profile_stop(fixture.context, timings, COUNT_OF(timings));
}

TEST(a_pass_that_would_do_nothing_is_skipped)
{
    tarn_fluid_params params = plain_fluid(8, 8);
    params.solver = TARN_SOLVER_JACOBI;
    params.conserve_dye = 0;
    tarn_fluid *fluid = new_fluid(&params);
    if (fixture.is_gles) {
        assert_refused(tarn_gpu_profile_start(fixture.context), "timer queries");
        return;
    }
    /* Advect, divergence, relax, pressure and subtract; with tiles, the last two are one. */
    int bare = tarn_gpu_has_tiles(fixture.context) ? 4 : 5;
    assert_int_equal(count_passes(fluid), bare);
    tarn_splat splat = splat_at(0.5f, 0.5f);
    assert_ok(tarn_fluid_splat(fluid, &splat));
    assert_int_equal(count_passes(fluid), bare + 1);
    assert_int_equal(count_passes(fluid), bare + 1); /* the dye's advection, not its sources */
}

GL_TEST_MAIN(GL_TEST(a_stroke_has_no_gaps_and_is_the_same_however_it_is_cut),
             GL_TEST(an_emitter_pours_its_rate_for_its_span_at_any_step),
             GL_TEST(a_new_grid_keeps_the_flow_and_the_dye_and_a_new_mode_keeps_them_exactly),
             GL_TEST(probes_give_the_velocity_of_two_steps_before),
             GL_TEST(a_piston_pushes_the_fluid_at_its_own_speed),
             GL_TEST(a_line_in_a_mask_that_is_finer_than_a_cell_makes_a_wall),
             GL_TEST(a_picture_moves_with_the_flow_stays_sharp_and_eases_back),
             GL_TEST(bad_input_is_refused_and_changes_nothing),
             GL_TEST(a_pass_that_would_do_nothing_is_skipped))
