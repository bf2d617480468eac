/* Particle liquid against experiment and theory, and under abuse. The long form is finer. */
#include "support/fixture.h"

#define GRAVITY 9.81

static double mean_of(grid field, int column)
{
    double sum = 0;
    for (int row = 0; row < field.rows; row++)
        sum += *at(field, column, row);
    return sum / field.rows;
}

static double kinetic_energy(tarn_sph *sph)
{
    return 1.5 * pow(grid_rms(read_sph(sph, TARN_SPH_VELOCITY)), 2);
}

/* Kinetic and potential energy, in J/kg. */
static double energy(tarn_sph *sph)
{
    return kinetic_energy(sph) + GRAVITY * mean_of(read_sph(sph, TARN_SPH_POSITION), 1);
}

static double largest_in(grid field, int column)
{
    double largest = -INFINITY;
    for (int row = 0; row < field.rows; row++)
        largest = fmax(largest, *at(field, column, row));
    return largest;
}

/* Martin and Moyce (1952), a column twice as high as it is wide: T, and the front's Z. */
static const double FRONT[][2] = {{0.41, 1.11}, {0.84, 1.22}, {1.19, 1.44}, {1.43, 1.67},
                                  {1.63, 1.89}, {1.83, 2.11}, {1.98, 2.33}, {2.20, 2.56},
                                  {2.32, 2.78}, {2.51, 3.00}, {2.65, 3.22}, {2.83, 3.44},
                                  {2.98, 3.67}, {3.11, 3.89}, {3.33, 4.11}};

TEST(a_dam_breaks_as_martin_and_moyce_saw_at_two_spacings)
{
    const double width = 0.2;
    for (int fine = 0; fine < 2; fine++) {
        double spacing = width / (fixture.full ? 20 << fine : 8 + 4 * fine);
        double deep = fixture.full ? width : 3 * spacing;
        struct world *running =
            new_world("[sph]\ntank = 1.2 0.5 %g\nspacing = %g\n[block]\nmax = 0.2 0.4 %g\n", deep,
                      spacing, deep);
        double start = energy(world_sph(running));
        double least = INFINITY;
        double most = -INFINITY;
        for (int i = 0; i < COUNT_OF(FRONT); i++) {
            assert_ok(tarn_sph_step(world_sph(running), (FRONT[i][0] - (i ? FRONT[i - 1][0] : 0)) /
                                                            sqrt(2 * GRAVITY / width)));
            double lead =
                (largest_in(read_sph(world_sph(running), TARN_SPH_POSITION), 0) + spacing / 2) /
                    width / FRONT[i][1] -
                1;
            least = fmin(least, lead);
            most = fmax(most, lead);
        }
        print_message("at a spacing of %g m the front leads by %.1f%% to %.1f%%\n", spacing,
                      100 * least, 100 * most);
        assert_above(least, -0.05);
        assert_below(most, fixture.full ? 0.2 : 0.18);
        assert_between(energy(world_sph(running)) / start, fixture.full ? 0.8 : 0.92, 1);
    }
}

/* The slosh period divided by linear theory's, after the tank has moved `shove` metres. */
static double slosh_period(double length, double depth, double spacing, double shove)
{
    struct world *running =
        new_world("[sph]\ntank = %g 0.6 %g\nspacing = %g\n[block]\nmax = 9 %g 9\n"
                  "[pose a]\n[pose b]\nat = 0.3\nposition = %g 0 0\n",
                  length, (fixture.full ? 8 : 3) * spacing, spacing, depth, shove);
    run_world(running, 0.3);
    double crossings[5];
    double before = 0;
    for (int i = 0, count = 0; count < COUNT_OF(crossings); i++) {
        require(i < 400);
        run_world(running, running->step);
        double offset =
            mean_of(read_sph(world_sph(running), TARN_SPH_POSITION), 0) - length / 2 - shove;
        if (offset * before < 0)
            crossings[count++] = running->step * (i - offset / (offset - before));
        before = offset;
    }
    double theory = 2 * PI / sqrt(PI * GRAVITY / length * tanh(PI * depth / length));
    double ratio = (crossings[4] - crossings[0]) / 2 / theory;
    print_message("%g by %g m, spacing %g m, moved %g m: the period is %.3f of theory's\n", length,
                  depth, spacing, shove, ratio);
    return ratio;
}

/* A wave that is lower than a spacing meets the stiffness of the lattice, and is too quick. */
TEST(a_box_sloshes_with_the_period_of_theory)
{
    assert_near(slosh_period(0.6, 0.3, fixture.full ? 0.01 : 0.03, 0.04), 1, 0.05);
    if (fixture.full) {
        assert_near(slosh_period(1, 0.3, 0.025, 0.1), 1, 0.05);
        assert_near(slosh_period(1, 0.15, 0.005, 0.03), 1, 0.05);
    }
}

TEST(a_block_has_its_volume_whatever_the_spacing)
{
    for (int i = 0; i < 2; i++) {
        double spacing = 0.03 + 0.01 * i;
        struct world *running = new_world(
            "[sph]\ntank = 0.35 0.5 0.2\nspacing = %g\n[block]\nmax = 0.35 0.2 0.2\n", spacing);
        run_world(running, 0.6);
        grid position = read_sph(world_sph(running), TARN_SPH_POSITION);
        assert_near(position.rows * pow(spacing, 3) / (0.35 * 0.2 * 0.2), 1, 0.002);
        assert_near(mean_of(position, 1) / 0.1, 1, 0.02);
    }
}

TEST(a_resting_tank_settles_keeps_its_level_and_does_not_crowd_its_walls)
{
    double spacing = fixture.full ? 0.01 : 0.03;
    struct world *running = new_world(
        "[sph]\ntank = 0.24 0.5 0.24\nspacing = %g\n[block]\nmax = 0.24 0.3 0.24\n", spacing);
    double start = energy(world_sph(running));
    run_world(running, fixture.full ? 10 : 2.5);
    grid position = read_sph(world_sph(running), TARN_SPH_POSITION);
    grid density = read_sph(world_sph(running), TARN_SPH_DENSITY);
    double compression = 0;
    double beside_wall = 0;
    for (int i = 0; i < density.rows; i++) {
        compression += fmax(*at(density, 0, i) / 1000 - 1, 0) / density.rows;
        beside_wall += *at(position, 0, i) < spacing;
        assert_above(fmin(*at(position, 0, i), *at(position, 1, i)), 0.35 * spacing);
    }
    double speed = sqrt(2 * kinetic_energy(world_sph(running)));
    print_message("level %.4f, compression %.2f%%, speed %.4f m/s\n", mean_of(position, 1) / 0.15,
                  100 * compression, speed);
    assert_near(mean_of(position, 1) / 0.15, 1, 0.02);
    assert_below(compression, 0.006);
    assert_below(speed, 0.01 * sqrt(GRAVITY * 0.3));
    assert_near(beside_wall / density.rows * 0.24 / spacing, 1, 0.12);
    assert_below(energy(world_sph(running)), start);
}

static void require_inside(struct world *running, vec3s tank, int count)
{
    grid position = read_sph(world_sph(running), TARN_SPH_POSITION);
    mat4s to_tank = tarn_pose_inverse_matrix(bodies_find(&running->bodies, &SPH_SECTION, 0)->now);
    assert_int_equal(position.rows, count);
    for (int i = 0; i < count; i++) {
        const double *row = at(position, 0, i);
        vec3s place = glms_vec3_div(
            glms_mat4_mulv3(to_tank, point3((float)row[0], (float)row[1], (float)row[2]), 1), tank);
        for (int axis = 0; axis < 3; axis++)
            assert_between(place.raw[axis], -1e-3, 1.001);
    }
}

TEST(nothing_leaves_a_hard_shaken_tank_or_stays_on_its_ceiling)
{
    struct world *running =
        new_world("[sph]\ntank = 0.3 0.3 0.2\nspacing = %g\n[block]\nmax = 0.3 0.13 0.2\n"
                  "[pose a]\n[pose b]\nat = 0.05\nposition = 2 1 0\nrotation = 0 90 170\n"
                  "[pose c]\nat = 0.15\nposition = -1 -2 1\nrotation = 400 0 0\n"
                  "[pose d]\nat = 0.3\n",
                  fixture.full ? 0.008 : 0.033);
    int count = tarn_sph_shape(world_sph(running), TARN_SPH_POSITION).rows;
    for (int i = 0; i < 20; i++) {
        run_world(running, running->step);
        require_inside(running, point3(0.3f, 0.3f, 0.2f), count);
    }
    run_world(running, 2.5);
    assert_below(largest_in(read_sph(world_sph(running), TARN_SPH_POSITION), 1),
                 fixture.full ? 0.2 : 0.16);
}

TEST(blocks_that_overlap_and_a_crowd_of_loaded_particles_do_not_explode)
{
    struct world *running = new_world(
        "[sph]\ntank = 0.3 1 0.15\nspacing = 0.03\n[block a]\nmin = -1 -1 -1\nmax = 0.2 0.2 1\n"
        "[block b]\nmin = 0.095 0.01 0.01\nmax = 0.5 0.2 0.2\n");
    double start = energy(world_sph(running));
    for (int i = 0; i < 10; i++) {
        run_world(running, 0.05);
        assert_below(energy(world_sph(running)), 1.01 * start);
    }
    assert_below(energy(world_sph(running)), start);

    grid crowd = grid_random(3, 300, 1, 0.02f, 0.12f, 1);
    assert_ok(tarn_sph_write(world_sph(running), TARN_SPH_POSITION, grid_to_floats(crowd),
                             grid_count(crowd)));
    for (int i = 0; i < 10; i++) {
        run_world(running, 0.05);
        assert_below(energy(world_sph(running)), 1.2 * GRAVITY * mean_of(crowd, 1));
    }
}

static double speed_clear_of_walls(tarn_sph *sph)
{
    grid position = read_sph(sph, TARN_SPH_POSITION);
    grid velocity = read_sph(sph, TARN_SPH_VELOCITY);
    double sum = 0;
    double count = 0;
    for (int i = 0; i < position.rows; i++) {
        bool is_clear_of_walls =
            fabs(*at(position, 0, i) - 0.12) < 0.02 && fabs(*at(position, 2, i) - 0.1) < 0.03;
        sum += is_clear_of_walls * *at(velocity, 0, i);
        count += is_clear_of_walls;
    }
    return sum / count;
}

/* A layer on a slope, with no slip under it, flows at a mean of g h² / 3 nu (Nusselt 1916). In a
 * very stiff liquid's short substeps it does not count as thick. That one is seen while it is still
 * speeding up, by the first term of the series. */
TEST(honey_runs_down_a_slope_at_the_speed_of_theory)
{
    double spacing = fixture.full ? 0.002 : 0.02 / 3;
    for (int is_stiff = 0; is_stiff < 2; is_stiff++) {
        struct world *running =
            new_world("[sph]\ntank = 0.24 0.04 0.2\nspacing = %g\nviscosity = 7e-3\ngravity = "
                      "2 -9.6 0\nsurface_tension = 0\nsound_speed = %g\nmax_substeps = 10000\n"
                      "artificial_viscosity = 0\n[block]\nmax = 0.24 0.02 1\n",
                      spacing, is_stiff ? 1.25 / spacing : 5);
        double time = is_stiff ? 1.0 / 30 : 0.15;
        double reached = 1 - 96 / pow(PI, 4) * exp(-PI * PI * 7e-3 * time / (4 * 0.02 * 0.02));
        run_world(running, time);
        double share =
            speed_clear_of_walls(world_sph(running)) / (reached * 2 * 0.02 * 0.02 / (3 * 7e-3));
        print_message("honey runs at %.2f of theory's speed\n", share);
        assert_near(share, 1, 0.06);
    }
}

/* The same flow, where an explicit viscous term would take tens and thousands of times the
 * substeps. */
TEST(a_thick_liquid_flows_at_the_speed_of_theory_in_few_substeps)
{
    for (int i = 0; i < (fixture.full ? 2 : 1); i++) {
        double viscosity = i ? 20 : 0.2;
        struct world *running = new_world(
            "[sph]\ntank = 0.24 0.04 0.2\nspacing = %g\nviscosity = %g\ngravity = 2 -9.6 0\n"
            "sound_speed = 4\nsurface_tension = 0\n[block]\nmax = 0.24 0.02 1\n",
            fixture.full ? 0.004 : 0.02 / 3, viscosity);
        tarn_sph_stats stats = tarn_sph_get_stats(world_sph(running));
        assert_below(stats.support_radius / 2 / stats.sound_speed / stats.substep, 4.01);
        run_world(running, i ? 5 : 0.15);
        double share =
            speed_clear_of_walls(world_sph(running)) / (2 * 0.02 * 0.02 / (3 * viscosity));
        print_message("at %g m²/s it runs at %.2f of theory's speed\n", viscosity, share);
        assert_near(share, 1, 0.15);
    }
}

TEST(liquid_on_an_open_floor_stops_unless_that_slopes)
{
    for (int slopes = 0; slopes < 2; slopes++) {
        struct world *running = new_world(
            "[sph]\nwalls = floor\ntank = 0.4 0.2 0.4\nspacing = 0.04\ngravity = %g -9.81 0\n"
            "[block]\nmin = -0.1 0 -0.1\nmax = 0.1 0.2 0.1\n",
            0.5 * slopes);
        run_world(running, 1.5);
        grid velocity = read_sph(world_sph(running), TARN_SPH_VELOCITY);
        if (slopes) {
            assert_above(mean_of(velocity, 0), 0.1);
        } else {
            assert_below(grid_largest(velocity), 0.02);
            assert_below(grid_largest(read_sph(world_sph(running), TARN_SPH_POSITION)), 0.7);
        }
    }
}

static double spread_along(grid position, int axis)
{
    double sum = 0;
    double mean = mean_of(position, axis);
    for (int i = 0; i < position.rows; i++)
        sum += pow(*at(position, axis, i) - mean, 2);
    return sqrt(sum / position.rows);
}

TEST(surface_tension_pulls_a_weightless_bar_into_a_ball)
{
    struct world *running =
        new_world("[sph]\ntank = 0.03 0.03 0.03\nspacing = 0.0015\ngravity = 0 0 "
                  "0\nviscosity = 5e-5\nsound_speed = 1\n"
                  "[block]\nmin = 0.006 0.011 0.011\nmax = 0.024 0.0185 0.0185\n");
    run_world(running, 0.3);
    grid position = read_sph(world_sph(running), TARN_SPH_POSITION);
    assert_near(spread_along(position, 0) / spread_along(position, 1), 1, 0.06);
    double radius = 0.0015 * cbrt(position.rows * 3 / (4 * PI));
    assert_near(spread_along(position, 2) * sqrt(5) / radius, 1, 0.07);
}

/* The last is too fast for the substeps that it is allowed. */
TEST(no_particle_passes_through_a_thin_fast_paddle)
{
    static const struct {
        double speed;
        int max_substeps;
    } PADDLES[] = {{6, 400}, {18, 400}, {18, 4}};
    for (int i = 0; i < COUNT_OF(PADDLES); i++) {
        struct world *running = new_world(
            "[sph]\ntank = 0.8 0.4 0.12\nspacing = 0.04\nsound_speed = 6\nmax_substeps = %d\n"
            "[block]\nmin = 0.12 0 0\nmax = 0.8 0.08 0.12\n"
            "[collider paddle]\nshape = box\nposition = 0.04 0.2 0.06\nsize = 0.001 1 1\n"
            "[pose a]\ntarget = paddle\n[pose b]\ntarget = paddle\nat = %g\nposition = 0.34 0.2 "
            "0.06\n",
            PADDLES[i].max_substeps, 0.3 / PADDLES[i].speed);
        run_world(running, 0.2);
        grid position = read_sph(world_sph(running), TARN_SPH_POSITION);
        assert_int_equal(position.rows, 102);
        for (int row = 0; row < position.rows; row++)
            assert_above(*at(position, 0, row), 0.34);
    }
}

/* At water's real sound speed: from the start, when more is added, and when it is set later. */
TEST(a_very_stiff_liquid_stays_at_rest)
{
    tarn_sph_params params = tarn_sph_defaults();
    params.spacing = 0.1f;
    params.tank[0] = 0.6f;
    tarn_block block = tarn_block_defaults();
    block.max[0] = 0.6f;
    block.max[1] = 0.3f;
    for (int i = 0; i < 3; i++) {
        params.sound_speed = i == 2 ? 10 : 1480;
        tarn_sph *sph = new_sph(&params);
        assert_ok(tarn_sph_add_block(sph, &block));
        assert_ok(tarn_sph_step(sph, i == 2 ? 0.5 : 1e-3));
        tarn_block above = block;
        above.min[1] = 0.292f;
        above.max[1] = 0.392f;
        params.sound_speed = 1480;
        assert_ok(i == 1 ? tarn_sph_add_block(sph, &above) : tarn_sph_set_params(sph, &params));
        double start = energy(sph);
        for (int look = 0; look < 3; look++) {
            assert_ok(tarn_sph_step(sph, 0.005));
            assert_below(energy(sph) / start, 1.003);
        }
    }
}

/* A step of this is less than the 16 bits of a particle's colour can hold. */
TEST(slow_colour_mixing_does_not_stall_at_a_short_step)
{
    double changes[2];
    for (int i = 0; i < 2; i++) {
        tarn_sph_params params = tarn_sph_defaults();
        params.gravity[1] = params.surface_tension = 0;
        params.sound_speed = params.max_speed = 0.1f;
        params.color_mixing = 0.02f;
        params.max_particles = 2;
        tarn_sph *sph = new_sph(&params);
        assert_ok(tarn_sph_write(sph, TARN_SPH_POSITION,
                                 (const float[]){0.3f, 0.3f, 0.3f, 0.325f, 0.3f, 0.3f}, 6));
        assert_ok(tarn_sph_write(sph, TARN_SPH_COLOR, (const float[]){0, 0, 0, 1, 1, 1}, 6));
        int steps = i ? 240 : 2;
        for (int step = 0; step < steps; step++)
            assert_ok(tarn_sph_step(sph, 1.0 / steps));
        changes[i] = *at(read_sph(sph, TARN_SPH_COLOR), 0, 0);
    }
    assert_near(changes[1] / changes[0], 1, 0.04);
}

GL_TEST_MAIN(GL_TEST(a_dam_breaks_as_martin_and_moyce_saw_at_two_spacings),
             GL_TEST(a_box_sloshes_with_the_period_of_theory),
             GL_TEST(a_block_has_its_volume_whatever_the_spacing),
             GL_TEST(a_resting_tank_settles_keeps_its_level_and_does_not_crowd_its_walls),
             GL_TEST(nothing_leaves_a_hard_shaken_tank_or_stays_on_its_ceiling),
             GL_TEST(blocks_that_overlap_and_a_crowd_of_loaded_particles_do_not_explode),
             GL_TEST(honey_runs_down_a_slope_at_the_speed_of_theory),
             GL_TEST(a_thick_liquid_flows_at_the_speed_of_theory_in_few_substeps),
             GL_TEST(liquid_on_an_open_floor_stops_unless_that_slopes),
             GL_TEST(surface_tension_pulls_a_weightless_bar_into_a_ball),
             GL_TEST(no_particle_passes_through_a_thin_fast_paddle),
             GL_TEST(a_very_stiff_liquid_stays_at_rest),
             GL_TEST(slow_colour_mixing_does_not_stall_at_a_short_step))
