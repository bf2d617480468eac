/* The jets of particle liquid: their flow, their width and their coiling. The long form is finer.
 */
#include "support/fixture.h"

#define GRAVITY 9.81

/* The thread lands further and further round its own axis, and stays whole. */
TEST(a_thread_of_honey_coils)
{
    struct world *running =
        new_world("[sph]\nwalls = floor\ntank = 0.06 0.08 0.06\nspacing = %g\nviscosity = 7e-3\n"
                  "sound_speed = 3\nmax_particles = %d\n"
                  "[spout]\nposition = 0 0.055 0\nvelocity = 0 -0.1 0\nradius = 0.005\n",
                  fixture.full ? 0.001 : 0.002, fixture.full ? 16000 : 1400);
    run_world(running, 0.9); /* it may fold to and fro at first */
    double turned = 0;
    double before[2] = {0};
    for (int i = 0; i < 12; i++) {
        run_world(running, 1.0 / 30);
        grid position = read_sph(world_sph(running), TARN_SPH_POSITION);
        double now[2] = {0};
        for (int k = 0; k < position.rows; k++) {
            const double *row = at(position, 0, k);
            bool is_above_coil = row[1] > 0.014 && row[1] < 0.022;
            now[0] += is_above_coil * row[0];
            now[1] += is_above_coil * row[2];
        }
        turned +=
            atan2(before[0] * now[1] - before[1] * now[0], before[0] * now[0] + before[1] * now[1]);
        memcpy(before, now, sizeof now);
        assert_below(grid_largest(read_sph(world_sph(running), TARN_SPH_VELOCITY)), 0.5);
    }
    print_message("the thread went round %.2f times\n", fabs(turned) / (2 * PI));
    assert_above(fabs(turned) / (2 * PI), 1);
}

/* The root mean square distance from the y axis of what is within `reach` of a height. */
static double spread_at_height(grid position, double height, double reach)
{
    double sum = 0;
    int count = 0;
    for (int i = 0; i < position.rows; i++) {
        const double *row = at(position, 0, i);
        bool is_near = fabs(row[1] - height) < reach;
        sum += is_near * (row[0] * row[0] + row[2] * row[2]);
        count += is_near;
    }
    return sqrt(sum / count);
}

/* No slice of it is empty. Water speeds up as a stone does, so its flow gives its width. The
 * first has no surface tension to help it, like a jet that is much larger. */
TEST(a_falling_jet_stays_whole_and_narrows)
{
    const double spacing = 0.004;
    const double radius = 0.014;
    const double speed = 0.6;
    for (int kind = 0; kind < 3; kind++) {
        bool is_honey = kind == 2;
        struct world *running =
            new_world("[sph]\nwalls = none\ntank = 0.1 0.2 0.1\nspacing = %g\nviscosity = %g\n"
                      "sound_speed = 4\nmax_particles = 2000\nsurface_tension = %g\n"
                      "[spout]\nposition = 0 0.2 0\nvelocity = 0 %g 0\nradius = %g\n",
                      spacing, is_honey ? 7e-3 : 1e-6, kind ? 0.072 : 0, -speed, radius);
        run_world(running, 0.2);
        grid position = read_sph(world_sph(running), TARN_SPH_POSITION);
        for (int slice = 8; slice < 36; slice++)
            assert_below(spread_at_height(position, 0.2 - slice * spacing, spacing / 2),
                         0.75 * radius);
        for (int i = 1; i <= 2 && !is_honey; i++) {
            double fall = 0.07 * i;
            double expected = radius * pow(1 + 2 * GRAVITY * fall / (speed * speed), -0.25);
            double share = sqrt(2) * spread_at_height(position, 0.2 - fall, 0.015) / expected;
            print_message("%g m down, the jet has %.2f of theory's width\n", fall, share);
            assert_between(share, 0.88, 1.05);
        }
    }
}

/* In the time of half a layer, it pours half of one, and all of that near its mouth. */
TEST(a_slow_spout_trickles)
{
    tarn_sph_params params = tarn_sph_defaults();
    params.walls = TARN_WALLS_NONE;
    params.max_particles = 1000;
    tarn_spout spout = tarn_spout_defaults();
    spout.radius = 4 * params.spacing;
    spout.velocity[1] = -params.spacing / 0.04f;
    tarn_sph *sph = new_sph(&params);
    assert_ok(tarn_sph_pour(sph, &spout, 0.02));
    grid position = read_sph(sph, TARN_SPH_POSITION);
    assert_near(position.rows, PI * 16 / 2, 2);
    for (int k = 0; k < position.rows; k++)
        assert_between(spout.position[1] - at(position, 0, k)[1], -0.1 * params.spacing,
                       0.7 * params.spacing);
}

TEST(a_spout_of_any_width_pours_its_flow)
{
    for (int i = 1; i <= 5; i++) {
        double radius = 0.008 * i;
        struct world *running =
            new_world("[sph]\ntank = 0.4 2 0.4\nspacing = 0.04\ngravity = 0 0 0\nsound_speed = 4\n"
                      "[spout]\nposition = 0.2 1.9 0.2\nradius = %g\nvelocity = 0 -2 0\n",
                      radius);
        run_world(running, 0.4);
        assert_near(tarn_sph_shape(world_sph(running), TARN_SPH_POSITION).rows,
                    PI * radius * radius * 2 * 0.4 / pow(0.04, 3), 0.6);
    }
}

TEST(a_spout_gives_its_jet_eddies_and_foam)
{
    tarn_sph_params params = tarn_sph_defaults();
    params.walls = TARN_WALLS_NONE;
    params.gravity[1] = 0;
    params.max_particles = 4000;
    tarn_spout spout = tarn_spout_defaults();
    spout.radius = 2 * params.spacing;
    for (int i = 0; i < 2; i++) {
        spout.turbulence = 0.1f * (float)i;
        spout.aeration = 0.6f * (float)i;
        tarn_sph *sph = new_sph(&params);
        assert_ok(tarn_sph_pour(sph, &spout, 0.99));
        grid velocity = read_sph(sph, TARN_SPH_VELOCITY);
        double squares = 0;
        for (int k = 0; k < velocity.rows; k++)
            squares += pow(at(velocity, 0, k)[0], 2) + pow(at(velocity, 0, k)[1] + 2, 2) +
                       pow(at(velocity, 0, k)[2], 2);
        assert_near(velocity.rows, PI * 4 * 2 * 0.99 / params.spacing, 1);
        /* Of its square, 0.74 is in the mean, 0.37 in the shears and 0.25 in the finest eddies. */
        assert_near(sqrt(squares / velocity.rows), sqrt(1.36) * 2 * spout.turbulence,
                    0.15 * 2 * spout.turbulence);
        assert_near(grid_sum(read_sph(sph, TARN_SPH_FOAM)) / velocity.rows, spout.aeration,
                    0.15 * spout.aeration);
    }
}

GL_TEST_MAIN(GL_TEST(a_thread_of_honey_coils), GL_TEST(a_falling_jet_stays_whole_and_narrows),
             GL_TEST(a_slow_spout_trickles), GL_TEST(a_spout_of_any_width_pours_its_flow),
             GL_TEST(a_spout_gives_its_jet_eddies_and_foam))
